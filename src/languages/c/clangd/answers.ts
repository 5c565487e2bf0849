// What clangd adds to a `Reading`, for the name rules to make symbols and edges of.
import type { SourcePosition } from "../../../lsp/engine.js";
import type { Reading } from "../../compilers/reading.js";

/** A declaration as clangd knows it. The grammar may have no symbol there, as for `class Cart;`. */
export interface Entity extends SourcePosition {
  readonly name: string;
  readonly sort: "function" | "type" | "macro" | "value";
  readonly namespaces: readonly string[];
  /** The classes around it, the outermost first. */
  readonly owners: readonly string[];
  /** Whether this is its definition, and not just a declaration. */
  readonly isDefined: boolean;
  /** Set if an error may have hidden an overload that fits better. */
  readonly isShaky?: boolean;
  /** For a free function that a file with errors names without a qualifier: on which line. A lost base may hide it. */
  readonly namedAloneOn?: number | undefined;
}

export interface VirtualMethod {
  readonly place: SourcePosition;
  /** What it overrides. clangd tells that only for a method that is marked `override` or `final`. */
  readonly overridden: readonly SourcePosition[];
}

export interface ClangdReading extends Reading {
  /** The functions and fields that the file declares, those that macros make among them. */
  readonly members: readonly (Entity & { readonly endLine: number })[];
  readonly virtualMethods: readonly VirtualMethod[];
}
