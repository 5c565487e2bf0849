// An inverted index: for each 32-bit key, the rows that hold it. FTS5 takes ten times as long to fill.
//
// It is a few segments, each written at once. A segment lists the ids of its rows, and a row is removed by striking it
// from that list. Its postings are sorted by key and cut into blocks, each stored under its segment and its last key.
import type { Connection } from "../connection.js";
import { forEachPosting, PostingDraft, postingsIn } from "./posting-blocks.js";

/** A draft of this many postings should be saved. Sorting it takes 16 bytes for each. */
export const FULL_SEGMENT = 2_000_000;
/** Each segment costs every query a look-up. */
const MOST_SMALL_SEGMENTS = 5;
const STRUCK = 0;

export interface Segment {
  readonly id: number;
  /** The number of its postings, those of struck rows included. */
  readonly size: number;
  /** The id of the row at each place. */
  readonly rows: Int32Array;
}

const IN_SEGMENT_FROM = "id BETWEEN (? << 32) | ? AND (? << 32) | 0xffffffff";
const bytesOf = (rows: Int32Array): Uint8Array => new Uint8Array(rows.buffer);

export class Postings {
  constructor(
    private readonly connection: Connection,
    private readonly name: "grams" | "terms" | "section terms",
    /** How many of a posting's lowest bits are its mark. The rest are the place of its row. */
    private readonly markBits: number,
  ) {}

  newDraft(): PostingDraft {
    return new PostingDraft(this.markBits);
  }

  segments(): Segment[] {
    return this.connection
      .all<Omit<Segment, "rows"> & { ids: Uint8Array }>("SELECT id, size, ids FROM segments WHERE name = ?", this.name)
      .map(({ id, size, ids }) => ({ id, size, rows: new Int32Array(new Uint8Array(ids).buffer, 0, ids.length >> 2) }));
  }

  /** Visits the rows of a segment that hold a key. */
  forEach(segment: Segment, key: number, visit: (id: number, mark: number) => void): void {
    const { markBits } = this;
    for (const posting of this.find(segment, key)) {
      const id = segment.rows[posting >> markBits] ?? STRUCK;
      if (id !== STRUCK) visit(id, posting & ((1 << markBits) - 1));
    }
  }

  /** The rows that hold every one of some keys, where postings have no mark. */
  holdingAll(keys: readonly number[]): number[] {
    return this.segments().flatMap((segment) => {
      let places: number[] | undefined;
      for (const key of keys) {
        const holders = this.find(segment, key);
        places = places ? sharedBy(places, holders) : holders;
        if (places.length === 0) break;
      }
      return (places ?? []).map((place) => segment.rows[place] ?? STRUCK).filter((id) => id !== STRUCK);
    });
  }

  /** Stores a draft's rows, in the place of any with the same ids, but for those in `except`. */
  save(draft: PostingDraft, except: ReadonlySet<number> = new Set()): void {
    const rows = Int32Array.from(draft.ids, (id) => (except.has(id) ? STRUCK : id));
    this.remove(draft.ids.filter((id) => !except.has(id)));
    this.write(draft, rows);
    this.mergeSmallSegments();
  }

  remove(ids: readonly number[]): void {
    if (ids.length === 0) return;
    const isGone = new Uint8Array(ids.reduce((a, b) => Math.max(a, b)) + 1);
    for (const id of ids) isGone[id] = 1;
    for (const { id, rows } of this.segments()) {
      let [struck, left] = [0, 0];
      for (let place = 0; place < rows.length; place++) {
        const row = rows[place] as number;
        if (row < isGone.length && isGone[row]) {
          rows[place] = STRUCK;
          struck++;
        } else if (row !== STRUCK) left++;
      }
      if (left === 0) this.drop(id);
      else if (struck > 0) this.connection.run("UPDATE segments SET ids = ? WHERE id = ?", bytesOf(rows), id);
    }
  }

  private find({ id }: Segment, key: number): number[] {
    const sql = `SELECT block FROM postings WHERE ${IN_SEGMENT_FROM} ORDER BY id LIMIT 1`;
    const block = this.connection.value<Uint8Array>(sql, id, key >>> 0, id);
    return block ? postingsIn(block, key) : [];
  }

  private write(draft: PostingDraft, rows: Int32Array): void {
    if (draft.size === 0) return;
    const { connection, name } = this;
    const segment = connection.run("INSERT INTO segments VALUES (NULL, ?, ?, ?)", name, draft.size, bytesOf(rows));
    draft.forEachBlock((lastKey, block) =>
      connection.run("INSERT INTO postings VALUES ((? << 32) | ?, ?)", segment.lastInsertRowid, lastKey, block),
    );
  }

  /** A segment is merged only with smaller ones that together come near its size, so each posting is seldom moved. */
  private mergeSmallSegments(): void {
    const small = this.segments()
      .map((segment) => ({ segment, size: standingSizeOf(segment) }))
      .filter(({ size }) => size < FULL_SEGMENT / 2)
      .sort((a, b) => a.size - b.size);
    if (small.length <= MOST_SMALL_SEGMENTS) return;
    const merged = this.newDraft();
    for (const [at, { segment, size }] of small.entries()) {
      if (at >= 2 && (size > 2 * merged.size || size + merged.size > FULL_SEGMENT)) break;
      this.moveInto(merged, segment);
    }
    this.write(merged, Int32Array.from(merged.ids));
  }

  private moveInto(draft: PostingDraft, { id, rows }: Segment): void {
    const { markBits } = this;
    const places = Array.from(rows, (row) => (row === STRUCK ? undefined : draft.addRow(row)));
    const blocks = this.connection.column<Uint8Array>(
      `SELECT block FROM postings WHERE ${IN_SEGMENT_FROM} ORDER BY id`,
      id,
      0,
      id,
    );
    for (const block of blocks) {
      forEachPosting(block, (key, posting) => {
        const place = places[posting >> markBits];
        if (place !== undefined) draft.add(key, place, posting & ((1 << markBits) - 1));
      });
    }
    this.drop(id);
  }

  private drop(segment: number): void {
    this.connection.run("DELETE FROM segments WHERE id = ?", segment);
    this.connection.run(`DELETE FROM postings WHERE ${IN_SEGMENT_FROM}`, segment, 0, segment);
  }
}

/** About how many postings the rows that are not struck have. */
function standingSizeOf({ size, rows }: Segment): number {
  let standing = 0;
  for (let place = 0; place < rows.length; place++) if (rows[place] !== STRUCK) standing++;
  return (size * standing) / rows.length;
}

/** The numbers in both of two rising lists. */
function sharedBy(some: readonly number[], others: readonly number[]): number[] {
  let at = 0;
  return some.filter((number) => {
    while (at < others.length && (others[at] as number) < number) at++;
    return others[at] === number;
  });
}
