import { KIND_RANK, OCCURRENCE_KINDS, type OccurrenceKind } from "./kinds.js";
import { entryOf, hashOfWord, pack, WORD } from "./packing.js";
import { findSentenceWords } from "./sentences.js";

/** A declaration, a use with a known target, a local or a keyword is `explained`. */
export type Marking = OccurrenceKind | "explained";

const CODES = { ...KIND_RANK, explained: OCCURRENCE_KINDS.length };
const SHORT = 48;
const [NEWLINE, HYPHEN] = [10, 45];
/** For each UTF-16 unit: 1 in a word, 2 outside, 0 not yet known. */
const wordUnits = new Uint8Array(2 ** 16);

function isInWord(unit: number): boolean {
  return (wordUnits[unit] || classify(unit)) === 1;
}

function classify(unit: number): number {
  // Half of a surrogate pair is mostly half of an emoji.
  wordUnits[unit] = String.fromCharCode(unit).search(WORD) === 0 ? 1 : 2;
  return wordUnits[unit];
}

/**
 * The account of one file's words. All of its text starts with one marking, and whoever reads the file marks what it
 * knows. What is not explained in the end is stored, and becomes a mention of any symbol of that name.
 */
export class Account {
  private readonly marks: Uint8Array;
  private readonly added: { readonly word: string; readonly line: number; readonly code: number }[] = [];
  private readonly explained = new Set<string>();

  constructor(
    readonly text: string,
    marking: Marking,
  ) {
    this.marks = new Uint8Array(text.length).fill(CODES[marking]);
  }

  mark(start: number, end: number, marking: Marking): void {
    const { marks } = this;
    const code = CODES[marking];
    // `fill` is a call into the runtime, which costs more than a word's few stores.
    if (end - start > SHORT || start < 0) marks.fill(code, start, end);
    else for (let at = start; at < end; at++) marks[at] = code;
  }

  /** Marks what a pattern matches, or its first group if it is made with the `d` flag. */
  markAll(pattern: RegExp, marking: Marking): void {
    for (const match of this.text.matchAll(pattern)) {
      const group = match.indices?.[1];
      if (group) this.mark(group[0], group[1], marking);
      else this.mark(match.index, match.index + match[0].length, marking);
    }
  }

  isMarked(offset: number, marking: Marking): boolean {
    return this.marks[offset] === CODES[marking];
  }

  /** Gives the sentences in text of one kind another marking: "Could not save" holds no use of `save`. */
  markSentences(from: OccurrenceKind, to: Marking): void {
    const { marks, text } = this;
    const code = CODES[from];
    for (let start = marks.indexOf(code), end = 0; start >= 0; start = marks.indexOf(code, end + 1)) {
      for (end = start; marks[end] === code && text.charCodeAt(end) !== NEWLINE; ) end++;
      const line = text.slice(start, end);
      if (line.trim().includes(" "))
        findSentenceWords(line, from === "string", (first, last) => this.mark(start + first, start + last, to));
    }
  }

  /** For a name whose place is only known by its line. */
  add(name: string, line: number, kind: OccurrenceKind): void {
    for (const word of name.match(WORD) ?? []) this.added.push({ word, line, code: CODES[kind] });
  }

  /** Says that a name in a string or a template was resolved, as in `cart["total"]`. */
  explain(name: string, line: number): void {
    for (const word of name.match(WORD) ?? []) this.explained.add(`${line} ${hashOfWord(word)}`);
  }

  /** Takes in another text that has the same lines, as a component's template has beside its script. */
  pack(other?: Account): Uint8Array {
    const entries = new Map<number, number[]>();
    const note = (hash: number, line: number, code: number): void => {
      const entry = entryOf(line, code);
      const known = entries.get(hash);
      if (!known) entries.set(hash, [entry]);
      else if (known.at(-1) !== entry) known.push(entry);
    };
    for (const account of other ? [this, other] : [this]) {
      account.markSentences("string", "string text");
      account.markSentences("config", "config text");
      account.scan((hash, line, code) => {
        const isText = code === CODES.string || code === CODES.unread;
        if (!isText || this.explained.size === 0 || !this.explained.has(`${line} ${hash}`)) note(hash, line, code);
      });
    }
    for (const { word, line, code } of this.added) note(hashOfWord(word), line, code);
    if (other || this.added.length > 0) for (const list of entries.values()) list.sort((a, b) => a - b);
    return pack(entries);
  }

  private scan(found: (hash: number, line: number, code: number) => void): void {
    const { text, marks } = this;
    const isWordAt = (at: number): boolean => at >= 0 && at < text.length && isInWord(text.charCodeAt(at));
    for (let at = 0, line = 1; at < text.length; ) {
      const unit = text.charCodeAt(at);
      if (!isInWord(unit)) {
        if (unit === NEWLINE) line++;
        at++;
        continue;
      }
      const start = at;
      do at++;
      while (at < text.length && isInWord(text.charCodeAt(at)));
      let code = marks[start] as number;
      if (code === CODES.explained || (unit >= 48 && unit <= 57)) continue;
      if (code === CODES.string || code === CODES.config) {
        const isHyphenated =
          (text.charCodeAt(start - 1) === HYPHEN && isWordAt(start - 2)) ||
          (text.charCodeAt(at) === HYPHEN && isWordAt(at + 1));
        if (isHyphenated) code = code === CODES.string ? CODES["string text"] : CODES["config text"];
      }
      found(hashOfWord(text, start, at), line, code);
    }
  }
}
