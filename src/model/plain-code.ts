// What can be told of code in a language that nothing here parses, by the customs that most languages share.

const COMMENT = String.raw`\/\/.*|\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))|(?<!\S)(?:#|--) .*`;
const STRING = String.raw`("""|''')[\s\S]*?\1|"(?:\\.|[^"\\\n])*"|(?<!\w)'(?:\\.|[^'\\\n])*'`;
const COMMENT_OR_STRING = new RegExp(`${COMMENT}|${STRING}`, "g");
const GOES_ON = /\s*(?:extends\b|with\b|implements\b|derives\b|[:,])/y;

export interface TextSpan {
  readonly start: number;
  readonly end: number;
  readonly isComment: boolean;
}

export const commentsAndStringsIn = (text: string): TextSpan[] =>
  Array.from(text.matchAll(COMMENT_OR_STRING), ({ 0: found, index }) => ({
    start: index,
    end: index + found.length,
    isComment: !/^["']/.test(found),
  }));

/** The text with spaces in place of its comments, and quotes in place of its strings. */
export const codeOnly = (text: string): string =>
  text.replace(COMMENT_OR_STRING, (found) =>
    found.replace(/./g, /^["']/.test(found) ? '"' : " ").replace(/\n"/g, "\n "),
  );

/** The offsets of the words in the head of a type that stand outside its brackets, as `Base` in `Van(size: Int) : Base {`. */
export function wordsInHead(code: string, afterName: number): Set<number> {
  const found = new Set<number>();
  for (let at = afterName, depth = 0; at < code.length && depth >= 0; at++) {
    const character = code[at] as string;
    if ("([".includes(character) || (character === "<" && /\w/.test(code[at - 1] ?? ""))) depth++;
    else if (")]".includes(character) || (character === ">" && depth > 0 && !"=-".includes(code[at - 1] ?? "")))
      depth--;
    else if (depth > 0) continue;
    else if ("{=;".includes(character)) break;
    else if (character === "\n") {
      GOES_ON.lastIndex = at;
      if (!GOES_ON.test(code) && !/(\bextends|\bwith|\bimplements|,|\s:) *$/.test(code.slice(afterName, at))) break;
    } else found.add(at);
  }
  return found;
}
