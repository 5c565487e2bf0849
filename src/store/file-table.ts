import type { FileRole } from "../model/graph.js";
import { nameOf } from "../model/paths.js";
import type { Connection } from "./connection.js";
import { FactWriter } from "./fact-writer.js";
import { eraseSections } from "./text/section-table.js";
import { gramPostings } from "./text/text-grams.js";

export interface StoredFile {
  readonly id: number;
  readonly path: string;
  readonly stamp: string;
  readonly hash: string;
  readonly skipped: string | null;
  readonly family: string | null;
}

export interface FileContent {
  readonly path: string;
  readonly stamp: string;
  readonly hash: string;
  readonly skipped: string | undefined;
  readonly role: FileRole;
  readonly lineCount: number;
  readonly source: { readonly language: string; readonly family: string } | undefined;
}

const COLUMNS = "id, path, stamp, hash, skipped, family";

/** The index's record of what is on the disk. */
export class FileTable {
  /** The files whose text is no longer to be searched. */
  private readonly withdrawn: number[] = [];
  private readonly facts: FactWriter;

  constructor(private readonly connection: Connection) {
    this.facts = new FactWriter(connection);
  }

  all(): StoredFile[] {
    return this.connection.all(`SELECT ${COLUMNS} FROM files`);
  }

  changedAfter(epoch: number): StoredFile[] {
    return this.connection.all(`SELECT ${COLUMNS} FROM files WHERE changed_at > ? OR hash = ''`, epoch);
  }

  at(path: string): StoredFile | undefined {
    return this.connection.get(`SELECT ${COLUMNS} FROM files WHERE path = ?`, path);
  }

  hasAnyUnder(folder: string): boolean {
    // The character after the slash is the digit zero.
    return this.connection.value("SELECT 1 FROM files WHERE path >= ? AND path < ?", `${folder}/`, `${folder}0`) === 1;
  }

  /** Whether every file's grams and cues are those of its present text. */
  get areAllRead(): boolean {
    return this.connection.value("SELECT 1 FROM files WHERE lacks_grams") === undefined;
  }

  restamp(path: string, stamp: string): void {
    this.connection.run("UPDATE files SET stamp = ? WHERE path = ?", stamp, path);
  }

  /** Makes the next scan take the file as changed, whatever it then holds. */
  distrust(path: string): void {
    this.connection.run("UPDATE files SET stamp = '', hash = '', surface = NULL WHERE path = ?", path);
  }

  /**
   * Stores new content. A source file keeps its old facts, marked dirty, until it has been analysed. Code that no
   * grammar reads `hasSections`, and keeps those until its words are indexed.
   */
  save({ path, stamp, hash, skipped, role, lineCount, source }: FileContent, hasSections = false): void {
    const { connection } = this;
    const columns = "stamp, hash, skipped, role, lacks_grams, language, family, dirty, changed_at";
    const places = "?, ?, ?, ?, ?, ?, ?, ?, (SELECT value FROM meta WHERE key = 'epoch')";
    const values = [stamp, hash, skipped ?? null, role, skipped === undefined ? 1 : 0];
    values.push(source?.language ?? null, source?.family ?? null, source ? 1 : 0, path);
    // Most files that are saved are new, and an upsert takes several times as long as an insert.
    const insertion = connection.run(`INSERT OR IGNORE INTO files (${columns}, path) VALUES (${places}, ?)`, ...values);
    let id = Number(insertion.lastInsertRowid);
    if (!insertion.changes) {
      // A file that is still dirty loses its surface: others may have been resolved against the text in between.
      const sql = `UPDATE files SET (${columns}) = (${places}), surface = iif(dirty = 1, NULL, surface)`;
      id = connection.value(`${sql} WHERE path = ? RETURNING id`, ...values) as number;
      if (skipped !== undefined) this.withdraw(id);
    }
    if (source) saveFileNode(connection, id, path, lineCount);
    else if (hasSections && skipped === undefined)
      connection.run("UPDATE files SET lacks_words = lacks_words + 1 WHERE id = ?", id);
  }

  remove({ id }: StoredFile): void {
    this.facts.erase(id);
    this.withdrawn.push(id);
    this.connection.run("DELETE FROM files WHERE id = ?", id);
  }

  /** Must end every transaction that saved or removed a file. */
  flush(): void {
    this.facts.flush();
    eraseSections(this.connection, this.withdrawn);
    gramPostings(this.connection).remove(this.withdrawn.splice(0));
  }

  private withdraw(id: number): void {
    this.withdrawn.push(id);
    this.connection.run("UPDATE files SET lacks_words = 0 WHERE id = ?", id);
  }
}

export function saveFileNode(connection: Connection, id: number, path: string, lineCount: number): void {
  const columns = "file, name, qualified_name, kind, line, end_line, signature, doc";
  const places = "?, ?, ?, 'file', 1, ?, '', ''";
  const values = [id, nameOf(path), path, Math.max(1, lineCount), path];
  if (!connection.run(`INSERT OR IGNORE INTO nodes (${columns}, key) VALUES (${places}, ?)`, ...values).changes)
    connection.run(`UPDATE nodes SET (${columns}) = (${places}) WHERE key = ?`, ...values);
}
