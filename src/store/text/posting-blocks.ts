// The bytes of postings. For each key, in rising order, a block has:
//
//   the step from the key before | the step to each of its postings, counted from -1 | a zero
//
// A step takes seven bits of each byte, and the eighth says that more follow. So no byte of a posting is zero.

/** Four fill one of SQLite's pages. Only a key with more postings makes a longer block. */
const BLOCK_BYTES = 1000;
const MOST_BYTES_OF_A_STEP = 5;
const DIGIT_BITS = 16;
const DIGITS = 2 ** DIGIT_BITS;

/** Postings that are gathered in memory. Those of one key must come in the order of their rows, one for each at most. */
export class PostingDraft {
  /** The id of the row at each place. */
  readonly ids: number[] = [];
  size = 0;
  /** Each key, and then its posting. */
  private pairs = new Int32Array(2 ** 12);

  constructor(private readonly markBits: number) {}

  /** Gives the row's place. */
  addRow(id: number): number {
    return this.ids.push(id) - 1;
  }

  add(key: number, place: number, mark: number): void {
    const at = 2 * this.size++;
    if (at === this.pairs.length) this.grow();
    this.pairs[at] = key;
    this.pairs[at + 1] = (place << this.markBits) | mark;
  }

  /** A block's bytes last only for the visit. */
  forEachBlock(visit: (lastKey: number, block: Uint8Array) => void): void {
    const pairs = sortedByDigit(sortedByDigit(this.pairs.subarray(0, 2 * this.size), 0), DIGIT_BITS);
    const bytes = new Uint8Array(BLOCK_BYTES + MOST_BYTES_OF_A_STEP * (this.ids.length + 2));
    for (let start = 0; start < pairs.length; ) {
      const [end, length] = writeBlock(bytes, pairs, start);
      visit((pairs[end - 2] as number) >>> 0, bytes.subarray(0, length));
      start = end;
    }
  }

  private grow(): void {
    // The system gives no memory for the part that is never written.
    const larger = new Int32Array(8 * this.pairs.length);
    larger.set(this.pairs);
    this.pairs = larger;
  }
}

/**
 * One pass of a radix sort by key, which keeps the order of pairs whose digit is the same. Each loop is a function of
 * its own, since V8 compiles a function anew for every long loop in it.
 */
function sortedByDigit(pairs: Int32Array, shift: number): Int32Array {
  const sizes = countDigits(pairs, shift, new Int32Array(DIGITS));
  return sizes[0] === pairs.length ? pairs : scatter(pairs, shift, startsOf(sizes), new Int32Array(pairs.length));
}

function countDigits(pairs: Int32Array, shift: number, sizes: Int32Array): Int32Array {
  for (let at = 0; at < pairs.length; at += 2) (sizes[((pairs[at] as number) >>> shift) & (DIGITS - 1)] as number) += 2;
  return sizes;
}

function startsOf(sizes: Int32Array): Int32Array {
  for (let digit = 0, start = 0; digit < DIGITS; digit++) {
    const size = sizes[digit] as number;
    sizes[digit] = start;
    start += size;
  }
  return sizes;
}

function scatter(pairs: Int32Array, shift: number, starts: Int32Array, sorted: Int32Array): Int32Array {
  for (let at = 0; at < pairs.length; at += 2) {
    const key = pairs[at] as number;
    const digit = (key >>> shift) & (DIGITS - 1);
    const to = starts[digit] as number;
    starts[digit] = to + 2;
    sorted[to] = key;
    sorted[to + 1] = pairs[at + 1] as number;
  }
  return sorted;
}

/** Writes the postings of the keys from the pair at `start`, while they fit. Gives the pair after them, and the length. */
function writeBlock(bytes: Uint8Array, pairs: Int32Array, start: number): [end: number, length: number] {
  let at = start;
  let length = 0;
  for (let lastKey = 0; at < pairs.length; ) {
    const key = pairs[at] as number;
    let next = writeStep(bytes, length, (key - lastKey) | 0);
    let end = at;
    for (let last = -1; end < pairs.length && pairs[end] === key; end += 2) {
      next = writeStep(bytes, next, (pairs[end + 1] as number) - last);
      last = pairs[end + 1] as number;
    }
    bytes[next++] = 0;
    if (next > BLOCK_BYTES && at > start) break;
    at = end;
    length = next;
    lastKey = key;
  }
  return [at, length];
}

/** Gives the offset after it. */
function writeStep(bytes: Uint8Array, offset: number, step: number): number {
  let next = offset;
  let rest = step;
  for (; rest >>> 7 !== 0; rest >>>= 7) bytes[next++] = rest | 128;
  bytes[next] = rest;
  return next + 1;
}

class StepReader {
  private at = 0;

  constructor(private readonly block: Uint8Array) {}

  get isDone(): boolean {
    return this.at >= this.block.length;
  }

  next(): number {
    let step = 0;
    for (let shift = 0, byte = 128; byte >= 128; shift += 7) {
      byte = this.block[this.at++] ?? 0;
      step |= (byte & 127) << shift;
    }
    return step;
  }

  skipPostings(): void {
    while (this.block[this.at++]);
  }
}

export function postingsIn(block: Uint8Array, wanted: number): number[] {
  const steps = new StepReader(block);
  const found: number[] = [];
  for (let key = 0; !steps.isDone; steps.skipPostings()) {
    key = (key + steps.next()) | 0;
    if (key !== (wanted | 0)) continue;
    for (let posting = -1, step = steps.next(); step !== 0; step = steps.next()) {
      posting += step;
      found.push(posting);
    }
    break;
  }
  return found;
}

export function forEachPosting(block: Uint8Array, visit: (key: number, posting: number) => void): void {
  const steps = new StepReader(block);
  for (let key = 0; !steps.isDone; ) {
    key = (key + steps.next()) | 0;
    for (let posting = -1, step = steps.next(); step !== 0; step = steps.next()) {
      posting += step;
      visit(key, posting);
    }
  }
}
