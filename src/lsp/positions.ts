export interface Position {
  readonly line: number;
  readonly character: number;
}

/** How many units of an encoding a text takes. */
function lengthIn(encoding: string, text: string): number {
  return encoding === "utf-8" ? Buffer.byteLength(text) : encoding === "utf-32" ? [...text].length : text.length;
}

/** Turns a column in UTF-16 units into one in the encoding that the server chose. */
export function encodeColumn(encoding: string, line: string, column: number): number {
  return lengthIn(encoding, line.slice(0, column));
}

export function decodeColumn(encoding: string, line: string, character: number): number {
  let [column, counted] = [0, 0];
  for (const point of line) {
    if (counted >= character) break;
    counted += lengthIn(encoding, point);
    column += point.length;
  }
  return column;
}
