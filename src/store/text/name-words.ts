// The words of symbols' names, which are searched by their beginnings.
import { wordsOf } from "../../model/words.js";
import { type Connection, IN_LIST, jsonList } from "../connection.js";

// Users' text reaches FTS5 only as quoted strings, so nothing in it can act as an operator.
const quoted = (text: string): string => `"${text.replaceAll('"', '""')}"`;
const MAX_QUERY_TERMS = 24;

/** Matches names that have a part beginning with each word, or that begin with all the words run together. */
export function nameWordsQuery(words: readonly string[]): string {
  const each = words.slice(0, MAX_QUERY_TERMS).map((word) => `${quoted(word)}*`);
  return `(${each.join(" AND ")}) OR ${quoted(words.join(""))}*`;
}

export interface NamedNode {
  readonly ref: number;
  readonly name: string;
  readonly qualifiedName: string;
}

/** Stores the parts of each name, and the name in one piece for those who type it so. A node never changes its name. */
export function addNameWords(connection: Connection, nodes: readonly NamedNode[]): void {
  if (nodes.length === 0) return;
  // An object lists its numbered keys in order. FTS5 begins a new segment at each id that is lower than the last.
  const texts: Record<number, string> = {};
  for (const { ref, name, qualifiedName } of nodes)
    texts[ref] = `${wordsOf(qualifiedName).join(" ")} ${wordsOf(name).join("")}`;
  connection.run(
    `INSERT INTO name_words (rowid, text) SELECT CAST(t.key AS INTEGER), t.value FROM json_each(?) t
     WHERE NOT EXISTS (SELECT 1 FROM name_words_docsize d WHERE d.id = CAST(t.key AS INTEGER))`,
    JSON.stringify(texts),
  );
}

export function removeNameWords(connection: Connection, refs: readonly number[]): void {
  const stored = `SELECT id FROM name_words_docsize WHERE id ${IN_LIST}`;
  connection.run(`DELETE FROM name_words WHERE rowid IN (${stored})`, jsonList(refs));
}
