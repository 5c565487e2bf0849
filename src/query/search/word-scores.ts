import { highest } from "../../model/selection.js";
import { pairsOf, termOf, termsOf } from "../../model/terms.js";
import { wordsOf } from "../../model/words.js";
import type { TermIndex, Unit } from "../../store/text/term-index.js";

const MAX_TERMS = 24;
/** Two words found together count for this much on top of what each does alone. */
const PAIR_WEIGHT = 0.4;
/** Words that questions are phrased with, as in "how is retrying implemented". Code may still mean them. */
const PHRASING: ReadonlySet<string> = new Set(
  termsOf(`implementation implemented handling support management work logic system mechanism internals used function
  code through between across before after during via within without like`),
);
const PHRASING_WEIGHT = 0.5;
/** A shorter term turns up inside other words by chance, as `art` does in `start`. */
const SHORTEST_PART = 4;

/** The BM25 score of every node for one query, by its ref, as a share of what a perfect match would get. */
export class WordScores {
  private readonly scores: Readonly<Record<Unit, Float32Array>>;
  /** The ref whose score stands first. */
  private readonly lowest: number;
  /** Each of the query's terms, with its share of their rarity. */
  private readonly shares = new Map<string, number>();
  /** For each term of the query or pair of its words, the terms that a name with it holds. */
  private readonly parts = new Map<string, readonly string[]>();

  constructor(index: TermIndex, query: string) {
    const [lowest, last] = index.range();
    const size = last - lowest;
    this.lowest = lowest;
    const terms = [...new Set(termsOf(query))].slice(0, MAX_TERMS);
    const pairs = [...new Set(pairsOf(query))].filter((pair) => !terms.includes(pair)).slice(0, MAX_TERMS);
    const lists = [...terms, ...pairs].map((term, at) => {
      const postings = index.postings(term);
      // Rarity is counted in symbols for files too: a library has too few files to tell a rare word from a common one.
      const holders = postings.reduce((sum, { unit, refs }) => sum + (unit === "symbol" ? refs.length : 0), 0);
      // A word that the project never uses is no rarer than one that it uses a few times.
      const rarity = Math.log(1 + (size + 1) / (Math.max(holders, 2) + 0.5));
      const importance = at >= terms.length ? PAIR_WEIGHT : PHRASING.has(term) ? PHRASING_WEIGHT : 1;
      return { term, postings, worth: rarity * importance };
    });
    const single = lists.slice(0, terms.length);
    const perfect = single.reduce((sum, { worth }) => sum + worth, 0) || 1;
    this.scores = { symbol: new Float32Array(size + 1), file: new Float32Array(size + 1) };
    for (const { postings, worth } of lists) {
      for (const { unit, weight, refs } of postings) {
        const [scores, gain] = [this.scores[unit], (weight * worth) / perfect];
        for (const ref of refs) scores[ref - lowest] = (scores[ref - lowest] as number) + gain;
      }
    }
    for (const { term, worth } of single) {
      this.shares.set(term, worth / perfect);
      this.parts.set(term, [term]);
    }
    const words = query.split(/\s+/);
    words.slice(1).forEach((word, at) => {
      const two = `${words[at]} ${word}`;
      const [pair, ...more] = pairsOf(two);
      if (pair && more.length === 0 && !this.parts.has(pair)) this.parts.set(pair, termsOf(two));
    });
  }

  of(unit: Unit, ref: number): number {
    return this.scores[unit][ref - this.lowest] ?? 0;
  }

  best(unit: Unit, count: number): number[] {
    return highest(this.scores[unit], count, 0).map((at) => at + this.lowest);
  }

  /** How much of the query a name holds. */
  shareIn(name: string): number {
    const held = new Set([...termsOf(name), ...this.joinedIn(name)].flatMap((term) => this.parts.get(term) ?? []));
    return [...held].reduce((sum, term) => sum + (this.shares.get(term) ?? 0), 0);
  }

  /** How much of a name the query holds: all of `HandlerStack` for "the stack of handlers", half for "the stack". */
  coverageOf(name: string): number {
    const words = wordsOf(name).filter(termOf);
    const covered = words.reduce((sum, word) => sum + this.coverageOfWord(word), 2 * this.joinedIn(name).length);
    return Math.min(1, covered / (words.length || 1));
  }

  /** The query's words that a name writes as two, such as `websocket` in `WebSocket`. */
  private joinedIn(name: string): string[] {
    return pairsOf(name).filter((pair) => this.shares.has(pair));
  }

  /** File names run words together, or name the doer: "build a node" covers most of `nodebuilder`. */
  private coverageOfWord(word: string): number {
    const own = termOf(word);
    if (this.parts.has(own)) return 1;
    const letters = new Float32Array(word.length);
    for (const term of this.shares.keys()) {
      const at = term.length >= SHORTEST_PART ? word.indexOf(term) : -1;
      if (at >= 0) letters.fill(1, at, at + term.length);
      else if (own.length >= SHORTEST_PART && term.startsWith(own)) letters.fill(own.length / term.length);
    }
    const coverage = letters.reduce((sum, letter) => sum + letter, 0) / word.length;
    return coverage >= 0.5 ? coverage : 0;
  }
}
