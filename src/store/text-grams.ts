// The index that narrows a search for literal text. `big cart` has the trigrams BIG, CAR and ART, and the seam IG CA:
// two letters on each side of a space. A large file has all of a sentence's trigrams, but few files have its seams.
// Both are hashed into a small vocabulary, since FTS5's own trigram tokenizer takes several times as long to fill.
import type { Connection } from "./connection.js";
import { matchingAll } from "./full-text.js";

const BITS = 16;
/** FTS5's hash table shifts by three bits for each letter, so tokens spelled three bits at a time never collide in it. */
const LETTERS = 5;
const [SPACE, CAPITAL_A, CAPITAL_Z, SMALL_A] = [32, 65, 90, 97];
/** With this many seams, so few files are left that asking for the trigrams too would cost more than it saves. */
const ENOUGH_SEAMS = 4;
const ENOUGH_GRAMS = 16;

const isSeen = new Uint8Array(2 ** BITS);
const isLetter = (code: number): boolean => code >= CAPITAL_A && code <= CAPITAL_Z;
const mix = (hash: number, code: number): number => Math.imul(hash ^ code, 0x9e3779b1);

function gramsOf(text: string): { trigrams: number[]; seams: number[] } {
  const folded = text.normalize().toUpperCase();
  const [trigrams, seams]: [number[], number[]] = [[], []];
  const note = (list: number[], hash: number): void => {
    const gram = hash >>> (32 - BITS);
    if (!isSeen[gram]) list.push(gram);
    isSeen[gram] = 1;
  };
  for (let at = 0, a = 0, b = 0, c = 0, d = 0; at < folded.length; at++) {
    const e = folded.charCodeAt(at);
    if (e > SPACE && d > SPACE) {
      if (c > SPACE) note(trigrams, mix(mix(mix(0, c), d), e));
      else if (c === SPACE && isLetter(a) && isLetter(b) && isLetter(d) && isLetter(e))
        note(seams, mix(mix(mix(mix(1, a), b), d), e));
    }
    a = b;
    b = c;
    c = d;
    d = e;
  }
  for (const list of [trigrams, seams]) for (const gram of list) isSeen[gram] = 0;
  return { trigrams, seams };
}

function spelled(grams: readonly number[]): string {
  const bytes = Buffer.alloc(grams.length * (LETTERS + 1), SPACE);
  grams.forEach((gram, at) => {
    for (let place = 0; place < LETTERS; place++)
      bytes[at * (LETTERS + 1) + place] = SMALL_A + ((gram >> (3 * place)) & (place === LETTERS - 1 ? 15 : 7));
  });
  return bytes.toString("latin1");
}

/** What goes into `file_grams`. */
export function gramText(text: string): string {
  const { trigrams, seams } = gramsOf(text);
  return spelled(trigrams) + spelled(seams);
}

/** The row of every file that holds the text, in any case, and of some that do not. None if it is too short to tell. */
export function possibleHoldersOf(connection: Connection, text: string): number[] | undefined {
  const query = gramQuery(text);
  const sql = "SELECT rowid FROM file_grams WHERE file_grams MATCH ? UNION ALL SELECT id FROM files WHERE lacks_grams";
  return query === undefined ? undefined : connection.column(sql, query);
}

/** Matches every file that may hold the text, or nothing if it is too short to narrow by. */
export function gramQuery(text: string): string | undefined {
  const { trigrams, seams } = gramsOf(text);
  const grams = seams.length >= ENOUGH_SEAMS ? seams : [...seams, ...trigrams];
  return grams.length === 0 ? undefined : matchingAll(spelled(grams.slice(0, ENOUGH_GRAMS)).trim().split(" "));
}
