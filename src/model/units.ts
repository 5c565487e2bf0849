/** A larger text gets memory that is not kept. */
const scratch = new Uint16Array(2 ** 20);

/**
 * A text's UTF-16 units, which last until the next call. A loop over these is quicker than one that calls
 * `charCodeAt`, which each time finds out how the string is kept.
 */
export function unitsOf(text: string): Uint16Array {
  const units = text.length <= scratch.length ? scratch.subarray(0, text.length) : new Uint16Array(text.length);
  Buffer.from(units.buffer).write(text, "utf16le");
  return units;
}
