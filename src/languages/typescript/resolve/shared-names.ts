// Most files use the same few imports and globals, so the compiler is asked about each once for the whole program.
import { SyntaxKind as Kind } from "typescript/ast";
import { SymbolFlags } from "typescript/sync";
import { getOrCreate } from "../../../model/collections.js";
import type { ModuleAnswer } from "../projects/module-resolution.js";
import type { Outline } from "../syntax/outline.js";
import type { NameSpace } from "../syntax/scopes.js";
import type { NameUse } from "../syntax/sites.js";
import type { Later } from "./checker.js";
import type { EngineSymbol, Questions } from "./questions.js";

interface Known {
  readonly symbols: Map<string, EngineSymbol>;
  readonly globals: Map<string, Later<EngineSymbol | undefined>>;
}

const BY_PROGRAM = new WeakMap<Questions, Known>();
/** The compiler declares these in functions and in CommonJS modules. */
const IMPLICIT = /^(arguments|require|module|exports)$/;
const FLAGS: Readonly<Record<NameSpace, SymbolFlags>> = {
  value: SymbolFlags.Value,
  type: SymbolFlags.Type,
  namespace: SymbolFlags.Namespace,
};

/** What the compiler gives for an import that leads nowhere. */
export const isUnknown = ({ escapedName, declarations }: EngineSymbol): boolean =>
  escapedName === "unknown" && declarations.length === 0;

/** One file's view of the names that mean the same in every file. Its methods take sites that have no receiver. */
export class SharedNames {
  private readonly known: Known;
  /** Where the file's `import` statements lead. */
  private readonly answers = new Map<string, ModuleAnswer | undefined>();
  private readonly declared = new Set<string>();

  constructor(
    private readonly path: string,
    private readonly questions: Questions,
    outline: Outline,
    uses: readonly { readonly specifier: string; readonly mode: string }[],
    answers: readonly ModuleAnswer[],
  ) {
    // `with { "resolution-mode": "require" }` may lead an import to another file than its specifier's answer.
    const choosesMode = questions.syntaxOf(path).text.includes("resolution-mode");
    for (const [at, { specifier, mode }] of uses.entries())
      if (mode === "import" && !choosesMode) this.answers.set(specifier, answers[at]);
    this.known = getOrCreate(BY_PROGRAM, questions, () => ({ symbols: new Map(), globals: new Map() }));
    for (const { name } of outline.declared.values()) this.declared.add(name);
  }

  /** For an import, this may be the symbol of another file's equal import. */
  symbolOf(site: NameUse): EngineSymbol | undefined {
    const identity = this.identityOf(site);
    return identity === undefined ? undefined : this.known.symbols.get(identity);
  }

  /** Keeps an answer, unless it may be another in another place. */
  learn(site: NameUse, symbol: EngineSymbol): void {
    const identity = this.identityOf(site);
    if (identity === undefined) return;
    const { declarations } = symbol;
    const target = this.questions.throughImport(symbol);
    const fits = (target.flags & FLAGS[site.meaning]) !== 0 || isUnknown(target);
    const isSame = site.binding
      ? declarations.length === 1 && declarations[0]?.kind === Kind.ImportSpecifier
      : declarations.length > 0 && this.questions.placesOf(symbol).length === 0;
    if (fits && isSame) this.known.symbols.set(identity, symbol);
  }

  /** Whether a `declare module "./cart" { interface Request {} }` adds to this file, where `Request` is then no global. */
  askIfAugmented(): Later<boolean> {
    const { checker, program } = this.questions;
    const module = checker.moduleOf(program.fileName(this.path));
    return () => module()?.declarations.some(({ kind }) => kind === Kind.ModuleDeclaration) ?? false;
  }

  /** Whether a value's name seems to stand for nothing. Only its own symbol can prove that. */
  askIfMissing(site: NameUse): Later<boolean> {
    const { binding, token } = site;
    if (isFree(site)) {
      const name = token.text ?? "";
      const global = getOrCreate(this.known.globals, name, () => this.questions.checker.global(name, FLAGS.value));
      return () => global() === undefined;
    }
    const answer = binding?.imported && !binding.variable && this.answers.get(binding.imported.specifier);
    return () => !!answer && this.fileOf(answer) === undefined;
  }

  private identityOf(site: NameUse): string | undefined {
    const { token, meaning, binding } = site;
    if (isFree(site)) return `${meaning} ${token.text}`;
    const { specifier = "", name = "default" } = binding?.imported ?? {};
    const answer = this.answers.get(specifier);
    // What a default import is depends on the importer's format, and a file may declare a type of an import's name.
    if (!answer || name === "default" || binding?.variable || this.declared.has(token.text ?? "")) return undefined;
    const file = this.fileOf(answer);
    // `declare module "cart"` comes before the file that "cart" leads to.
    return `${meaning} ${name}\0${file}\0${file !== undefined && specifier.startsWith(".") ? "" : specifier}`;
  }

  private fileOf(answer: ModuleAnswer): string | undefined {
    return this.questions.program.targetOf(answer) ?? answer.installed?.resolvedFileName;
  }
}

const isFree = ({ key, binding, token }: NameUse): boolean =>
  !binding && key?.isAtTop === true && !IMPLICIT.test(token.text ?? "");
