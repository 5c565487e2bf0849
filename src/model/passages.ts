// What search knows of each node of a file: its weighted terms, and a short text for the model to embed.
import { createHash } from "node:crypto";
import type { SymbolFact } from "./facts.js";
import { topicOf } from "./paths.js";
import { pairsOf, termOf, termsOf } from "./terms.js";
import { wordsOf } from "./words.js";

export type Described = Pick<
  SymbolFact,
  "id" | "name" | "qualifiedName" | "kind" | "line" | "endLine" | "signature" | "doc"
>;

export interface Passage {
  /** The id of the symbol, or the path of the file. */
  readonly id: string;
  /** Each term's BM25 weight before its rarity counts, between 0 and 1. */
  readonly terms: ReadonlyMap<string, number>;
  readonly text: string;
  /** Names the text in the cache of vectors. */
  readonly hash: number;
}

/** Lengths are set against fixed figures, not the project's averages, so that an edit rewrites one file's weights. */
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

export function passagesOf(path: string, lines: readonly string[], symbols: readonly Described[]): Passage[] {
  const topic = topicOf(path);
  const bodies = ownWords(lines, symbols);
  const fileTerms = new TermCounts();
  const allWords = [...bodies.values()].flat();
  fileTerms.addProse(allWords, 1, USUAL_TERMS.file);
  fileTerms.addName(topic, 8);
  fileTerms.addName(path.replace(/[^/]*$/, ""), 2);
  const passages = symbols.map((symbol) => {
    const { name, qualifiedName, signature, doc, kind } = symbol;
    const body = bodies.get(symbol) ?? [];
    const terms = new TermCounts();
    terms.addName(name, 4);
    terms.addName(qualifiedName.slice(0, -name.length), 1);
    terms.addProse(wordsOf(topic), 0.5, USUAL_TERMS.doc);
    terms.addProse(wordsOf(doc), 1, USUAL_TERMS.doc);
    terms.addProse(body.length > 0 ? body : wordsOf(signature), 1, USUAL_TERMS.body);
    if (kind !== "field" && kind !== "enum_member") fileTerms.addName(name, 0.7);
    const head = `${spoken(topic)}: ${spoken(qualifiedName)}. ${summaryOf(doc)}`;
    return passage(symbol.id, terms, head, body);
  });
  const names = symbols.filter(({ name, qualifiedName }) => name === qualifiedName).map(({ name }) => name);
  const head = `${spoken(
    path
      .split("/")
      .slice(-3)
      .join(" ")
      .replace(/\.\w+$/, ""),
  )}: ${names.slice(0, 5).map(spoken).join(", ")}.`;
  return [passage(path, fileTerms, head, allWords), ...passages];
}

function passage(id: string, terms: TermCounts, head: string, body: readonly string[]): Passage {
  const said = wordsOf(head);
  const gist = gistOf(body, new Set(said.map(termOf)), PASSAGE_WORDS - said.length);
  const text = `${head} ${gist.join(" ")}`.trim().slice(0, 400).toWellFormed();
  const hash = Number(createHash("sha1").update(text).digest().readBigUInt64BE() >> 12n);
  return { id, terms: terms.weights(), text, hash };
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
    const use = uses.get(term);
    if (use) use.count++;
    else uses.set(term, { word, count: 1 });
  }
  const all = [...uses.values()];
  const kept = new Set(all.toSorted((a, b) => b.count - a.count).slice(0, Math.max(0, room)));
  return all.filter((use) => kept.has(use)).map(({ word }) => word);
}

/** Gives each line to the innermost symbol around it, and a comment to the symbol below it. */
function ownWords(lines: readonly string[], symbols: readonly Described[]): Map<Described | undefined, string[]> {
  const owners = new Array<Described | undefined>(lines.length);
  const outermostFirst = symbols.toSorted(
    (a, b) => a.line - b.line || b.endLine - a.endLine || a.id.length - b.id.length,
  );
  for (const symbol of outermostFirst) {
    let start = symbol.line - 1;
    while (symbol.doc === "" && start > 0 && COMMENT.test(lines[start - 1] ?? "")) start--;
    owners.fill(symbol, start, symbol.endLine);
  }
  const words = new Map<Described | undefined, string[]>();
  lines.forEach((line, at) => {
    const own = words.get(owners[at]) ?? [];
    words.set(owners[at], own);
    for (const word of wordsOf(line)) own.push(word);
  });
  return words;
}

/** Term frequencies over several fields, as BM25F adds them up. */
class TermCounts {
  private readonly counts = new Map<string, number>();

  addName(name: string, weight: number): void {
    for (const term of [...termsOf(name), ...pairsOf(name)]) this.add(term, weight);
  }

  addProse(words: readonly string[], weight: number, usualLength: number): void {
    const share = weight / (0.4 + (0.6 * words.length) / usualLength);
    for (const word of words) this.add(termOf(word), share);
  }

  weights(): Map<string, number> {
    this.counts.delete("");
    return new Map([...this.counts].map(([term, count]) => [term, count / (count + SATURATION)]));
  }

  private add(term: string, count: number): void {
    this.counts.set(term, (this.counts.get(term) ?? 0) + count);
  }
}
