import type { Fault } from "./facts.js";

/** Parsers take quadratic time, or overflow their stacks, on far deeper brackets than any that people write. */
const MAX_BRACKET_DEPTH = 1000;
const [OPENING, CLOSING, OPENING_CURLY, CLOSING_CURLY] = [40, 41, 123, 125];
const LITERAL_OR_COMMENT =
  /"""[\s\S]*?"""|"(?:[^"\\\n]|\\.){0,9999}"|'(?:[^'\\\n]|\\.){0,9999}'|`[^`]*`|\/\*[\s\S]*?(?:\*\/|$)|(?:\/\/|#).*/g;

export const tooDeepAt = (line: number): Fault => ({ cause: "syntax", line, message: "nested too deeply to analyse" });

/** Set for a text that no parser is to be given. */
export function nestingFault(text: string): Fault | undefined {
  if (firstTooDeep(text) < 0) return undefined;
  const code = text.replace(LITERAL_OR_COMMENT, (part) => part.replace(/[^\n]+/g, ""));
  const at = firstTooDeep(code);
  return at < 0 ? undefined : tooDeepAt(code.slice(0, at).split("\n").length);
}

function firstTooDeep(text: string): number {
  for (let at = 0, depth = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    // A square bracket is 32 before its curly one.
    if (unit === OPENING || (unit | 32) === OPENING_CURLY) {
      if (++depth > MAX_BRACKET_DEPTH) return at;
    } else if (depth > 0 && (unit === CLOSING || (unit | 32) === CLOSING_CURLY)) depth--;
  }
  return -1;
}
