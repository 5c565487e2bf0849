import type { DependencyFacts } from "./dependencies.js";
import type { EdgeKind, Resolution, SymbolKind } from "./graph.js";
import type { Extent, ModuleNames } from "./positions.js";

export interface SymbolFact {
  readonly id: string;
  readonly name: string;
  readonly qualifiedName: string;
  readonly kind: SymbolKind;
  /** The id of the symbol around this one, if there is one. */
  readonly owner: string | undefined;
  readonly line: number;
  readonly endLine: number;
  readonly signature: string;
  readonly doc: string;
  /** Its decorators, annotations or attributes, each as written but on one line. */
  readonly decorators?: readonly string[];
  readonly extent?: Extent | undefined;
}

export interface EdgeFact {
  readonly kind: EdgeKind;
  readonly from: string;
  readonly to: string;
  readonly line: number;
  /** Where the target's name starts, if a name is what makes the edge. */
  readonly column?: number | undefined;
  readonly resolution: Resolution;
  /** Set if the call always runs this very target and never an override, as `super.save()` does. */
  readonly direct?: boolean;
  /** Set where the target is used as a value that can be called elsewhere, as in `items.map(total)`. */
  readonly handsOn?: boolean;
}

/** A call whose target may be in the project, but which the engine could not name. */
export interface UnresolvedSite {
  readonly from: string;
  readonly name: string;
  readonly line: number;
  /** Whether it is made on a receiver (`x.name()`), and so could reach a member. */
  readonly member: boolean;
  /** Set for a member that is only read, as a field or a property is. */
  readonly isRead?: boolean;
}

/** A site that can reach symbols without naming them. It is one fact for each target. */
export interface DynamicUse {
  readonly from: string;
  readonly line: number;
  /**
   * - `symbol`: the target, which is among a module's exports or an object's entries, as in `Object.values(ops)`.
   * - `members`: those of the target, a type, as in `this[verb]()`.
   * - `export list`: which exports the target, a file, has. `Object.keys(ops)` reaches nothing more.
   * - `unknown`: the methods of a receiver whose type is not known. It has no target, and a mere read has a prefix.
   * - `foreign base`: the members of the target, which inherits from a type outside the project. `prefix` is its name.
   * - `pasted name`: the functions whose names a macro puts together. `prefix` is a pattern, such as `run_*_test`.
   */
  readonly reaches: "symbol" | "members" | "export list" | "unknown" | "foreign base" | "pasted name";
  readonly target?: string;
  /** How the names that it builds start, as far as the code shows. */
  readonly prefix: string;
  /** Whether it calls what it finds at once. */
  readonly isCall: boolean;
}

/** A name under which code knows a symbol that is declared with another, as after `export { a as b }`. */
export interface AliasFact {
  readonly name: string;
  readonly target: string;
}

export interface ImportRequest {
  readonly specifier: string;
  /** Whatever else the language needs to resolve the specifier again, such as `require` or `import`. */
  readonly mode: string;
}

export type ImportAnswer =
  | { readonly outcome: "file"; readonly target: string }
  /** A dependency, an asset, or a file that is not indexed. */
  | { readonly outcome: "external" }
  /** A name that is neither a file nor a known dependency, such as a bundler's alias. */
  | { readonly outcome: "unknown" }
  /** A relative import of source code that leads to no file. */
  | { readonly outcome: "missing" };

export interface ImportFact extends ImportRequest {
  readonly line: number;
  readonly answer: ImportAnswer;
  /** Set if it brings in all of a module's names, as `from cart import *` does. */
  readonly isWildcard?: boolean;
}

/**
 * Why a file's facts are incomplete. An `engine` fault may pass, so it is tried again; `no engine` lasts until an engine
 * is installed; a `draft` is what the name rules made of a file that still waits for a slow engine; an `outdated` file has
 * changed since its SCIP index was made.
 */
export interface Fault {
  readonly cause: "syntax" | "engine" | "no engine" | "draft" | "outdated";
  readonly line: number;
  readonly message: string;
}

export interface EngineReport {
  readonly name: string;
  readonly version: string;
  /** Why no engine can be used, if none can. */
  readonly problem?: string;
  /** Set if one was found, and did not work. */
  readonly isBroken?: boolean;
}

export const NO_ENGINE = { name: "none", version: "", problem: "no engine reads this language" } as const;

/**
 * Dependencies that imports do not show. Each file of a Go package provides the key `in FOLDER`, and a file that looks
 * a name up there depends on that key. It is resolved again when a provider comes, goes, or changes its digest.
 */
export interface KeyDependencies {
  /** Digests by key. */
  readonly provides: ReadonlyMap<string, string>;
  /** The keys that it looked up, found or not. `true` also makes it count as an importer of their providers. */
  readonly dependsOn: ReadonlyMap<string, boolean>;
}

/** The key that a file depends on if it uses all of a module's exports, without naming them. */
export const takesWholeKey = (module: string): string => `takes ${module}`;
/** The key that a file depends on if it re-exports the module, or all of its exports. */
export const passesOnKey = (module: string): string => `passes ${module}`;
/** The key that a file depends on if it reaches what a file declares by a computed name, as `cart[key]` does. */
export const listsMembersKey = (path: string): string => `lists ${path}`;
/** Whether a key is one of those by which a file observes names that it does not hold. */
export const isUnnamedUse = (key: string): boolean => /^(takes|passes|lists) /.test(key);
/** The key that a file depends on if it reads code in another file's sealed bodies. */
export const readsInsideKey = (path: string): string => `reads ${path}`;

/** All that another file can observe of this one. */
export interface Surface {
  /** A hash of the text without comments, sealed bodies and isolated parts. */
  readonly surface: string;
  /** The parts that only code which names them can observe, packed; see model/surface-parts. */
  readonly isolated?: string | undefined;
}

/**
 * How far a file's change can spread: to the files that can observe the parts or the loads which changed (`names`), to its
 * importers (`surface`), or to its whole project (`global`).
 */
export const RIPPLE = { none: 0, names: 1, surface: 2, global: 3 } as const;
export type RippleKind = (typeof RIPPLE)[keyof typeof RIPPLE];

/** One part of a statement that only imports or exports, such as `total as sum` in `import { total as sum } from "./cart"`. */
export interface ClauseFact {
  /** The same in two versions of a file if the clause means the same, however it is laid out. */
  readonly key: string;
  /** The names that it takes and gives. */
  readonly names: readonly string[];
  /** Whether other files can import what it gives. */
  readonly isExport: boolean;
  /** Whether it gives its own file what no name shows, as a wildcard import does. */
  readonly importsUnnamed: boolean;
  /** Whether it gives other files what no name shows, as `export *` and `export default` do. */
  readonly exportsUnnamed: boolean;
}

/** What the parser alone can tell of a text. */
export interface FileOutline extends Pick<FileFacts, "symbols" | "importLines"> {
  readonly clauses?: readonly ClauseFact[];
  /** What code finds in the module when it takes it as one value. */
  readonly exports?: readonly string[];
}

/** Everything that one source file contributes to the graph. */
export interface FileFacts extends Surface {
  readonly path: string;
  /** Whether files can see its declarations without importing it. */
  readonly global: boolean;
  readonly symbols: readonly SymbolFact[];
  readonly edges: readonly EdgeFact[];
  readonly imports: readonly ImportFact[];
  /**
   * Where loading a package can bring globals into a program: the installed ones that it loads, each by a name that is
   * the same in every file.
   */
  readonly loadedPackages?: readonly string[];
  /** The lines that only import or export names. Their sites are the file's, though they run no code of its own. */
  readonly importLines?: readonly number[];
  /** Where a statement must export a symbol: the ids of those that one does. */
  readonly exported?: readonly string[];
  readonly moduleNames?: ModuleNames | undefined;
  readonly unresolved: readonly UnresolvedSite[];
  readonly aliases: readonly AliasFact[];
  readonly dynamicUses?: readonly DynamicUse[];
  /** Its account, packed: the words that nothing above explains. Without one, it counts as a text that nobody read. */
  readonly words?: Uint8Array;
  readonly dependencies?: DependencyFacts | undefined;
  readonly fault: Fault | undefined;
  readonly keys?: KeyDependencies;
}

export function factsOfFailure(path: string, message: string): FileFacts {
  const fault: Fault = { cause: "engine", line: 1, message };
  return { path, surface: "", global: false, symbols: [], edges: [], imports: [], unresolved: [], aliases: [], fault };
}
