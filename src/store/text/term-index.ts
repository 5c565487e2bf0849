import { memoized } from "../../model/collections.js";
import type { Passage } from "../../model/passages.js";
import { keyOfTerm } from "../../model/terms.js";
import type { Connection } from "../connection.js";
import type { PostingDraft } from "./posting-blocks.js";
import { Postings, type Segment } from "./postings.js";

/** Symbols and whole files are scored separately, since a file holds the terms of all its symbols. */
export type Unit = "symbol" | "file";

/** The nodes in which a term has one weight. */
export interface Posting {
  readonly unit: Unit;
  readonly weight: number;
  readonly refs: readonly number[];
}

/** A posting's mark is the term's weight, in eighths, and 8 more in a file. So reading it is all of BM25's work. */
const LEVELS = 8;
const MARK_BITS = 4;
/** The frequency that gives half of the full weight. A file mentions much in passing, and is about what it repeats. */
const SATURATION: Readonly<Record<Unit, number>> = { symbol: 1.5, file: 4 };

/** The terms of each node or of each section, by its row. */
export const termPostings = (connection: Connection, name: "terms" | "section terms" = "terms"): Postings =>
  new Postings(connection, name, MARK_BITS);

export function addTerms(draft: PostingDraft, node: number, { terms }: Passage, unit: Unit): void {
  const { keys, frequencies } = terms;
  const place = draft.addRow(node);
  const lowest = unit === "symbol" ? 0 : LEVELS;
  const saturation = SATURATION[unit];
  for (let at = 0; at < keys.length; at++) {
    const frequency = frequencies[at] as number;
    draft.add(keys[at] as number, place, lowest + Math.floor((LEVELS * frequency) / (frequency + saturation)));
  }
}

/** Reads which nodes and sections hold a term, in one state of the index. A section's ref is its row, negated. */
export class TermIndex {
  private readonly segmentsOf = memoized((postings: Postings): readonly Segment[] => postings.segments());
  private readonly signed: readonly (readonly [Postings, sign: number])[];

  constructor(private readonly connection: Connection) {
    this.signed = [
      [termPostings(connection), 1],
      [termPostings(connection, "section terms"), -1],
    ];
  }

  postings(term: string): Posting[] {
    const byMark = Array.from({ length: 2 * LEVELS }, (): number[] => []);
    for (const [terms, sign] of this.signed)
      for (const segment of this.segmentsOf(terms))
        terms.forEach(segment, keyOfTerm(term), (row, mark) => byMark[mark]?.push(sign * row));
    return byMark.map((refs, mark) => ({
      unit: mark < LEVELS ? "symbol" : "file",
      weight: ((mark % LEVELS) + 0.5) / LEVELS,
      refs,
    }));
  }

  /** The lowest and the highest ref, which are much quicker to get than a count of the symbols. */
  range(): readonly [lowest: number, highest: number] {
    const lastIn = (table: string): number => this.connection.value(`SELECT max(id) FROM ${table}`) ?? 0;
    return [-lastIn("sections"), lastIn("nodes")];
  }
}
