/** A larger text gets memory that is not kept. */
const scratch = Buffer.allocUnsafeSlow(2 ** 21);

/**
 * A text's UTF-16 units, which last until the next call. A loop over these is quicker than one that calls `charCodeAt`,
 * and is compiled once instead of for each way in which a string can be kept.
 */
export function unitsOf(text: string): Uint16Array {
  const bytes = 2 * text.length <= scratch.length ? scratch : Buffer.allocUnsafeSlow(2 * text.length);
  bytes.write(text, "utf16le");
  return new Uint16Array(bytes.buffer, 0, text.length);
}
