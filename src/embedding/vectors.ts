// Arithmetic on vectors. Only their direction counts, so each is scaled to fill a byte for each dimension.

export function quantize(vector: ArrayLike<number>): Int8Array {
  let largest = Number.MIN_VALUE;
  for (let at = 0; at < vector.length; at++) largest = Math.max(largest, Math.abs(vector[at] as number));
  const bytes = new Int8Array(vector.length);
  for (let at = 0; at < vector.length; at++) bytes[at] = Math.round(((vector[at] as number) / largest) * 127);
  return bytes;
}

export function cosine(a: Int8Array, b: Int8Array): number {
  let product = 0;
  let squareA = 0;
  let squareB = 0;
  for (let at = 0; at < a.length; at++) {
    const x = a[at] as number;
    const y = b[at] as number;
    product = (product + x * y) | 0;
    squareA = (squareA + x * x) | 0;
    squareB = (squareB + y * y) | 0;
  }
  return product / (Math.sqrt(squareA * squareB) || 1);
}

export function meanOf(vectors: readonly Int8Array[]): Int8Array | undefined {
  const sum = new Float32Array(vectors[0]?.length ?? 0);
  for (const vector of vectors) {
    for (let at = 0; at < sum.length; at++) sum[at] = (sum[at] as number) + (vector[at] as number);
  }
  return vectors.length > 0 ? quantize(sum) : undefined;
}

/** For each byte of signs and each of its 256 values, the sum of the query's dimensions that it marks as positive. */
export function signTable(query: Int8Array): Int16Array {
  const table = new Int16Array(Math.ceil(query.length / 32) * 1024);
  for (let at = 0; at < table.length; at++) {
    const lowest = at & 255 & -at;
    if (lowest !== 0)
      table[at] = (table[at ^ lowest] as number) + (query[(at >> 8) * 8 + 31 - Math.clz32(lowest)] ?? 0);
  }
  return table;
}

/** Scores vectors of signs by a query's table, which orders them nearly as the cosine would. */
export function scoreSigns(table: Int16Array, bits: Uint8Array, scores: Float32Array): void {
  const words = new DataView(bits.buffer, bits.byteOffset, bits.length);
  const size = table.length;
  for (let row = 0, at = 0; row < scores.length; row++) {
    let sum = 0;
    for (let base = 0; base < size; base += 1024, at += 4) {
      const word = words.getInt32(at, true);
      sum +=
        (table[base + (word & 255)] as number) +
        (table[base + 256 + ((word >> 8) & 255)] as number) +
        (table[base + 512 + ((word >> 16) & 255)] as number) +
        (table[base + 768 + (word >>> 24)] as number);
    }
    scores[row] = sum;
  }
}
