// A flat tree in a tenth of its size, for keeping. Most of its numbers are small, or near the last row's.
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { AFTER, END, type FlatTree, PARENT, ROLES, ROW, START, TYPE, TYPE_MASK } from "./tree.js";

export interface PackedTree {
  /** Five numbers for each node, in seven bits to the byte, and deflated. */
  readonly deflated: Uint8Array;
  readonly size: number;
  readonly depth: number;
}

const FLAG_BITS = 4;
const MOST_BYTES_PER_NODE = 25;

export function packTree({ rows, depth }: FlatTree): PackedTree {
  const size = rows.length / ROW;
  const bytes = Buffer.allocUnsafe(size * MOST_BYTES_PER_NODE);
  let used = 0;
  const put = (value: number): void => {
    let rest = value;
    for (; rest >>> 7 !== 0; rest >>>= 7) bytes[used++] = rest | 128;
    bytes[used++] = rest;
  };
  for (let node = 0, before = 0; node < size; node++) {
    const type = rows[node * ROW + TYPE] as number;
    const start = rows[node * ROW + START] as number;
    put(((type & TYPE_MASK) << FLAG_BITS) | (type >> 16));
    put(rows[node * ROW + ROLES] as number);
    put(start - before);
    put((rows[node * ROW + END] as number) - start);
    put((rows[node * ROW + AFTER] as number) - node);
    before = start;
  }
  // zlib gives a view of a larger buffer, which a copy does not keep alive.
  return { deflated: new Uint8Array(deflateRawSync(bytes.subarray(0, used), { level: 1 })), size, depth };
}

export function unpackTree({ deflated, size, depth }: PackedTree): FlatTree {
  const bytes = inflateRawSync(deflated);
  const rows = new Int32Array(size * ROW);
  let used = 0;
  const take = (): number => {
    for (let value = 0, shift = 0; ; shift += 7) {
      const byte = bytes[used++] as number;
      value |= (byte & 127) << shift;
      if (byte < 128) return value;
    }
  };
  for (let node = 0, start = 0; node < size; node++) {
    const type = take();
    rows[node * ROW + TYPE] = (type >> FLAG_BITS) | ((type & ((1 << FLAG_BITS) - 1)) << 16);
    rows[node * ROW + ROLES] = take();
    start += take();
    rows[node * ROW + START] = start;
    rows[node * ROW + END] = start + take();
    rows[node * ROW + AFTER] = node + take();
    let parent = node - 1;
    while (parent > 0 && (rows[parent * ROW + AFTER] as number) <= node) parent = rows[parent * ROW + PARENT] as number;
    rows[node * ROW + PARENT] = parent;
  }
  return { rows, depth };
}
