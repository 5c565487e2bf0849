// The index that narrows a search for literal text. `big cart` has the trigrams BIG, CAR and ART, and the seam IG CA:
// two letters on each side of a space. A large file has all of a sentence's trigrams, but few files have its seams.
import { unitsOf } from "../../model/units.js";
import type { Connection } from "../connection.js";
import type { PostingDraft } from "./posting-blocks.js";
import { Postings } from "./postings.js";

/** With this many seams, so few files are left that asking for the trigrams too would cost more than it saves. */
const ENOUGH_SEAMS = 4;
const ENOUGH_GRAMS = 16;
const TRIGRAM = 1;
const SEAM = 2;
/** The sorts of character. Two bits hold one. */
const [CONTROL, SPACE, LETTER, OTHER] = [0, 1, 2, 3];

/** For each UTF-16 unit: its sort, and below that a byte that all of its cases share. 0 until it is first met. */
const folds = new Uint16Array(2 ** 16);
/** For the sorts of five characters in a row, the kind of gram that ends with the last, if any. */
const kindsOfRuns = Uint8Array.from({ length: 2 ** 10 }, (_, run) => {
  const [e = 0, d = 0, c = 0, b, a] = [0, 2, 4, 6, 8].map((shift) => (run >> shift) & 3);
  if (Math.min(c, d, e) > SPACE) return TRIGRAM;
  return c === SPACE && [a, b, d, e].every((sort) => sort === LETTER) ? SEAM : 0;
});
/** Grams are hashed into 16 bits. These hold the kinds that each was met as in one text, and those that were met. */
const kinds = new Uint8Array(2 ** 16);
const met = new Uint16Array(2 ** 16);

function learnFold(unit: number): number {
  // The two cases of a letter that takes two units differ only in the second.
  const isSecondHalf = unit >= 0xdc00 && unit <= 0xdfff;
  const upper = isSecondHalf ? "\udc00" : String.fromCharCode(unit).toLowerCase().toUpperCase();
  const code = upper.charCodeAt(0);
  const sort = code < 32 ? CONTROL : code === 32 ? SPACE : /^[A-Z]/.test(upper) ? LETTER : OTHER;
  folds[unit] = (sort << 8) | (code < 128 ? code || 1 : 128 | ((code ^ (code >> 7)) & 127));
  return folds[unit] as number;
}

/** Fills `met` and `kinds`, and gives the number of grams. */
function scan(text: string): number {
  const units = unitsOf(text.normalize());
  let count = 0;
  // The bytes of the last four characters, and the sorts of the last five.
  for (let at = 0, bytes = 0, run = 0; at < units.length; at++) {
    const unit = units[at] as number;
    const fold = folds[unit] || learnFold(unit);
    const first = bytes >>> 24;
    bytes = (bytes << 8) | (fold & 255);
    run = ((run << 2) | (fold >> 8)) & 1023;
    const kind = kindsOfRuns[run] as number;
    if (kind === 0) continue;
    // In a seam, the first letter takes the place of the space.
    const gram = Math.imul(kind === TRIGRAM ? bytes & 0xffffff : bytes ^ (first << 16), 0x9e3779b1) >>> 16;
    const known = kinds[gram] as number;
    if (known === 0) met[count++] = gram;
    kinds[gram] = known | kind;
  }
  return count;
}

/** The grams of each file, by its row. This only narrows a search; the text itself is read from the disk. */
export const gramPostings = (connection: Connection): Postings => new Postings(connection, "grams", 0);

export function addGrams(draft: PostingDraft, file: number, text: string): void {
  const place = draft.addRow(file);
  const count = scan(text);
  for (let at = 0; at < count; at++) {
    const gram = met[at] as number;
    kinds[gram] = 0;
    draft.add(gram, place, 0);
  }
}

/** The row of every file that holds the text, in any case, and of some that do not. None if it is too short to tell. */
export function possibleHoldersOf(connection: Connection, text: string): number[] | undefined {
  const grams = [...met.subarray(0, scan(text))];
  const seams = grams.filter((gram) => kinds[gram] !== TRIGRAM);
  const trigrams = seams.length >= ENOUGH_SEAMS ? [] : grams.filter((gram) => kinds[gram] === TRIGRAM);
  for (const gram of grams) kinds[gram] = 0;
  if (grams.length === 0) return undefined;
  const unread = connection.jsonRows<number>("SELECT json_group_array(id) FROM files WHERE lacks_grams");
  return [...gramPostings(connection).holdingAll([...seams, ...trigrams].slice(0, ENOUGH_GRAMS)), ...unread];
}
