import { weightOf } from "../model/passages.js";
import type { Connection } from "./connection.js";

/** Symbols and whole files are scored separately, since a file holds the terms of all its symbols. */
export type Unit = "symbol" | "file";

/** The nodes in which a term has one weight. */
export interface Posting {
  readonly unit: Unit;
  readonly weight: number;
  readonly refs: readonly number[];
}

interface TokenRow {
  readonly token: string;
  readonly refs: string;
}

const LEVELS = 8;
const SUFFIXES = ["s", "f"].flatMap((unit) => Array.from({ length: LEVELS }, (_, level) => `_${unit}${level}`));

/** What goes into `node_terms`: `retri_s5` says that the term has weight 5 of 8 in this symbol. */
export function termTokens(terms: ReadonlyMap<string, number>, unit: Unit): string {
  let text = "";
  const first = unit === "symbol" ? 0 : LEVELS;
  terms.forEach((frequency, term) => {
    text += `${term}${SUFFIXES[first + Math.floor(weightOf(frequency) * LEVELS)]} `;
  });
  return text;
}

/** Reads which nodes hold a term. FTS5's own ranking looks up each hit's length, and takes many times as long. */
export class TermIndex {
  constructor(private readonly connection: Connection) {}

  /** A rare term is quicker to read by a range of its tokens, and a common one by a MATCH for each token. */
  postings(term: string, isRare: boolean): Posting[] {
    const rows = isRare
      ? this.connection.all<TokenRow>(
          "SELECT term AS token, json_group_array(doc) AS refs FROM node_term_uses WHERE term >= ? AND term <= ? GROUP BY term",
          `${term}_`,
          `${term}_z`,
        )
      : this.connection.all<TokenRow>(
          `SELECT value AS token, (SELECT json_group_array(rowid) FROM node_terms WHERE node_terms MATCH '"' || value || '"') AS refs
           FROM json_each(?)`,
          JSON.stringify(SUFFIXES.map((suffix) => term + suffix)),
        );
    return rows.map(({ token, refs }) => ({
      unit: token.at(-2) === "f" ? "file" : "symbol",
      weight: (Number(token.at(-1)) + 0.5) / LEVELS,
      refs: JSON.parse(refs),
    }));
  }

  /** The number of files, and the highest node ref, which is much quicker to get than a count of the symbols. */
  size(): Record<Unit, number> {
    const count = (sql: string): number => this.connection.value(sql) ?? 0;
    return {
      file: count("SELECT count(*) FROM files WHERE family IS NOT NULL"),
      symbol: count("SELECT max(id) FROM nodes"),
    };
  }
}
