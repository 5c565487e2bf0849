// One file's unexplained words, as the bytes that the index keeps:
//
//   the number of words | each word's hash, sorted | where each word's entries end | the entries
//
// An entry is a variable-length number: the lines since the word's last entry, and a kind in its four lowest bits.
import { OCCURRENCE_KINDS, type Occurrence, type OccurrenceKind } from "./kinds.js";

const KIND_BITS = 4;
const KINDS = 2 ** KIND_BITS;

/** Words are runs of letters, digits and underscores, as they are for `grep -w`. */
export const WORD = /[\p{L}\p{N}\p{M}_]+/gu;

export function hashOfWord(text: string, start = 0, end = text.length): number {
  let hash = 0x811c9dc5;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}

export const entryOf = (line: number, kind: number): number => line * KINDS + kind;

/** `entries` has, by each word's hash, its entries in the order of their lines. */
export function pack(entries: ReadonlyMap<number, readonly number[]>): Uint8Array {
  const hashes = Int32Array.from(entries.keys()).sort();
  const header = new Int32Array(1 + 2 * hashes.length);
  header[0] = hashes.length;
  header.set(hashes, 1);
  const body: number[] = [];
  hashes.forEach((hash, at) => {
    let base = 0;
    for (const entry of entries.get(hash) ?? []) {
      let rest = entry - base;
      for (; rest >= 128; rest >>>= 7) body.push((rest & 127) | 128);
      body.push(rest);
      base = entry - (entry % KINDS);
    }
    header[1 + hashes.length + at] = body.length;
  });
  const bytes = new Uint8Array(header.byteLength + body.length);
  bytes.set(new Uint8Array(header.buffer));
  bytes.set(body, header.byteLength);
  return bytes;
}

/** Reads what `pack` wrote. */
export class PackedWords {
  private readonly view: DataView;
  private readonly count: number;

  constructor(private readonly bytes: Uint8Array) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    this.count = this.numberAt(0);
  }

  /** The occurrences of each of some words that the file has, by their hashes. */
  *among(hashes: ReadonlySet<number>): Generator<[hash: number, occurrences: Occurrence[]]> {
    for (let at = 0; at < this.count; at++) {
      const hash = this.numberAt(1 + at);
      if (hashes.has(hash)) yield [hash, this.entriesAt(at)];
    }
  }

  of(hash: number): Occurrence[] {
    let [low, high] = [0, this.count];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.numberAt(1 + middle) < hash) low = middle + 1;
      else high = middle;
    }
    return low < this.count && this.numberAt(1 + low) === hash ? this.entriesAt(low) : [];
  }

  private entriesAt(index: number): Occurrence[] {
    const body = 4 * (1 + 2 * this.count);
    const end = body + this.numberAt(1 + this.count + index);
    const found: Occurrence[] = [];
    let [line, value, shift] = [0, 0, 0];
    for (let at = body + (index === 0 ? 0 : this.numberAt(this.count + index)); at < end; at++) {
      const byte = this.bytes[at] as number;
      value |= (byte & 127) << shift;
      shift += 7;
      if (byte >= 128) continue;
      line += value >>> KIND_BITS;
      found.push({ line, kind: OCCURRENCE_KINDS[value % KINDS] as OccurrenceKind });
      [value, shift] = [0, 0];
    }
    return found;
  }

  private numberAt(index: number): number {
    return this.view.getInt32(4 * index, true);
  }
}
