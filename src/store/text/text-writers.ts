// What is indexed of a file's text beside the graph. It is gathered in memory and stored many files at a time; until
// then each file stays marked as lacking it, so a killed writer loses nothing.

import { accountOfText } from "../../model/occurrences/other-files.js";
import { type DescribedSymbol, passagesOf } from "../../model/passages.js";
import { type Connection, IN_LIST, jsonList } from "../connection.js";
import { FactWriter } from "../fact-writer.js";
import { PassageTable } from "../passage-table.js";
import { addNameWords, type NamedNode } from "./name-words.js";
import type { PostingDraft } from "./posting-blocks.js";
import { FULL_SEGMENT } from "./postings.js";
import { type SectionedFile, saveSections } from "./section-table.js";
import { addTerms, termPostings } from "./term-index.js";
import { addGrams, gramPostings } from "./text-grams.js";

export interface WaitingFile {
  readonly id: number;
  readonly path: string;
  readonly hash: string;
  readonly family: string | null;
}

/** It serves until it is saved. */
export interface TextWriter {
  readonly isFull: boolean;
  /** The files that are still to be added. */
  waiting(limit: number): WaitingFile[];
  add(file: WaitingFile, text: string): void;
  save(): void;
}

function waitingFiles(
  connection: Connection,
  condition: string,
  added: Iterable<number>,
  limit: number,
): WaitingFile[] {
  const sql = `SELECT id, path, hash, family FROM files WHERE ${condition} AND id NOT ${IN_LIST} LIMIT ?`;
  return connection.all(sql, jsonList(added), limit);
}

/** Indexes the grams of every text, the cues of source files, and the accounts of the others. */
export class GramWriter implements TextWriter {
  private readonly draft: PostingDraft;

  constructor(
    private readonly connection: Connection,
    private readonly cuesOf: (path: string, text: string) => number,
  ) {
    this.draft = gramPostings(connection).newDraft();
  }

  get isFull(): boolean {
    return this.draft.size >= FULL_SEGMENT;
  }

  waiting(limit: number): WaitingFile[] {
    return waitingFiles(this.connection, "lacks_grams", this.draft.ids, limit);
  }

  add({ id, path, family }: WaitingFile, text: string): void {
    if (family === null) new FactWriter(this.connection).saveAccount(id, accountOfText(path, text).pack());
    else this.connection.run("UPDATE files SET cues = ? WHERE id = ?", this.cuesOf(path, text), id);
    addGrams(this.draft, id, text);
  }

  save(): void {
    gramPostings(this.connection).save(this.draft);
    this.connection.run(`UPDATE files SET lacks_grams = 0 WHERE id ${IN_LIST}`, jsonList(this.draft.ids));
  }
}

interface GatheredWords {
  /** The file's `lacks_words` when they were gathered. */
  readonly version: number;
  readonly names: readonly NamedNode[];
  /** Each node's row, with the hash of its passage. */
  readonly passages: readonly (readonly [ref: number, hash: number])[];
  readonly sectioned: SectionedFile | undefined;
}

/** Saving more nodes than this at once would keep the engines waiting. */
const MOST_NODES = 20_000;
/** Likewise for the text of unparsed code, whose terms are counted as it is saved. */
const MOST_CHARACTERS = 2_000_000;

/** Indexes the names, terms and passages of the nodes of files that have been analysed, and the sections of others. */
export class WordWriter implements TextWriter {
  private readonly draft: PostingDraft;
  private readonly added = new Map<number, GatheredWords>();
  private characters = 0;

  constructor(
    private readonly connection: Connection,
    private readonly sectionsOf: (path: string, text: string) => readonly DescribedSymbol[] | undefined,
  ) {
    this.draft = termPostings(connection).newDraft();
  }

  get isFull(): boolean {
    return this.draft.size >= FULL_SEGMENT || this.draft.ids.length >= MOST_NODES || this.characters >= MOST_CHARACTERS;
  }

  waiting(limit: number): WaitingFile[] {
    return waitingFiles(this.connection, "lacks_words AND dirty <> 1", this.added.keys(), limit);
  }

  add({ id, path, family }: WaitingFile, text: string): void {
    const symbols = new PassageTable(this.connection).symbolsIn(path);
    const fileNode = this.connection.value("SELECT id FROM nodes WHERE key = ?", path) as number;
    // A template's symbols are found by their names alone.
    const passages = (family === null ? [] : passagesOf(path, text, symbols)).map((passage, at) => {
      const symbol = at === 0 ? undefined : symbols[at - 1];
      const ref = symbol?.ref ?? fileNode;
      addTerms(this.draft, ref, passage, symbol ? "symbol" : "file");
      return [ref, passage.hash] as const;
    });
    const names = symbols.map(({ ref, name, qualifiedName }) => ({ ref, name, qualifiedName }));
    const sections = family === null ? this.sectionsOf(path, text) : undefined;
    if (sections) this.characters += text.length;
    const sectioned = sections && { id, path, text, sections };
    this.added.set(id, { version: this.versionOf(id), names, passages, sectioned });
  }

  /** A file that got other symbols after it was added is left waiting. */
  save(): void {
    const { connection } = this;
    const current = new Map<number, GatheredWords>();
    const outdated = new Set<number>();
    for (const [file, words] of this.added) {
      if (words.version === this.versionOf(file)) current.set(file, words);
      else for (const [ref] of words.passages) outdated.add(ref);
    }
    const all = [...current.values()];
    termPostings(connection).save(this.draft, outdated);
    saveSections(
      connection,
      all.flatMap(({ sectioned }) => sectioned ?? []),
    );
    addNameWords(
      connection,
      all.flatMap(({ names }) => names),
    );
    connection.run(
      `UPDATE OR FAIL nodes SET passage = p.value FROM json_each(?) p
       WHERE nodes.id = CAST(p.key AS INTEGER) AND passage IS NOT p.value`,
      JSON.stringify(Object.fromEntries(all.flatMap(({ passages }) => passages))),
    );
    connection.run(`UPDATE files SET lacks_words = 0 WHERE id ${IN_LIST}`, jsonList(current.keys()));
  }

  private versionOf(file: number): number {
    return this.connection.value("SELECT lacks_words FROM files WHERE id = ?", file) ?? 0;
  }
}
