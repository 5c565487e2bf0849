// The parts of SCIP's messages that are written or read here. The numbers are those of the protocol's schema.

export const ROLES = { definition: 1, import: 2, write: 4 } as const;

/** The units in which a document's columns count. Older producers name none. */
export const ENCODINGS = { unspecified: 0, utf8: 1, utf16: 2, utf32: 3 } as const;

export const FIELDS = {
  index: { metadata: 1, document: 2, externalSymbol: 3 },
  metadata: { tool: 2, projectRoot: 3, textEncoding: 4 },
  tool: { name: 1, version: 2 },
  document: { path: 1, occurrence: 2, symbol: 3, language: 4, text: 5, encoding: 6 },
  occurrence: {
    range: 1,
    symbol: 2,
    roles: 3,
    enclosing: 7,
    // Newer producers write a range as a message.
    rangeInLine: 8,
    rangeOverLines: 9,
    enclosingInLine: 10,
    enclosingOverLines: 11,
  },
  symbol: { symbol: 1, documentation: 3, relationship: 4, kind: 5, displayName: 6, signature: 7, enclosingSymbol: 8 },
  relationship: { symbol: 1, isReference: 2, isImplementation: 3, isDefinition: 5 },
} as const;

export const KINDS = {
  class: 7,
  constructor: 9,
  enum: 11,
  enum_member: 12,
  field: 15,
  file: 16,
  function: 17,
  interface: 21,
  macro: 25,
  method: 26,
  namespace: 30,
  struct: 49,
  trait: 53,
  type: 54,
  variable: 61,
} as const;

/** Lines and columns count from 0, and the end is not in it. */
export type Range = readonly [line: number, column: number, endLine: number, endColumn: number];

export interface Occurrence {
  readonly range: Range;
  readonly symbol: string;
  readonly roles: number;
  /** For a definition: all of its declaration. */
  readonly enclosing?: Range | undefined;
}

export interface Relationship {
  readonly symbol: string;
  /** Whether the uses of either symbol count as uses of the other. */
  readonly isReference: boolean;
  readonly isImplementation: boolean;
  /** Whether the other symbol's definition stands for both, as a case class's does for its `apply`. */
  readonly isDefinition?: boolean;
}

export interface SymbolInformation {
  readonly symbol: string;
  readonly displayName: string;
  readonly kind: number;
  readonly signature: string;
  readonly documentation: readonly string[];
  readonly relationships: readonly Relationship[];
  /** Set for a local one. */
  readonly enclosingSymbol?: string | undefined;
}

export interface Document {
  readonly path: string;
  readonly language: string;
  readonly encoding: number;
  /** Empty, unless the index holds it. */
  readonly text: string;
  readonly occurrences: readonly Occurrence[];
  readonly symbols: readonly SymbolInformation[];
}

export interface Metadata {
  readonly tool: string;
  readonly version: string;
  /** The URL of the folder that paths start from, on the machine that made the index. */
  readonly projectRoot: string;
}
