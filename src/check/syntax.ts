import { LANGUAGE_SUPPORTS, supportFor } from "../languages/registry.js";
import type {
  Access,
  Block,
  ByNodeType,
  Call,
  Conversion,
  Definition,
  Listing,
  SignatureReader,
} from "../languages/signatures.js";
import { nestingFault } from "../model/nesting.js";
import { wordPattern } from "../model/words.js";
import { loadParser, vscodeWasm } from "../syntax/grammar.js";
import type { Parser } from "../syntax/tree/parser.js";
import type { Node, Tree } from "../syntax/tree/tree.js";
import { namesIn, type Read, readsAmong } from "./variables.js";

/** A call in a template or a macro is given up if it holds more brackets. */
const MAX_CLOSING_BRACKETS = 20;

/** What one version of a file declares and calls. Whatever holds a syntax error is left out. */
export class FileSyntax {
  readonly blocks: readonly Block[];
  /** Those in blocks too. */
  readonly definitions: readonly Definition[];
  private readCalls: readonly Call[] | undefined;
  private names: ReadonlyMap<string, readonly Node[]> | undefined;

  constructor(
    readonly reader: SignatureReader,
    private readonly text: string,
    private readonly tree: Tree,
    private readonly parser: Parser,
  ) {
    this.blocks = collect(tree, reader.blocks, true);
    this.definitions = [...collect(tree, reader.definitions, true), ...this.blocks.flatMap(({ members }) => members)];
  }

  get calls(): readonly Call[] {
    this.readCalls ??= collect(this.tree, this.reader.calls);
    return this.readCalls;
  }

  get conversions(): Conversion[] {
    return collect(this.tree, this.reader.conversions ?? {});
  }

  get accesses(): Access[] {
    return collect(this.tree, this.reader.accesses ?? {}, true);
  }

  get listings(): Listing[] {
    return collect(this.tree, this.reader.listings ?? {});
  }

  requiredPropsAt(path: string): string[] {
    return this.reader.props?.requiredBy({ path, text: this.text }, this.tree.rootNode) ?? [];
  }

  readsOf(name: string): Read[] {
    this.names ??= namesIn(this.tree);
    return readsAmong(this.names.get(name) ?? [], this.reader);
  }

  /** The outermost first. */
  blocksAround(line: number): Block[] {
    return this.blocks.filter((block) => block.line <= line && line <= block.endLine);
  }

  /** The innermost one. */
  blockAround(line: number): Block | undefined {
    return this.blocksAround(line).at(-1);
  }

  /** The calls of a name on a line, also where the grammar took that for a template's or a macro's text. */
  callsAt(line: number, name: string): Call[] {
    const read = this.calls.filter((call) => call.line === line && call.name === name);
    if (read.length > 0 || !this.reader.fileWith) return read;
    const lines = this.text.split("\n").slice(line - 1, line + MAX_CLOSING_BRACKETS);
    const starts = lines[0]?.matchAll(new RegExp(`(\\.|::)?${wordPattern(name).source}\\(`, "g")) ?? [];
    return [...starts].flatMap(({ index, 1: separator }) => {
      const call = this.callAtStartOf((separator ? "x" : "") + lines.join("\n").slice(index));
      return call?.name === name ? { ...call, line } : [];
    });
  }

  private callAtStartOf(text: string): Call | undefined {
    for (const { index } of [...text.matchAll(/\)/g)].slice(0, MAX_CLOSING_BRACKETS)) {
      const tree = this.parser.parse(this.reader.fileWith?.(text.slice(0, index + 1)) ?? "");
      if (!tree.rootNode.hasError) return collect(tree, this.reader.calls)[0];
    }
    return undefined;
  }
}

function collect<Result>(tree: Tree, readers: ByNodeType<Result>, mayHaveBadBody = false): Result[] {
  const nodes = Object.keys(readers).flatMap((type) => tree.rootNode.descendantsOfType(type));
  return nodes
    .sort((a, b) => a.id - b.id)
    .filter((node) => {
      const body = mayHaveBadBody ? node.childForFieldName("body") : undefined;
      return (
        node.isNamed && node.children.every((child) => !child.hasError || (child === body && !hasBadMember(child)))
      );
    })
    .flatMap((node) => readers[node.type]?.(node) ?? []);
}

/** An error in a method's own body leaves the list of members as it is. */
function hasBadMember({ children }: Node): boolean {
  return children.some((member) => member.isError || member.childForFieldName("parameters")?.hasError);
}

/** Reads files of the families that it was loaded for. */
export class Syntaxes {
  private readonly readers = new Map<string | undefined, SignatureReader>();
  private readonly parsers = new Map<string | undefined, Parser>();
  private readonly read = new Map<string, Map<string, FileSyntax | undefined>>();

  static async forFiles(paths: readonly string[]): Promise<Syntaxes> {
    const syntaxes = new Syntaxes();
    const families = new Set(paths.map((path) => supportFor(path)));
    for (const { id, signatures } of LANGUAGE_SUPPORTS.filter((support) => families.has(support))) {
      const reader = (await signatures?.())?.signatureReader;
      if (reader) syntaxes.readers.set(id, reader);
      for (const name of reader?.grammars ?? []) syntaxes.parsers.set(name, await loadParser(vscodeWasm(name)));
    }
    return syntaxes;
  }

  readerOf(path: string, text = ""): SignatureReader | undefined {
    const reader = this.readers.get(supportFor(path, text)?.id);
    return reader?.reads?.(path) === false ? undefined : reader;
  }

  of(path: string, text: string): FileSyntax | undefined {
    const versions = this.read.get(path) ?? new Map<string, FileSyntax | undefined>();
    if (!versions.has(text)) this.read.set(path, versions.set(text, this.parse(path, text)));
    return versions.get(text);
  }

  private parse(path: string, text: string): FileSyntax | undefined {
    const reader = this.readerOf(path, text);
    const { code, grammar } = reader?.scriptIn?.(path, text) ?? { code: text, grammar: reader?.grammars[0] };
    const parser = this.parsers.get(grammar);
    return reader && parser && !nestingFault(code)
      ? new FileSyntax(reader, text, parser.parse(code), parser)
      : undefined;
  }
}
