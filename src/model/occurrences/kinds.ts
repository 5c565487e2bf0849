/**
 * What is known of a word that nothing explains, the likeliest to be a use first. The index keeps a kind as its
 * position in this list.
 */
export const OCCURRENCE_KINDS = [
  /** Code that nothing could resolve: `total()`, `cart.total`, and the key in `filter(total=1)` or `{ total: 1 }`. */
  "name",
  "member",
  "key",
  /** A template, or code that no engine read. */
  "unread",
  "string",
  "config",
  /** The name in an import. It is explained, and kept because a rename must change it. */
  "import",
  /** The rest are never uses. These two are words of a sentence, of a `css-class` or of plain data. */
  "string text",
  "config text",
  /** A comment or a document. */
  "prose",
] as const;
export type OccurrenceKind = (typeof OCCURRENCE_KINDS)[number];

export interface Occurrence {
  readonly line: number;
  readonly kind: OccurrenceKind;
}

export const KIND_RANK = Object.fromEntries(OCCURRENCE_KINDS.map((kind, at) => [kind, at])) as Readonly<
  Record<OccurrenceKind, number>
>;

export const mayBeUse = (kind: OccurrenceKind): boolean => KIND_RANK[kind] < KIND_RANK.import;
