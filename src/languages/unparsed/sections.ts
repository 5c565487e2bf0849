// Cuts code that no grammar reads into sections: each starts at a declaration, and ends where its indentation does.
import { increment } from "../../model/collections.js";
import { symbolId } from "../../model/graph.js";
import type { DescribedSymbol } from "../../model/passages.js";
import { clip } from "../../model/words.js";
import { linesOf } from "../../workspace/text.js";
import { type UnparsedLanguage, unparsedLanguageOf } from "./languages.js";

type Section = { -readonly [Field in keyof DescribedSymbol]: DescribedSymbol[Field] };

/** What still belongs to a declaration although it is not indented. */
const BRACKET_OR_END = /^(?:[{})\]]|(?:end|else|rescue|catch|after)\b)/;
/** `@impl true` and the like stand between a declaration and its comment. */
const ANNOTATION = /^\s*(?:@|-spec\b)/;
const COMMENT_MARKS = /^\s*(?:@\w*doc\b\s*(?:~[sS])?)?(?:[#%;*/"|{}<>[\]-]+\s*)*/;
/** Takes the place of each line of a comment or a long string. */
const PROSE = "\0";
const MAX_SIGNATURE = 200;
const MAX_DOC = 2000;

const isProse = (line: string): boolean => line.trimStart().startsWith(PROSE);

/** Nothing for a file that is in none of the unparsed languages. */
export function sectionsOf(path: string, text: string): DescribedSymbol[] | undefined {
  const language = unparsedLanguageOf(path);
  if (!language) return undefined;
  const lines = linesOf(text);
  const code = lines
    .join("\n")
    .replace(language.prose, (prose) => prose.replace(/^.*$/gm, PROSE))
    .split("\n");
  const sections: Section[] = [];
  const open: { readonly section: Section; readonly indent: number }[] = [];
  const namesakes = new Map<string, number>();
  for (const [at, line] of code.entries()) {
    const indent = line.search(/\S/);
    if (indent < 0 || isProse(line)) continue;
    const start = line
      .slice(indent, indent + MAX_SIGNATURE)
      .replaceAll(PROSE, "")
      .trimEnd();
    const declared = indent > 0 && language.isFlat ? undefined : declarationAt(start, language);
    const continues = ({ name }: Section): boolean =>
      declared ? language.hasClauses === true && declared.name === name : BRACKET_OR_END.test(start);
    let last = open.at(-1);
    for (; last && (last.indent > indent || (last.indent === indent && !continues(last.section))); last = open.at(-1))
      open.pop();
    for (const { section } of open) section.endLine = at + 1;
    if (!declared || last?.indent === indent) continue;
    const qualifiedName = last ? `${last.section.qualifiedName}.${declared.path}` : declared.path;
    const count = increment(namesakes, qualifiedName);
    const section: Section = {
      id: symbolId(path, count > 1 ? `${qualifiedName}~${count}` : qualifiedName),
      name: declared.name,
      qualifiedName,
      kind: declared.kind,
      line: at + 1,
      endLine: at + 1,
      signature: start.replace(/\s*(?:=?\s*\{|\bdo|=)$/, ""),
      doc: commentAbove(at, lines, code),
    };
    sections.push(section);
    open.push({ section, indent });
  }
  return sections;
}

/** A declaration may name its owners too: the `path` of `function Cart:total()` is `Cart.total`. */
function declarationAt(
  start: string,
  { declarations }: UnparsedLanguage,
): (Pick<Section, "name" | "kind"> & { readonly path: string }) | undefined {
  for (const [kind, pattern] of declarations) {
    const path = start.match(pattern)?.[1]?.replace(/(?<=\w)::?(?=\w)/g, ".");
    if (path) return { kind, path, name: path.replace(/^.*\.(?=.)/, "") };
  }
  return undefined;
}

function commentAbove(at: number, lines: readonly string[], code: readonly string[]): string {
  let end = at;
  while (ANNOTATION.test(code[end - 1] ?? "")) end--;
  let start = end;
  while (isProse(code[start - 1] ?? "")) start--;
  const comment = lines.slice(start, end).map((line) => line.replace(COMMENT_MARKS, ""));
  return clip(comment.join("\n").trim(), MAX_DOC);
}
