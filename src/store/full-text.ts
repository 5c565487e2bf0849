import { wordsOf } from "../model/words.js";
import type { Connection } from "./connection.js";

// Users' text reaches FTS5 only as quoted strings, so nothing in it can act as an operator.
const quoted = (text: string): string => `"${text.replaceAll('"', '""')}"`;
const MAX_QUERY_TERMS = 24;

const folded = (text: string): string => text.normalize().toUpperCase();
const runsOf = (text: string): Set<string> => new Set(folded(text).split(/[\s\0]+/));

/** Where two words meet: the two letters before a space and the two after it. */
export function seamsOf(text: string): string[] {
  const seams = new Set<string>();
  for (const [, before, after] of folded(text).matchAll(/([A-Z]{2}) (?=([A-Z]{2}))/g)) seams.add(`${before}${after}`);
  return [...seams];
}

/** What goes into `file_trigrams`. Only the presence of a trigram counts, so each run of non-spaces is given once. */
export function trigramText(text: string): string {
  return [...runsOf(text)].join(" ");
}

/** Matches every file that may hold the text, or nothing if it is too short to narrow by. */
export function trigramQuery(text: string): string | undefined {
  const trigrams = new Set<string>();
  for (const run of runsOf(text.toWellFormed())) {
    const characters = [...run];
    for (let at = 3; at <= characters.length; at++) trigrams.add(characters.slice(at - 3, at).join(""));
  }
  return trigrams.size === 0 ? undefined : [...trigrams].slice(0, MAX_QUERY_TERMS).map(quoted).join(" AND ");
}

/** Matches every file that may hold the text, if it has words enough to narrow by. */
export function seamQuery(text: string): string | undefined {
  return seamsOf(text).slice(0, MAX_QUERY_TERMS).map(quoted).join(" AND ") || undefined;
}

/** What goes into `name_words`: the parts of a name, and the name in one piece for those who type it so. */
export function nameWordsText(name: string, qualifiedName: string): string {
  return [...new Set([...wordsOf(qualifiedName), wordsOf(name).join("")])].join(" ");
}

/** Matches names that have a part beginning with each word, or that begin with all the words run together. */
export function nameWordsQuery(words: readonly string[]): string {
  const each = words.slice(0, MAX_QUERY_TERMS).map((word) => `${quoted(word)}*`);
  return `(${each.join(" AND ")}) OR ${quoted(words.join(""))}*`;
}

/**
 * Stores, or with no text deletes, rows by id, and empties `rows`. FTS5 writes a new segment whenever an ordinary
 * statement comes between two of its own, so its rows are gathered and written together.
 */
export function replaceFullText(
  connection: Connection,
  table: "file_trigrams" | "file_seams" | "name_words" | "node_terms",
  rows: Map<number, string | undefined>,
): void {
  const ids = [...rows.keys()].sort((a, b) => a - b);
  for (const id of ids) connection.run(`DELETE FROM ${table} WHERE rowid = ?`, BigInt(id));
  for (const id of ids) {
    const text = rows.get(id);
    if (text !== undefined) connection.run(`INSERT INTO ${table} (rowid, text) VALUES (?, ?)`, BigInt(id), text);
  }
  rows.clear();
}
