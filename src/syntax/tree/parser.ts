import { setFlagsFromString } from "node:v8";
import { Language, Parser as TreeSitter } from "web-tree-sitter";
import { PATIENT_WASM_OPTIMISER } from "../../workspace/runtime/v8-flags.js";
import { flatten, type Memory, readTables, type Tables } from "./flatten.js";
import { IS_NAMED, Tree, TYPE_MASK, type Vocabulary } from "./tree.js";

/** Node's own types leave it out. */
declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => Memory };

let runtime: Promise<Memory> | undefined;

/** The memory is ours so that trees can be read from it. Its sizes, in pages, are the runtime's defaults. */
async function startRuntime(wasmBinary: Uint8Array): Promise<Memory> {
  for (const flag of PATIENT_WASM_OPTIMISER) setFlagsFromString(flag);
  const wasmMemory = new WebAssembly.Memory({ initial: 512, maximum: 32768 });
  await TreeSitter.init({ wasmMemory, wasmBinary });
  return wasmMemory;
}

/** web-tree-sitter keeps the address of a tree or a language in its property `0`. */
const addressOf = (handle: object): number => Reflect.get(handle, 0);

/** The engine's one copy of a string, which it compares with a literal by address alone. */
export const interned = (text: string): string => Object.keys({ [text]: 0 })[0] as string;

/** Parses one language with tree-sitter. */
export class Parser {
  readonly vocabulary: Vocabulary;
  private readonly tables: Tables;
  private readonly parser: TreeSitter;

  static async load(wasm: Uint8Array, readRuntime: () => Uint8Array): Promise<Parser> {
    runtime ??= startRuntime(readRuntime());
    return new Parser(await runtime, await Language.load(wasm));
  }

  private constructor(
    private readonly memory: Memory,
    language: Language,
  ) {
    this.parser = new TreeSitter().setLanguage(language);
    this.tables = readTables(memory, addressOf(language), language.nodeTypeCount);
    this.vocabulary = vocabularyOf(language, this.tables);
  }

  parse(text: string): Tree {
    const tree = this.parser.parse(text);
    if (!tree) throw new Error("tree-sitter gave no tree");
    try {
      return new Tree(this.vocabulary, text, flatten(this.memory, addressOf(tree), this.tables));
    } finally {
      tree.delete();
    }
  }
}

function vocabularyOf(language: Language, tables: Tables): Vocabulary {
  const types = tables.isVisible.map((_, symbol) => interned(language.nodeTypeForId(symbol) ?? ""));
  const [named, unnamed, supertypes] = [new Map([["ERROR", types.length]]), new Map(), new Map()];
  types.forEach((name, symbol) => {
    const type = tables.types[symbol] as number;
    if (tables.supertypes[symbol]) supertypes.set(name, tables.supertypes[symbol]);
    else if (tables.isVisible[symbol]) (type & IS_NAMED ? named : unnamed).set(name, type & TYPE_MASK);
  });
  const fields = new Map(language.fields.flatMap((name, id) => (name ? [[interned(name), id] as const] : [])));
  return { types: [...types, "ERROR"], named, unnamed, supertypes, fields };
}
