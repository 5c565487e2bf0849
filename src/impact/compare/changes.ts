// What a diff did, in the graph's terms.
import type { FileStatus } from "../../git/differences.js";
import type { SymbolFact } from "../../model/facts.js";

export interface SymbolChange extends SymbolFact {
  readonly path: string;
  readonly change: FileStatus;
  /** What a renamed or moved symbol was before. */
  readonly previous?: SymbolFact & { readonly path: string };
}

/** What changed in a source file besides its symbols. */
export interface OuterChange {
  /** `declarations` bears on the file's own symbols; `code` runs in whatever loads the file. */
  readonly topLevel: "none" | "declarations" | "code";
  /** The names that its imports and exports no longer bind, or bind anew. */
  readonly reboundNames: readonly string[];
  /** Those among them that other files may have taken from this one. */
  readonly withdrawnNames: readonly string[];
  /** The strings that look like routes and are no longer in it. */
  readonly withdrawnRoutes: readonly string[];
  /** Those that are in it, in a statement that is new or altered. */
  readonly changedRoutes: readonly string[];
  /** Whether it exports other names than before. */
  readonly changesExports: boolean;
  /** Whether it no longer exports something, be that a name or all that a wildcard gave. */
  readonly losesExports: boolean;
  /** Whether the examples in its doc comments, which run as tests, are others. */
  readonly changesExamples: boolean;
  /** The names that a wildcard import no longer takes from it. */
  readonly unlistedNames: readonly string[];
}

export interface FileChange {
  readonly path: string;
  readonly previousPath: string | undefined;
  readonly status: FileStatus;
  /** The family of a source file. */
  readonly family: string | undefined;
  readonly symbols: readonly SymbolChange[];
  /** Set for a source file whose two sides could be parsed. */
  readonly outer: OuterChange | undefined;
}
