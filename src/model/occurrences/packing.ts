// One file's unexplained words, as the bytes that the index keeps:
//
//   the number of words | each word's hash, sorted | where each word's entries end | the entries
//
// An entry is a variable-length number: the lines since the word's last entry, and a kind in its four lowest bits.
import { OCCURRENCE_KINDS, type Occurrence, type OccurrenceKind } from "./kinds.js";

const KIND_BITS = 4;
const KINDS = 2 ** KIND_BITS;
const MOST_BYTES_OF_AN_ENTRY = 5;

/** Words are runs of letters, digits and underscores, as they are for `grep -w`. */
export const WORD = /[\p{L}\p{N}\p{M}_]+/gu;

const NO_UNITS = 0x811c9dc5 | 0;
const hashWith = (hash: number, unit: number): number => Math.imul(hash ^ unit, 0x01000193);

export function hashOfWord(word: string): number {
  let hash = NO_UNITS;
  for (let at = 0; at < word.length; at++) hash = hashWith(hash, word.charCodeAt(at));
  return hash;
}

export function hashOfUnits(units: Uint16Array, start: number, end: number): number {
  let hash = NO_UNITS;
  for (let at = start; at < end; at++) hash = hashWith(hash, units[at] as number);
  return hash;
}

/** Gathers the occurrences of one file's words, and packs them. */
export class WordPacker {
  /** By each word's hash, its first occurrence. */
  private readonly firsts = new Map<number, number>();
  /** For each occurrence: its entry, the word's next occurrence, and in a word's first one, its last. */
  private occurrences = new Int32Array(3 * 64);
  private length = 0;

  add(hash: number, line: number, kind: number): void {
    const entry = line * KINDS + kind;
    const at = this.length;
    if (at === this.occurrences.length) this.grow();
    const { occurrences } = this;
    const first = this.firsts.get(hash);
    if (first === undefined) this.firsts.set(hash, at);
    else {
      const last = occurrences[first + 2] as number;
      if (occurrences[last] === entry) return;
      occurrences[last + 1] = at;
    }
    occurrences[at] = entry;
    occurrences[(first ?? at) + 2] = at;
    this.length = at + 3;
  }

  /** `isInOrder` says that the occurrences were added in the order of their lines. */
  pack(isInOrder: boolean): Uint8Array {
    const { occurrences, firsts } = this;
    const hashes = new Int32Array([...firsts.keys()]).sort();
    const bodyAt = 4 * (1 + 2 * hashes.length);
    const bytes = new Uint8Array(bodyAt + (this.length / 3) * MOST_BYTES_OF_AN_ENTRY);
    const header = new Int32Array(bytes.buffer, 0, bodyAt / 4);
    header[0] = hashes.length;
    header.set(hashes, 1);
    let end = bodyAt;
    for (let word = 0; word < hashes.length; word++) {
      let at = firsts.get(hashes[word] as number) as number;
      if (!isInOrder) this.sortFrom(at);
      let base = 0;
      do {
        const entry = occurrences[at] as number;
        let rest = entry - base;
        for (; rest >= 128; rest >>>= 7) bytes[end++] = (rest & 127) | 128;
        bytes[end++] = rest;
        base = entry - (entry % KINDS);
        at = occurrences[at + 1] as number;
      } while (at !== 0);
      header[1 + hashes.length + word] = end - bodyAt;
    }
    return bytes.slice(0, end);
  }

  private sortFrom(first: number): void {
    const { occurrences } = this;
    if (occurrences[first + 1] === 0) return;
    const places = [first];
    for (let at = occurrences[first + 1] as number; at !== 0; at = occurrences[at + 1] as number) places.push(at);
    const entries = places.map((at) => occurrences[at] as number).sort((a, b) => a - b);
    for (const [index, at] of places.entries()) occurrences[at] = entries[index] as number;
  }

  private grow(): void {
    const larger = new Int32Array(4 * this.occurrences.length);
    larger.set(this.occurrences);
    this.occurrences = larger;
  }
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
