import { type Connection, IN_LIST, isDamage, markUnusable } from "./connection.js";
import { createDatabase, type FileFormat, openDatabase } from "./index-file.js";
import type { GraphVersion } from "./passage-table.js";

interface VectorMeta {
  /** The state of the graph whose passages all have vectors. */
  covers: GraphVersion;
  /** How far the current run has come. */
  progress: { readonly done: number; readonly total: number };
}

export interface StoredVector {
  readonly passage: number;
  readonly vector: Int8Array;
}

/** The signs of some vectors, a bit for each dimension and padded to 32, one vector after another. */
export interface SignPage {
  readonly lastId: number;
  readonly passages: readonly number[];
  readonly bits: Uint8Array;
}

const FORMAT: FileFormat = {
  version: 1,
  schema: `
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
-- One byte for each dimension, by the hash of the passage.
CREATE TABLE vectors (passage INTEGER PRIMARY KEY, vector BLOB NOT NULL);
-- The same vectors at one bit for each dimension. Ids only rise, so a reader fetches what it has not seen.
CREATE TABLE signs (id INTEGER PRIMARY KEY AUTOINCREMENT, passage INTEGER NOT NULL, bits BLOB NOT NULL);
`,
};
const SIGNS_IN_A_PAGE = 20_000;

/** One model's vectors. They lie beside the index and go by content, so they outlast a rebuild or a branch switch. */
export class VectorFile {
  private constructor(readonly connection: Connection<VectorMeta>) {}

  static open(file: string): VectorFile | undefined {
    const connection = openDatabase<VectorMeta>(file, FORMAT);
    return connection && new VectorFile(connection);
  }

  /** Only the holder of the file's lock may call this. */
  static async create(file: string): Promise<VectorFile> {
    return new VectorFile(await createDatabase(file, FORMAT));
  }

  /** A damaged cache is marked, so that the next run fills it anew. Until then it reads as `empty`. */
  unlessDamaged<Result>(read: () => Result, empty: Result): Result {
    try {
      return read();
    } catch (error) {
      if (!isDamage(error)) throw error;
      if (this.connection.isCurrent()) markUnusable(this.connection);
      return empty;
    }
  }

  covers({ build, epoch }: GraphVersion): boolean {
    const covered = this.connection.meta("covers");
    return covered?.build === build && covered.epoch === epoch;
  }

  get isEmpty(): boolean {
    return this.connection.value("SELECT 1 FROM signs") === undefined;
  }

  get size(): number {
    return this.connection.value("SELECT count(*) FROM signs") ?? 0;
  }

  absentAmong(passages: readonly number[]): number[] {
    const sql = "SELECT value FROM json_each(?) WHERE NOT EXISTS (SELECT 1 FROM vectors WHERE passage = value)";
    return this.connection.column(sql, JSON.stringify(passages));
  }

  vectorsOf(passages: readonly number[]): StoredVector[] {
    // One buffer for all costs less than one for each.
    const found = this.connection.get<{ passages: string; bytes: Uint8Array | null }>(
      `SELECT json_group_array(passage) AS passages, CAST(group_concat(vector, '') AS BLOB) AS bytes
       FROM vectors WHERE passage ${IN_LIST}`,
      JSON.stringify(passages),
    );
    const { bytes } = found ?? {};
    if (!found || !bytes) return [];
    const present: number[] = JSON.parse(found.passages);
    const width = bytes.length / present.length;
    return present.map((passage, at) => ({
      passage,
      vector: new Int8Array(bytes.buffer, bytes.byteOffset + at * width, width),
    }));
  }

  /** Hashes are random, so the lowest are a fair sample. */
  sample(count: number): Int8Array[] {
    const passages = this.connection.column<number>("SELECT passage FROM vectors ORDER BY passage LIMIT ?", count);
    return this.vectorsOf(passages).map(({ vector }) => vector);
  }

  signsAfter(id: number): SignPage | undefined {
    const page = this.connection.get<{ lastId: number | null; passages: string; bits: Uint8Array }>(
      `SELECT max(id) AS lastId, json_group_array(passage) AS passages, CAST(group_concat(bits, '') AS BLOB) AS bits
       FROM (SELECT * FROM signs WHERE id > ? ORDER BY id LIMIT ${SIGNS_IN_A_PAGE})`,
      id,
    );
    return page?.lastId ? { lastId: page.lastId, passages: JSON.parse(page.passages), bits: page.bits } : undefined;
  }

  add(vectors: readonly StoredVector[]): void {
    const { connection } = this;
    for (const { passage, vector } of vectors) {
      const bytes = new Uint8Array(vector.buffer, vector.byteOffset, vector.length);
      if (connection.run("INSERT OR IGNORE INTO vectors VALUES (?, ?)", passage, bytes).changes === 0) continue;
      const bits = new Uint8Array(Math.ceil(vector.length / 32) * 4);
      vector.forEach((value, at) => {
        if (value > 0) bits[at >> 3] = (bits[at >> 3] ?? 0) | (1 << (at & 7));
      });
      connection.run("INSERT INTO signs (passage, bits) VALUES (?, ?)", passage, bits);
    }
  }

  keepOnly(passages: readonly number[]): void {
    for (const table of ["vectors", "signs"])
      this.connection.run(`DELETE FROM ${table} WHERE passage NOT ${IN_LIST}`, JSON.stringify(passages));
  }
}
