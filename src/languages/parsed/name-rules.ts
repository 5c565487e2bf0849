import type { SourcePosition } from "../../lsp/engine.js";
import type { DependencyName } from "../../model/dependencies.js";
import type { DynamicUse, EdgeFact, ImportAnswer, SymbolFact } from "../../model/facts.js";
import type { Parse } from "../../syntax/parse.js";
import type {
  Declaration,
  Expression,
  Import,
  MemberExpression,
  NameExpression,
  ParsedFile,
  Scope,
  Site,
  Space,
} from "../../syntax/parsed-file.js";
import type { Reading } from "../compilers/reading.js";
import type { Meaning } from "./meaning.js";

/** An engine's answer: a place outside the project, or nothing but what the rules find without it. */
export type Foreseen = "outside" | "nothing new";

/** Where a compiler's target leads. With no declarations it is outside the project or, if a guess, not known. */
export interface CompiledTarget {
  readonly declarations: readonly Declaration[];
  readonly isGuess: boolean;
  /** What it means on other platforms. */
  readonly variants?: readonly Declaration[];
}

export interface FurtherFacts {
  readonly symbols: readonly SymbolFact[];
  readonly edges: readonly EdgeFact[];
  readonly dynamicUses: readonly DynamicUse[];
}

/** A language's rules of naming. Where a method gives nothing, the resolver's common rule applies. */
export interface NameRules {
  /** Whether a value's declared type settles which member a name on it means. */
  readonly trustsTypes?: boolean;
  /** Whether a method can name its type's members without a receiver. */
  readonly hasImplicitSelf?: boolean;
  /** Set if imports name no files, as in C#. A file then counts as importing the files whose symbols it uses. */
  readonly importsByUse?: boolean;
  /** Set if a method never overrides its namesake in a base that it `extends`, as with Rust's supertraits. */
  readonly keepsBasesApart?: boolean;
  /** Whether members can be added to a type outside its body. */
  readonly hasOpenTypes?: boolean;
  /** Methods of the standard library's types, which a guess by name must not claim for the project. */
  readonly commonNames: ReadonlySet<string>;
  /** Names that the engine is asked about even if the project declares them nowhere. */
  readonly forwardingNames?: ReadonlySet<string>;
  /** Whether a name in this space can stand for a symbol or a local. By default all share one space. */
  fits?(space: Space, declaration: Declaration | "local"): boolean;
  imported(entry: Import, space: Space): Meaning;
  importAnswers(entry: Import): ImportAnswer[];
  /** What a wildcard import of `source` makes of a name. */
  starImported?(entry: Import, source: Meaning, name: string, space: Space): Meaning;
  isReexport?(entry: Import): boolean;
  /** Whether other packages are meant to import what it binds from this file. `isUsed` says if the file's code uses that. */
  handsOn?(entry: Import, isUsed: boolean): boolean;
  /** For rules whose imports give their meanings no origin: what an import takes from a dependency. */
  foreignName?(entry: Import): DependencyName | undefined;
  /** Whether a name is looked for in a scope that lies around its own. */
  sees?(scope: Scope, name: NameExpression): boolean;
  /** A name that no scope of the file binds. */
  global(name: NameExpression): Meaning;
  inModule?(key: string, name: string, space: Space): Meaning;
  inNamespace?(namespace: Declaration, name: string, space: Space): Meaning;
  name?(name: NameExpression): Meaning | undefined;
  member?(receiver: Meaning, member: MemberExpression): Meaning | undefined;
  /** What an expression holds or returns, where the language or a framework knows more than the written types say. */
  heldBy?(expression: Expression): Meaning | undefined;
  /** What the engine is sure to answer, so that it need not be asked. */
  foresee?(site: Site): Foreseen | undefined;
  /** Whether the types that the code shows settle a site on which the engine was silent. */
  proves?(site: Site, target: Declaration): boolean;
  /** Looks a member up through a type's bases. */
  inherited?(type: Declaration, name: string, space: Space, skipsOwn: boolean): Meaning;
  /** Whether to drop the engine's answer, at the kinds of site where it is known to guess. */
  distrusts?(site: Site, answer: readonly Declaration[]): boolean;
  /** Whether the engine may have left the project by mistake. Its answer then counts as none. */
  mayBeOurs?(site: Site): boolean;
  /** Whether a guess may lead a site to this symbol. */
  mayBeGuessed?(target: Declaration, site: Site): boolean;
  /** What a site is once its target is known: a call may be a conversion, for one. */
  useKind?(target: Declaration, site: Site): Site["kind"];
  /** What an immutable alias stands for. */
  aliased?(declaration: Declaration): Declaration | undefined;
  /** Takes the place of the common rule for `overrides`. It must rest on no answer of the engine. */
  inheritanceEdges?(file: ParsedFile): EdgeFact[];
  furtherEdges?(file: ParsedFile): EdgeFact[];
  /** For a language in which a target is not simply the symbol at its place, as a prototype stands for its body. */
  compiledTarget?(place: SourcePosition): CompiledTarget;
  /** What only the compiler's reading shows, such as the functions that macros define. */
  furtherFacts?(parse: Parse, reading: Reading): FurtherFacts;
  /** Says what else the file's edges can depend on, through the reader. */
  dependOnContext?(file: ParsedFile, sites: readonly Site[]): void;
  /** The member that holds all of a module's names, so that reading it takes the module whole. */
  readonly memberWithAllNames?: string;
  /** The modules that a file loads without an import statement, and of which it may take any name. */
  loadedBlindly?(
    file: ParsedFile,
  ): { module: string; from: string | undefined; line: number; takes(id: string): boolean }[];
  /** For a module that is used as a value, by its key or its file: the files whose top-level names it has. */
  takeWhole?(module: string | ParsedFile): ParsedFile[];
}
