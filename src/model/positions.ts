// Where names stand within their lines. No query needs that: it is kept for the ranges of an export.
import type { EdgeKind } from "./graph.js";

/** Lines count from 1. Columns count UTF-16 units from 0, in the text as the index decodes it. */
export interface LineColumn {
  readonly line: number;
  readonly column: number;
}

/** A symbol's columns on its first and its last line, and its name in each overload or assignment. */
export interface Extent {
  readonly column: number;
  readonly endColumn: number;
  readonly names: readonly LineColumn[];
}

/** The name that stands for all of its target's names, as in `export * from "./cart"`. */
export const ALL_NAMES = "*";

/** What a file's imports take and what it gives to its importers. A target is a symbol's id, or a module's path. */
export interface ModuleNames {
  /** The package or namespace that all of its symbols are in. */
  readonly namespace?: string | undefined;
  /** Set if importers find nothing but `exported` in it. Otherwise they also find its top-level symbols. */
  readonly hidesOthers?: boolean;
  readonly imported: readonly (LineColumn & { readonly target: string })[];
  /** A name in an inner module is written `inner/name`. */
  readonly exported: readonly { readonly name: string; readonly target: string }[];
  /** Where a language's uses of dependencies are not kept: the places that name what an import of one gives. */
  readonly foreign?: readonly ForeignName[];
}

export interface ForeignName {
  /** Those of a dependency; see model/dependencies. */
  readonly id: string;
  readonly path: string;
  readonly kind: EdgeKind;
  /** The id of the symbol around it. */
  readonly from?: string | undefined;
  readonly alias?: string | undefined;
  readonly place: LineColumn | undefined;
}
