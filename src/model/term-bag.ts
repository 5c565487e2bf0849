// Counts the terms of code in one pass. Code repeats its identifiers, so each is split and stemmed once, and after
// that known by its hash alone, with no string made for it.
import { getOrCreate } from "./collections.js";
import { keyOfTerm, stemOf } from "./terms.js";
import { unitsOf } from "./units.js";
import { wordsOf } from "./words.js";

/** One object for each term, so that counting needs no look-up. Both numbers are 0 between counts. */
export class Term {
  count = 0;
  frequency = 0;

  constructor(readonly key: number) {}
}

/** How often each term occurs in some text. */
export interface TermBag {
  readonly terms: readonly Term[];
  readonly counts: readonly number[];
  /** The number of words, including stop words, which have no term. */
  readonly words: number;
  /** A hash of the identifiers in their order. Spaces and punctuation do not change it. */
  readonly fingerprint: string;
}

interface Identifier {
  /** A second hash, which tells it from another with the same first one. */
  readonly check: number;
  readonly words: number;
  readonly terms: readonly Term[];
}

const IN_IDENTIFIER = /[\p{L}\p{N}\p{M}_]/u;
const INSIDE = 1;
const OUTSIDE = 2;
/** For each UTF-16 unit, whether it is part of an identifier; 0 until it is first met, and always for a surrogate. */
const classes = new Uint8Array(2 ** 16);

/** Both halves of a surrogate pair have the class of the pair. */
function learnClass(units: Uint16Array, at: number): number {
  const unit = units[at] as number;
  const isSurrogate = (unit & 0xf800) === 0xd800;
  const start = isSurrogate && unit >= 0xdc00 ? at - 1 : at;
  const character = String.fromCharCode(...(isSurrogate ? units.subarray(start, start + 2) : [unit]));
  const learned = IN_IDENTIFIER.test(character) && (!isSurrogate || [...character].length === 1) ? INSIDE : OUTSIDE;
  if (!isSurrogate) classes[unit] = learned;
  return learned;
}

/** For each identifier that was found: its start, its end, its hash and its check. */
let found = new Int32Array(2 ** 16);

/** Adds the identifiers in a range to `found`, from an offset in it, and gives the offset after them. */
function findIdentifiers(units: Uint16Array, from: number, to: number, offset: number): number {
  const list = found;
  let next = offset;
  for (let at = from; at < to; at++) {
    const start = at;
    let hash = 0;
    let check = 0;
    for (; at < to; at++) {
      const unit = units[at] as number;
      if ((classes[unit] || learnClass(units, at)) === OUTSIDE) break;
      hash = Math.imul(hash ^ unit, 0x01000193);
      check = (Math.imul(check, 0x2f0b4c47) + unit) | 0;
    }
    if (at === start) continue;
    list[next++] = start;
    list[next++] = at;
    list[next++] = hash;
    list[next++] = check;
  }
  return next;
}

/** Remembers all that it meets. The terms of two vocabularies must not be counted together. */
export class Vocabulary {
  private readonly identifiers = new Map<number, Identifier>();
  private readonly names = new Map<string, readonly Term[]>();
  private readonly byWord = new Map<string, Term | undefined>();
  private readonly byKey = new Map<number, Term>();

  get size(): number {
    return this.identifiers.size + this.names.size + this.byWord.size;
  }

  /** The terms of a name's words, and of each two neighbours joined; see `pairsOf`. */
  termsOfName(name: string): readonly Term[] {
    return getOrCreate(this.names, name, () => {
      const words = wordsOf(name);
      return this.termsOf(words.concat(words.slice(1).map((word, at) => `${words[at]}${word}`)));
    });
  }

  bagOf(text: string): TermBag {
    return this.bagsOf(text, [[0, text.length]])[0] as TermBag;
  }

  /** A bag for each list of ranges, which has the start and the end of each. */
  bagsOf(text: string, lists: readonly (readonly number[])[]): TermBag[] {
    const units = unitsOf(text);
    // An identifier and the sign after it take two units at least.
    if (found.length < 2 * text.length + 4) found = new Int32Array(2 * text.length + 4);
    return lists.map((ranges) => {
      let length = 0;
      for (let at = 0; at < ranges.length; at += 2)
        length = findIdentifiers(units, ranges[at] as number, ranges[at + 1] as number, length);
      return this.count(text, found, length);
    });
  }

  private count(text: string, list: Int32Array, length: number): TermBag {
    const terms: Term[] = [];
    let words = 0;
    let high = 0;
    let low = 0;
    for (let at = 0; at < length; at += 4) {
      const hash = list[at + 2] as number;
      const check = list[at + 3] as number;
      let identifier = this.identifiers.get(hash);
      if (identifier === undefined || identifier.check !== check)
        identifier = this.learn(text, list[at] as number, list[at + 1] as number, hash, check);
      words += identifier.words;
      low = Math.imul(low ^ hash, 0x9e3779b1) ^ (high >>> 13);
      high = Math.imul(high + hash, 0x85ebca6b) ^ (low >>> 15);
      for (let each = 0; each < identifier.terms.length; each++) {
        const term = identifier.terms[each] as Term;
        if (term.count++ === 0) terms.push(term);
      }
    }
    return { terms, counts: terms.map(takeCount), words, fingerprint: `${high} ${low}` };
  }

  private learn(text: string, start: number, end: number, hash: number, check: number): Identifier {
    const words = wordsOf(text.slice(start, end));
    const identifier = { check, words: words.length, terms: this.termsOf(words) };
    this.identifiers.set(hash, identifier);
    return identifier;
  }

  private termsOf(words: readonly string[]): Term[] {
    const terms: Term[] = [];
    for (const word of words) {
      const term = getOrCreate(this.byWord, word, () => this.termWith(stemOf(word)));
      if (term) terms.push(term);
    }
    return terms;
  }

  private termWith(stem: string): Term | undefined {
    const key = keyOfTerm(stem);
    return stem === "" ? undefined : getOrCreate(this.byKey, key, () => new Term(key));
  }
}

function takeCount(term: Term): number {
  const { count } = term;
  term.count = 0;
  return count;
}

/** Terms by their keys, each with its frequency. */
export interface TermFrequencies {
  readonly keys: readonly number[];
  readonly frequencies: readonly number[];
}

/** Term frequencies over several fields, as BM25F adds them up. Only one sum may be open at a time. */
export class TermSum {
  private readonly terms: Term[] = [];

  addName(terms: readonly Term[], weight: number): void {
    for (let at = 0; at < terms.length; at++) this.add(terms[at] as Term, weight);
  }

  addProse({ terms, counts, words }: TermBag, weight: number, usualLength: number, length: number = words): void {
    const share = weight / (0.4 + (0.6 * length) / usualLength);
    for (let at = 0; at < terms.length; at++) this.add(terms[at] as Term, (counts[at] as number) * share);
  }

  close(): TermFrequencies {
    const [keys, frequencies]: [number[], number[]] = [[], []];
    for (const term of this.terms) {
      keys.push(term.key);
      frequencies.push(term.frequency);
      term.frequency = 0;
    }
    return { keys, frequencies };
  }

  private add(term: Term, amount: number): void {
    if (term.frequency === 0) this.terms.push(term);
    term.frequency += amount;
  }
}
