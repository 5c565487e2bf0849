// A repository's names in a comment: shown as they are, with no markup, link or @mention.
import { inline } from "../git-tool.js";

const PLAIN_WORD = /^\(?[\p{L}\p{N}']+[).,;:]*$|^→$/u;

/** A code span, fenced by more backticks than the text has in a row. */
export function code(text: string): string {
  const shown = inline(text, 200).replaceAll("\t", " ");
  const fence = "`".repeat(Math.max(0, ...(shown.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  const padding = /^[` ]|[` ]$/.test(shown) ? " " : "";
  return fence + padding + shown + padding + fence;
}

/** A sentence that may hold names. A backslash would not stop `@name` or `#12`, so all but plain words become code. */
export function prose(sentence: string): string {
  return inline(sentence, 1000)
    .split(/\s+/)
    .map((word) => {
      const [, name = "", end = ""] = word.match(/^(.+?)([.,;:]?)$/) ?? [];
      return word === "" || PLAIN_WORD.test(word) ? word : code(name) + end;
    })
    .join(" ");
}
