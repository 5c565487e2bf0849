import { pairsOf, termsOf } from "../../model/terms.js";
import type { TermIndex, Unit } from "../../store/text/term-index.js";

const MAX_TERMS = 24;
/** Two words found together count for this much on top of what each does alone. */
const PAIR_WEIGHT = 0.4;

/** The BM25 score of every node for one query, by its ref, as a share of what a perfect match would get. */
export class WordScores {
  readonly scores: Readonly<Record<Unit, Float32Array>>;
  /** Each of the query's terms, with its share of their rarity. */
  private readonly shares = new Map<string, number>();
  /** For each term of the query or pair of its words, the terms that a name with it holds. */
  private readonly parts = new Map<string, readonly string[]>();

  constructor(index: TermIndex, query: string) {
    const size = index.size();
    const terms = [...new Set(termsOf(query))].slice(0, MAX_TERMS);
    const pairs = [...new Set(pairsOf(query))].filter((pair) => !terms.includes(pair)).slice(0, MAX_TERMS);
    const lists = [...terms, ...pairs].map((term, at) => {
      const postings = index.postings(term);
      const rarityIn = (unit: Unit): number => {
        const holders = postings.reduce((sum, list) => sum + (list.unit === unit ? list.refs.length : 0), 0);
        // A word that the project never uses is no rarer than one that it uses a few times.
        const rarity = Math.log(1 + (size[unit] + 1) / (Math.max(holders, 2) + 0.5));
        return rarity * (at < terms.length ? 1 : PAIR_WEIGHT);
      };
      return { term, postings, rarity: { symbol: rarityIn("symbol"), file: rarityIn("file") } };
    });
    const single = lists.slice(0, terms.length);
    const whole = (unit: Unit): number => single.reduce((sum, { rarity }) => sum + rarity[unit], 0) || 1;
    const perfect = { symbol: whole("symbol"), file: whole("file") };
    this.scores = { symbol: new Float32Array(size.symbol + 1), file: new Float32Array(size.symbol + 1) };
    for (const { postings, rarity } of lists) {
      for (const { unit, weight, refs } of postings) {
        const [scores, gain] = [this.scores[unit], (weight * rarity[unit]) / perfect[unit]];
        for (const ref of refs) scores[ref] = (scores[ref] as number) + gain;
      }
    }
    for (const { term, rarity } of single) {
      this.shares.set(term, rarity.symbol / perfect.symbol);
      this.parts.set(term, [term]);
    }
    const words = query.split(/\s+/);
    words.slice(1).forEach((word, at) => {
      const two = `${words[at]} ${word}`;
      const [pair, ...more] = pairsOf(two);
      if (pair && more.length === 0 && !this.parts.has(pair)) this.parts.set(pair, termsOf(two));
    });
  }

  /** How much of the query a name holds, and how much of the name the query does. */
  overlap(name: string): { readonly ofQuery: number; readonly ofName: number } {
    const own = termsOf(name);
    const joined = pairsOf(name).filter((pair) => this.shares.has(pair));
    const held = new Set([...own, ...joined].flatMap((term) => this.parts.get(term) ?? []));
    const matched = own.filter((term) => this.parts.has(term)).length + 2 * joined.length;
    return {
      ofQuery: [...held].reduce((sum, term) => sum + (this.shares.get(term) ?? 0), 0),
      ofName: Math.min(1, matched / (own.length || 1)),
    };
  }
}
