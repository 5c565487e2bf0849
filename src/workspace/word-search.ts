import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unlessRefused } from "../model/errors.js";
import { holdsWord } from "../model/words.js";
import { decodeText } from "./text.js";

const ASCII = /^[ -~]*$/;

/** Whether a file holds one of these words. Most files are ruled out by their bytes, with nothing decoded. */
export function fileHoldsAny(root: string, path: string, words: readonly string[]): boolean {
  const file = join(root, path);
  const bytes = unlessRefused(() => (lstatSync(file).isFile() ? readFileSync(file) : undefined));
  if (!bytes) return false;
  // Of the encodings that are read, only UTF-16 spells ASCII in another way, and it starts with a byte order mark.
  const isWide = (bytes[0] ?? 0) >= 0xfe;
  const likely = words.filter((word) => isWide || !ASCII.test(word) || bytes.includes(word));
  if (likely.length === 0) return false;
  const text = decodeText(bytes);
  return likely.some((word) => holdsWord(text, word));
}
