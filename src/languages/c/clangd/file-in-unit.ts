// The file that is read, within the document that clangd has parsed.
import type { SourcePosition } from "../../../lsp/engine.js";
import type { Parsed, Range, Token } from "./server.js";

export interface Location {
  readonly uri: string;
  readonly range: Range;
}

/** A token of the file that is read. */
export interface Word {
  readonly token: Token;
  /** In the file, whereas the token's is in the document. */
  readonly line: number;
  readonly offset: number;
  readonly text: string;
}

export interface FileInUnit {
  readonly parsed: Parsed;
  readonly path: string;
  readonly text: string;
  readonly isCpp: boolean;
  /** Whether a file that it includes declares an `operator->`. */
  readonly overloadsArrow: boolean;
  readonly words: readonly Word[];
  placeOf(location: Location): SourcePosition;
}
