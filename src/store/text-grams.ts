// The index that narrows a search for literal text. `big cart` has the trigrams BIG, CAR and ART, and the seam IG CA:
// two letters on each side of a space. A large file has all of a sentence's trigrams, but few files have its seams.
import type { Connection } from "./connection.js";
import type { PostingDraft } from "./posting-blocks.js";
import { Postings } from "./postings.js";

/** Both kinds are hashed into this many bits. */
const BITS = 16;
const [SPACE, CAPITAL_A, CAPITAL_Z] = [32, 65, 90];
const LOW_SURROGATES = 0xdc00;
/** With this many seams, so few files are left that asking for the trigrams too would cost more than it saves. */
const ENOUGH_SEAMS = 4;
const ENOUGH_GRAMS = 16;

const isLetter = (code: number): boolean => code >= CAPITAL_A && code <= CAPITAL_Z;
const mix = (hash: number, code: number): number => Math.imul(hash ^ code, 0x9e3779b1);
/** For each UTF-16 unit, one more than the unit that stands for all of its cases; 0 until it is first met. */
const folds = new Int32Array(2 ** 16);
const [TRIGRAM, SEAM] = [1, 2];
/** The kinds that each gram was met as in the present text, and the grams that were met. */
const kinds = new Uint8Array(2 ** BITS);
const met = new Uint16Array(2 ** BITS);

function learnFold(unit: number): number {
  // The two cases of a letter that takes two units differ only in the second.
  const isSecondHalf = (unit & 0xfc00) === LOW_SURROGATES;
  const fold = isSecondHalf ? LOW_SURROGATES : String.fromCharCode(unit).toLowerCase().toUpperCase().charCodeAt(0);
  folds[unit] = fold + 1;
  return fold + 1;
}

/** Fills `met` and `kinds`, and gives the number of grams. */
function scan(text: string): number {
  const { length } = text;
  let count = 0;
  for (let at = 0, a = 0, b = 0, c = 0, d = 0; at < length; at++) {
    const unit = text.charCodeAt(at);
    const e = (folds[unit] || learnFold(unit)) - 1;
    if (e > SPACE && d > SPACE) {
      const isTrigram = c > SPACE;
      if (isTrigram || (c === SPACE && isLetter(a) && isLetter(b) && isLetter(d) && isLetter(e))) {
        const gram = mix(mix(isTrigram ? mix(0, c) : mix(mix(1, a), b), d), e) >>> (32 - BITS);
        const known = kinds[gram] as number;
        if (known === 0) met[count++] = gram;
        kinds[gram] = known | (isTrigram ? TRIGRAM : SEAM);
      }
    }
    a = b;
    b = c;
    c = d;
    d = e;
  }
  return count;
}

/** The grams of each file, by its row. This only narrows a search; the text itself is read from the disk. */
export const gramPostings = (connection: Connection): Postings => new Postings(connection, "grams", 0);

export function addGrams(draft: PostingDraft, file: number, text: string): void {
  const place = draft.addRow(file);
  const count = scan(text.normalize());
  for (let at = 0; at < count; at++) {
    const gram = met[at] as number;
    kinds[gram] = 0;
    draft.add(gram, place, 0);
  }
}

/** The row of every file that holds the text, in any case, and of some that do not. None if it is too short to tell. */
export function possibleHoldersOf(connection: Connection, text: string): number[] | undefined {
  const grams = [...met.subarray(0, scan(text.normalize()))];
  const seams = grams.filter((gram) => kinds[gram] !== TRIGRAM);
  const trigrams = seams.length >= ENOUGH_SEAMS ? [] : grams.filter((gram) => kinds[gram] === TRIGRAM);
  for (const gram of grams) kinds[gram] = 0;
  if (grams.length === 0) return undefined;
  const unread = connection.jsonRows<number>("SELECT json_group_array(id) FROM files WHERE lacks_grams");
  return [...gramPostings(connection).holdingAll([...seams, ...trigrams].slice(0, ENOUGH_GRAMS)), ...unread];
}
