// What search knows of each node of a file: its weighted terms, and a short text for the model to embed.
import { hash } from "node:crypto";
import { getOrCreate, increment } from "./collections.js";
import type { SymbolFact } from "./facts.js";
import { topicOf } from "./paths.js";
import { TermBag } from "./term-bag.js";
import { nameTerms, termOf, termsOf } from "./terms.js";
import { wordsOf } from "./words.js";

export type DescribedSymbol = Pick<
  SymbolFact,
  "id" | "name" | "qualifiedName" | "kind" | "line" | "endLine" | "signature" | "doc"
>;

export interface Passage {
  /** The id of the symbol, or the path of the file. */
  readonly id: string;
  /** Each term's frequency, summed over the weighted fields; see `weightOf`. */
  readonly terms: ReadonlyMap<string, number>;
  /** Only the model needs this, and it takes longer than all the rest. */
  text(): string;
  /** A hash of all that `text` is made from. It is the key of the passage's vector. */
  readonly hash: number;
}

/** The lines that belong to a symbol and to none inside it. */
interface Body {
  readonly parts: string[];
  readonly bag: TermBag;
}

/** BM25 compares a field's length with these, and not with the project's averages, which every edit would change. */
const USUAL_TERMS = { doc: 25, body: 60, file: 900 };
const SATURATION = 1.5;
/** The model's time grows with the text, and its first words say most. */
const PASSAGE_WORDS = 36;
const DOC_WORDS = 24;
const COMMENT = /^\s*(\/[/*]|\*|#[ !]|--)/;
const SYNTAX: ReadonlySet<string> = new Set(
  termsOf(`return function class else true false null none undefined void new public private protected static export import
  async await string number boolean int type typeof err ok not try catch throw param readonly extends use impl crate
  unknown never interface struct`),
);

/** A term's BM25 weight before its rarity counts, between 0 and 1. */
export const weightOf = (frequency: number): number => frequency / (frequency + SATURATION);

export function passagesOf(path: string, lines: readonly string[], symbols: readonly DescribedSymbol[]): Passage[] {
  const topic = topicOf(path);
  const topicBag = new TermBag(topic);
  const bodies = bodiesOf(lines, symbols);
  const all = [...bodies.values()];
  const fileTerms = new TermCounts();
  const fileWords = all.reduce((sum, { bag }) => sum + bag.words, 0);
  for (const { bag } of all) fileTerms.addProse(bag, 1, USUAL_TERMS.file, fileWords);
  fileTerms.addName(nameTerms(topic), 8);
  fileTerms.addName(nameTerms(path.replace(/[^/]*$/, "")), 2);
  const passages = symbols.map((symbol) => {
    const { name, qualifiedName, signature, doc, kind } = symbol;
    const body = bodies.get(symbol);
    const named = nameTerms(name);
    const terms = new TermCounts();
    terms.addName(named, 4);
    terms.addName(nameTerms(qualifiedName.slice(0, -name.length)), 1);
    terms.addProse(topicBag, 0.5, USUAL_TERMS.doc);
    if (doc !== "") terms.addProse(new TermBag(doc), 1, USUAL_TERMS.doc);
    terms.addProse(body?.bag.words ? body.bag : new TermBag(signature), 1, USUAL_TERMS.body);
    if (kind !== "field" && kind !== "enum_member") fileTerms.addName(named, 0.7);
    const head = (): string => `${spoken(topic)}: ${spoken(qualifiedName)}. ${summaryOf(doc)}`;
    return passage(symbol.id, terms, [topic, qualifiedName, doc], head, body ? [body] : []);
  });
  const names = symbols.flatMap(({ name, qualifiedName }) => (name === qualifiedName ? name : [])).slice(0, 5);
  const place = path
    .split("/")
    .slice(-3)
    .join(" ")
    .replace(/\.\w+$/, "");
  const head = (): string => `${spoken(place)}: ${names.map(spoken).join(", ")}.`;
  return [passage(path, fileTerms, [place, ...names], head, all), ...passages];
}

function passage(
  id: string,
  terms: TermCounts,
  sourcesOfHead: readonly string[],
  headOf: () => string,
  bodies: readonly Body[],
): Passage {
  const text = (): string => {
    const head = headOf();
    const said = wordsOf(head);
    const words = wordsOf(bodies.flatMap(({ parts }) => parts).join("\n"));
    const gist = gistOf(words, new Set(said.map(termOf)), PASSAGE_WORDS - said.length);
    return `${head} ${gist.join(" ")}`.trim().slice(0, 400).toWellFormed();
  };
  const sources = [...sourcesOfHead, ...bodies.flatMap(({ bag }) => (bag.words > 0 ? bag.fingerprint : []))];
  return { id, terms: terms.counts, text, hash: Number.parseInt(hash("sha1", sources.join("\0")).slice(0, 13), 16) };
}

const spoken = (name: string): string => wordsOf(name).join(" ");

/** The prose that opens a doc comment, before its tags and examples. */
function summaryOf(doc: string): string {
  const [prose = ""] = doc.split(/^\s*(?:[@:]\w|```|#+ |>>>|(?:Args|Returns|Examples?):)/m, 1);
  return prose
    .replace(/https?:\S+|[`*[\]]/g, "")
    .split(/\s+/)
    .filter(Boolean)
    .slice(0, DOC_WORDS)
    .join(" ");
}

/** The words that a body uses most, in the order in which it first does. */
function gistOf(body: readonly string[], said: ReadonlySet<string>, room: number): string[] {
  const uses = new Map<string, { word: string; count: number }>();
  for (const word of body) {
    const term = termOf(word);
    if (word.length < 3 || term === "" || said.has(term) || SYNTAX.has(term)) continue;
    getOrCreate(uses, term, () => ({ word, count: 0 })).count++;
  }
  const all = [...uses.values()];
  const kept = new Set(all.toSorted((a, b) => b.count - a.count).slice(0, Math.max(0, room)));
  return all.filter((use) => kept.has(use)).map(({ word }) => word);
}

/** Gives each line to the innermost symbol around it, and a comment to the symbol below it. */
function bodiesOf(
  lines: readonly string[],
  symbols: readonly DescribedSymbol[],
): Map<DescribedSymbol | undefined, Body> {
  const owners = new Array<DescribedSymbol | undefined>(lines.length);
  const outermostFirst = symbols.toSorted(
    (a, b) => a.line - b.line || b.endLine - a.endLine || a.id.length - b.id.length,
  );
  for (const symbol of outermostFirst) {
    let start = symbol.line - 1;
    while (symbol.doc === "" && start > 0 && COMMENT.test(lines[start - 1] ?? "")) start--;
    owners.fill(symbol, start, symbol.endLine);
  }
  const bodies = new Map<DescribedSymbol | undefined, Body>();
  for (let start = 0, end = 1; start < lines.length; end++) {
    if (end < lines.length && owners[end] === owners[start]) continue;
    const body = getOrCreate(bodies, owners[start], () => ({ parts: [], bag: new TermBag() }));
    const part = lines.slice(start, end).join("\n");
    body.parts.push(part);
    body.bag.add(part);
    start = end;
  }
  return bodies;
}

/** Term frequencies over several fields, as BM25F adds them up. */
class TermCounts {
  readonly counts = new Map<string, number>();

  addName(terms: readonly string[], weight: number): void {
    for (const term of terms) increment(this.counts, term, weight);
  }

  addProse(bag: TermBag, weight: number, usualLength: number, length: number = bag.words): void {
    const share = weight / (0.4 + (0.6 * length) / usualLength);
    bag.counts.forEach((count, term) => {
      increment(this.counts, term, count * share);
    });
  }
}
