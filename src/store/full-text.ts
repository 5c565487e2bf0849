import { wordsOf } from "../model/words.js";
import { type Connection, IN_LIST } from "./connection.js";

// Users' text reaches FTS5 only as quoted strings, so nothing in it can act as an operator.
const quoted = (text: string): string => `"${text.replaceAll('"', '""')}"`;
const MAX_QUERY_TERMS = 24;

export function matchingAll(tokens: readonly string[]): string {
  return tokens.slice(0, MAX_QUERY_TERMS).map(quoted).join(" AND ");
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
  table: "file_grams" | "name_words" | "node_terms",
  rows: Map<number, string | undefined>,
): void {
  if (rows.size === 0) return;
  const ids = [...rows.keys()].sort((a, b) => a - b);
  const insertion = `INSERT INTO ${table} (rowid, text) VALUES (?, ?)`;
  connection.run(
    `DELETE FROM ${table} WHERE rowid IN (SELECT id FROM ${table}_docsize WHERE id ${IN_LIST})`,
    JSON.stringify(ids),
  );
  for (const id of ids) {
    const text = rows.get(id);
    if (text !== undefined) connection.run(insertion, BigInt(id), text);
  }
  rows.clear();
}
