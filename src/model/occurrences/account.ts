import { unitsOf } from "../units.js";
import { KIND_RANK, OCCURRENCE_KINDS, type OccurrenceKind } from "./kinds.js";
import { hashOfUnits, hashOfWord, WORD, WordPacker } from "./packing.js";
import { findSentenceWords } from "./sentences.js";

/** A declaration, a use with a known target, a local or a keyword is `explained`. */
export type Marking = OccurrenceKind | "explained";

const CODES = { ...KIND_RANK, explained: OCCURRENCE_KINDS.length };
const NEWLINE = 10;
const HYPHEN = 45;
/** Below this length, a loop is quicker than the call of `fill`. */
const SHORT_RANGE = 48;
/** For each UTF-16 unit: 1 in a word, 2 outside, 0 not yet known. */
const wordUnits = new Uint8Array(2 ** 16);

function learnUnit(unit: number): number {
  // Half of a surrogate pair is mostly half of an emoji.
  wordUnits[unit] = String.fromCharCode(unit).search(WORD) === 0 ? 1 : 2;
  return wordUnits[unit] as number;
}

const isInWord = (unit: number): boolean => (wordUnits[unit] || learnUnit(unit)) === 1;

/** Whether a word is a part of one like `css-class`. */
function isHyphenated(units: Uint16Array, start: number, end: number): boolean {
  if (start >= 2 && units[start - 1] === HYPHEN && isInWord(units[start - 2] as number)) return true;
  return end + 1 < units.length && units[end] === HYPHEN && isInWord(units[end + 1] as number);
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
    if (end - start > SHORT_RANGE) marks.fill(code, start, end);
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
    const packer = new WordPacker();
    for (const account of other ? [this, other] : [this]) {
      account.markSentences("string", "string text");
      account.markSentences("config", "config text");
      account.scan(packer, this.explained);
    }
    for (const { word, line, code } of this.added) packer.add(hashOfWord(word), line, code);
    return packer.pack(!other && this.added.length === 0);
  }

  private scan(packer: WordPacker, explained: ReadonlySet<string>): void {
    const { marks, text } = this;
    const units = unitsOf(text);
    const { length } = units;
    const { explained: skipped } = CODES;
    for (let at = 0, line = 1; at < length; at++) {
      const unit = units[at] as number;
      if (unit === NEWLINE) line++;
      let code = marks[at] as number;
      // A word has the marking of its first unit.
      if (code === skipped || !isInWord(unit) || (at > 0 && isInWord(units[at - 1] as number))) continue;
      if (unit >= 48 && unit <= 57) continue;
      const start = at;
      while (at + 1 < length && isInWord(units[at + 1] as number)) at++;
      if ((code === CODES.string || code === CODES.config) && isHyphenated(units, start, at + 1))
        code = code === CODES.string ? CODES["string text"] : CODES["config text"];
      const hash = hashOfUnits(units, start, at + 1);
      const mayBeExplained = explained.size > 0 && (code === CODES.string || code === CODES.unread);
      if (!mayBeExplained || !explained.has(`${line} ${hash}`)) packer.add(hash, line, code);
    }
  }
}
