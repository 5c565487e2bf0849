import { clip } from "./words.js";

export const MAX_SIGNATURE = 240;
const MAX_DOC = 4000;

/** Puts the head of a declaration on one line. */
export function tidySignature(text: string): string {
  const line = text
    .replace(/\s+/g, " ")
    .replace(/([(<[]) /g, "$1")
    .replace(/, ?([)>\]])| ([)\]])/g, "$1$2")
    .replace(/ ?(=>|[{;,:=]) ?$/, "");
  return clip(line.trim(), MAX_SIGNATURE);
}

/** Takes the comment marks, and the indentation that its lines share, off a doc comment or docstring. */
export function cleanDoc(text: string): string {
  const bare = /^(\/[/*]|#)/.test(text)
    ? text.replace(/^\/\*[*!]* ?|\s*\*\/$|^[ \t]*(\*(?!\/)|\/\/[/!]?|#+) ?/gm, "")
    : text.replace(/^\w*("""|'''|"|')(.*)\1$/s, "$2");
  const [first = "", ...rest] = bare.split("\n");
  const indents = rest.filter((line) => line.trim()).map((line) => line.length - line.trimStart().length);
  const shared = bare === text || /^(\/[/*]|#)/.test(text) ? 0 : indents.reduce((a, b) => Math.min(a, b), 80);
  return clip([first, ...rest.map((line) => line.slice(shared))].join("\n").trim(), MAX_DOC);
}
