// The grammar takes `#if` only around whole statements. Which ones are not is read off the text, since trying costs a parse.
import { blank } from "../../syntax/source-text.js";

/** A directive, a comment, a literal, or a piece of code. */
const PIECE =
  /^[ \t]*#[ \t]*(\w*)(?:.*\\\n)*.*|\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\w+|\S/gm;
const ENDS_STATEMENT = /^[;{}:]?$/;

interface Conditional {
  readonly directives: { readonly start: number; readonly end: number }[];
  /** How many brackets were open at its start. */
  readonly depth: number;
  /** The depth at the end of its first branch. */
  depthAfter?: number;
  isWhole: boolean;
  /** Whether its branches can stand one after the other, as items of a list can. */
  canJoin: boolean;
}

/** Blanks the directives of each such `#if`, and its later branches if those cannot follow the first. */
export function withWholeConditionals(text: string): string {
  const open: Conditional[] = [];
  const spans: Conditional["directives"] = [];
  let [depth, last] = [0, ""];
  for (const { 0: piece, 1: word, index: start } of /#\s*if/.test(text) ? text.matchAll(PIECE) : []) {
    const inner = open.at(-1);
    if (word === undefined) {
      if (/^\/[/*]/.test(piece)) continue;
      if (inner && last === "" && piece === "else") inner.isWhole = false;
      depth += Number(piece === "{" || piece === "(") - Number(piece === "}" || piece === ")");
      last = piece;
      continue;
    }
    // A comment that starts on the directive's line may go on below it.
    const directive = { start, end: start + piece.replace(/\/\*(?!.*\*\/).*/, "").length };
    if (word.startsWith("if")) {
      open.push({ directives: [directive], depth, isWhole: ENDS_STATEMENT.test(last), canJoin: true });
      last = "";
    } else if (inner && /^(el|endif)/.test(word)) {
      inner.directives.push(directive);
      inner.depthAfter ??= depth;
      inner.isWhole &&= depth === inner.depth && ENDS_STATEMENT.test(last);
      inner.canJoin &&= depth === inner.depth && /^[;},]?$/.test(last);
      depth = word === "endif" ? inner.depthAfter : inner.depth;
      if (word !== "endif") last = "";
      else if (!open.pop()?.isWhole) {
        const [first = directive, second = directive] = inner.directives;
        spans.push(...(inner.canJoin ? inner.directives : [first, { start: second.start, end: directive.end }]));
      }
    }
  }
  let result = "";
  for (const { start, end } of spans.sort((a, b) => a.start - b.start))
    if (start >= result.length) result += text.slice(result.length, start) + blank(text.slice(start, end));
  return result + text.slice(result.length);
}
