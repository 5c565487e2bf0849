import { increment, memoized } from "./collections.js";
import { termOf } from "./terms.js";
import { wordsOf } from "./words.js";

/** Code repeats its identifiers, so each is split and stemmed once. */
interface Identifier {
  readonly words: number;
  readonly terms: readonly string[];
  readonly hash: number;
}

const IDENTIFIER = /[\p{L}\p{N}\p{M}_]+/gu;
const MAX_REMEMBERED = 100_000;

const identifierOf = memoized((text: string): Identifier => {
  const words = wordsOf(text);
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return { words: words.length, terms: words.map(termOf).filter(Boolean), hash };
}, MAX_REMEMBERED);

/** How often each term occurs in some text. */
export class TermBag {
  readonly counts = new Map<string, number>();
  /** The number of words, including stop words, which have no term. */
  words = 0;
  private high = 0;
  private low = 0;

  constructor(text = "") {
    this.add(text);
  }

  /** A hash of the identifiers in their order. Spaces and punctuation do not change it. */
  get fingerprint(): string {
    return `${this.high} ${this.low}`;
  }

  add(text: string): void {
    const { counts } = this;
    for (const found of text.match(IDENTIFIER) ?? []) {
      const { words, terms, hash } = identifierOf(found);
      this.words += words;
      this.low = Math.imul(this.low ^ hash, 0x9e3779b1) ^ (this.high >>> 13);
      this.high = Math.imul(this.high + hash, 0x85ebca6b) ^ (this.low >>> 15);
      for (const term of terms) increment(counts, term);
    }
  }
}
