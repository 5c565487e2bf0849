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

/** The terms of each node, by its row. */
export const termPostings = (connection: Connection): Postings => new Postings(connection, "terms", MARK_BITS);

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

/** Reads which nodes hold a term, in one state of the index. */
export class TermIndex {
  private segments: readonly Segment[] | undefined;

  constructor(private readonly connection: Connection) {}

  postings(term: string): Posting[] {
    const terms = termPostings(this.connection);
    const byMark = Array.from({ length: 2 * LEVELS }, (): number[] => []);
    this.segments ??= terms.segments();
    for (const segment of this.segments)
      terms.forEach(segment, keyOfTerm(term), (ref, mark) => byMark[mark]?.push(ref));
    return byMark.map((refs, mark) => ({
      unit: mark < LEVELS ? "symbol" : "file",
      weight: ((mark % LEVELS) + 0.5) / LEVELS,
      refs,
    }));
  }

  /** The highest node ref, which is much quicker to get than a count of the symbols. */
  size(): number {
    return this.connection.value("SELECT max(id) FROM nodes") ?? 0;
  }
}
