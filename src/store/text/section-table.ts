// The declarations of code in a language that has no grammar here. They serve `search`, and are no part of the graph.

import { type DescribedSymbol, passagesOf } from "../../model/passages.js";
import { nameOf } from "../../model/paths.js";
import { countLines } from "../../workspace/text.js";
import { type Connection, IN_LIST, jsonList } from "../connection.js";
import { addTerms, termPostings } from "./term-index.js";

export interface SectionedFile {
  readonly id: number;
  readonly path: string;
  readonly text: string;
  readonly sections: readonly DescribedSymbol[];
}

/** Replaces the sections of some files, and their terms. Each file gets one for the whole of it too. */
export function saveSections(connection: Connection, files: readonly SectionedFile[]): void {
  if (files.length === 0) return;
  eraseSections(
    connection,
    files.map(({ id }) => id),
  );
  const postings = termPostings(connection, "section terms");
  const draft = postings.newDraft();
  for (const { id: file, path, text, sections } of files) {
    const named = { id: path, name: nameOf(path), qualifiedName: path, kind: "file", signature: "", doc: "" };
    const whole = { ...named, line: 1, endLine: Math.max(1, countLines(text)) };
    for (const [at, passage] of passagesOf(path, text, sections).entries()) {
      const { id, name, qualifiedName, kind, line, endLine, signature, doc } = sections[at - 1] ?? whole;
      const values = [id, file, name, qualifiedName, kind, line, endLine, signature, doc, passage.hash];
      const row = connection.run("INSERT INTO sections VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", ...values);
      addTerms(draft, Number(row.lastInsertRowid), passage, at === 0 ? "file" : "symbol");
    }
  }
  postings.save(draft);
}

export function eraseSections(connection: Connection, files: readonly number[]): void {
  if (files.length === 0) return;
  const gone = connection.column<number>(`DELETE FROM sections WHERE file ${IN_LIST} RETURNING id`, jsonList(files));
  termPostings(connection, "section terms").remove(gone);
}
