// What search knows of each node of a file: its weighted terms, and a short text for the model to embed.
import { hash } from "node:crypto";
import { getOrCreate } from "./collections.js";
import type { SymbolFact } from "./facts.js";
import { topicOf } from "./paths.js";
import { type TermBag, type TermFrequencies, TermSum, Vocabulary } from "./term-bag.js";
import { termOf, termsOf } from "./terms.js";
import { wordsOf } from "./words.js";

export type DescribedSymbol = Pick<
  SymbolFact,
  "id" | "name" | "qualifiedName" | "kind" | "line" | "endLine" | "signature" | "doc"
>;

export interface Passage {
  /** Each term's frequency, summed over the weighted fields. */
  readonly terms: TermFrequencies;
  /** Only the model needs this, and it takes longer than all the rest. */
  text(): string;
  /** A hash of all that `text` is made from. It is the key of the passage's vector. */
  readonly hash: number;
}

/** The lines that belong to a symbol and to none inside it. */
interface Body {
  /** The start and the end of each run of them. */
  readonly ranges: readonly number[];
  readonly bag: TermBag;
}

/** BM25 compares a field's length with these, and not with the project's averages, which every edit would change. */
const USUAL_TERMS = { doc: 25, body: 60, file: 900 };
/** The model's time grows with the text, and its first words say most. */
const PASSAGE_WORDS = 36;
const DOC_WORDS = 24;
const COMMENT = /[^\S\n]*(\/[/*]|\*|#[ !]|--)/y;
const MAX_REMEMBERED = 200_000;
const SYNTAX: ReadonlySet<string> = new Set(
  termsOf(`return function class else true false null none undefined void new public private protected static export import
  async await string number boolean int type typeof err ok not try catch throw param readonly extends use impl crate
  unknown never interface struct`),
);

let vocabulary = new Vocabulary();

/** The file's own passage, and then one for each symbol. */
export function passagesOf(path: string, text: string, symbols: readonly DescribedSymbol[]): Passage[] {
  if (vocabulary.size > MAX_REMEMBERED) vocabulary = new Vocabulary();
  const topic = topicOf(path);
  const topicBag = vocabulary.bagOf(topic);
  const bodies = bodiesOf(text, symbols);
  const passages = symbols.map((symbol) => {
    const { name, qualifiedName, signature, doc } = symbol;
    const body = bodies.get(symbol);
    const terms = new TermSum();
    terms.addName(vocabulary.termsOfName(name), 4);
    terms.addName(vocabulary.termsOfName(qualifiedName.slice(0, -name.length)), 1);
    terms.addProse(topicBag, 0.5, USUAL_TERMS.doc);
    if (doc !== "") terms.addProse(vocabulary.bagOf(doc), 1, USUAL_TERMS.doc);
    terms.addProse(body?.bag.words ? body.bag : vocabulary.bagOf(signature), 1, USUAL_TERMS.body);
    const head = (): string => `${spoken(topic)}: ${spoken(qualifiedName)}. ${summaryOf(doc)}`;
    return passage(terms.close(), [topic, qualifiedName, doc], head, text, body ? [body] : []);
  });
  return [passageOfFile(path, text, symbols, [...bodies.values()]), ...passages];
}

function passageOfFile(
  path: string,
  text: string,
  symbols: readonly DescribedSymbol[],
  bodies: readonly Body[],
): Passage {
  const terms = new TermSum();
  const words = bodies.reduce((sum, { bag }) => sum + bag.words, 0);
  for (const { bag } of bodies) terms.addProse(bag, 1, USUAL_TERMS.file, words);
  terms.addName(vocabulary.termsOfName(topicOf(path)), 8);
  terms.addName(vocabulary.termsOfName(path.slice(0, path.lastIndexOf("/") + 1)), 2);
  for (const { name, kind } of symbols)
    if (kind !== "field" && kind !== "enum_member") terms.addName(vocabulary.termsOfName(name), 0.7);
  const names = symbols
    .filter(({ name, qualifiedName }) => name === qualifiedName)
    .slice(0, 5)
    .map(({ name }) => name);
  const place = path
    .split("/")
    .slice(-3)
    .join(" ")
    .replace(/\.\w+$/, "");
  const head = (): string => `${spoken(place)}: ${names.map(spoken).join(", ")}.`;
  return passage(terms.close(), [place, ...names], head, text, bodies);
}

function passage(
  terms: TermFrequencies,
  sourcesOfHead: readonly string[],
  headOf: () => string,
  fileText: string,
  bodies: readonly Body[],
): Passage {
  const text = (): string => {
    const head = headOf();
    const said = wordsOf(head);
    const words = bodies.flatMap(({ ranges }) =>
      ranges.flatMap((start, at) => (at % 2 === 0 ? wordsOf(fileText.slice(start, ranges[at + 1])) : [])),
    );
    const gist = gistOf(words, new Set(said.map(termOf)), PASSAGE_WORDS - said.length);
    return `${head} ${gist.join(" ")}`.trim().slice(0, 400).toWellFormed();
  };
  let sources = sourcesOfHead.join("\0");
  for (const { bag } of bodies) if (bag.words > 0) sources += `\0${bag.fingerprint}`;
  return { terms, text, hash: Number.parseInt(hash("sha1", sources).slice(0, 13), 16) };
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
function bodiesOf(text: string, symbols: readonly DescribedSymbol[]): Map<DescribedSymbol | undefined, Body> {
  const starts: number[] = [];
  for (let at = 0; at < text.length; at = text.indexOf("\n", at) + 1 || text.length) starts.push(at);
  const isComment = (line: number): boolean => {
    COMMENT.lastIndex = starts[line] ?? text.length;
    return COMMENT.test(text);
  };
  const owners = new Array<DescribedSymbol | undefined>(starts.length);
  const outermostFirst = symbols.toSorted(
    (a, b) => a.line - b.line || b.endLine - a.endLine || a.id.length - b.id.length,
  );
  for (const symbol of outermostFirst) {
    let start = symbol.line - 1;
    while (symbol.doc === "" && start > 0 && isComment(start - 1)) start--;
    owners.fill(symbol, start, symbol.endLine);
  }
  const owned = new Map<DescribedSymbol | undefined, number[]>();
  for (let start = 0, end = 1; start < starts.length; end++) {
    if (end < starts.length && owners[end] === owners[start]) continue;
    getOrCreate(owned, owners[start], () => []).push(starts[start] as number, starts[end] ?? text.length);
    start = end;
  }
  const bags = vocabulary.bagsOf(text, [...owned.values()]);
  return new Map([...owned].map(([owner, ranges], at) => [owner, { ranges, bag: bags[at] as TermBag }]));
}
