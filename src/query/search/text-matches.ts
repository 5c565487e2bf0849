import { compareText } from "../../model/graph.js";
import { escapeRegExp, excerptAround } from "../../model/words.js";
import type { FileRow } from "../../store/catalog.js";
import type { QueryContext } from "../context.js";
import type { PathFilter } from "../path-filter.js";
import { ROLE_RANK } from "../ranking.js";

export interface TextMatch {
  readonly file_path: string;
  readonly line: number;
  readonly text: string;
  readonly node_id: string;
}

export interface Hit {
  readonly file: FileRow;
  readonly line: number;
  readonly text: string;
  readonly column: number;
  /** 0 as a whole word in the same case, 1 in the same case, 2 in another. */
  readonly looseness: number;
  /** How many hits come before it in its file. */
  readonly place: number;
}

/** The lines that hold the query as it is written, in any case. */
export function findText(context: QueryContext, query: string, isShown: PathFilter): Hit[] {
  const literal = query.replace(/\r\n?/g, "\n");
  const pattern = new RegExp(escapeRegExp(literal), "giu");
  const hits: Hit[] = [];
  for (const file of context.catalog.filesThatMayHold(literal)) {
    if (!isShown(file.path)) continue;
    const text = context.textOf(file.path).normalize();
    let line = 1;
    let lineStart = 0;
    let place = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      let lineEnd = text.indexOf("\n", lineStart);
      for (; lineEnd >= 0 && lineEnd < match.index; lineEnd = text.indexOf("\n", lineStart)) {
        lineStart = lineEnd + 1;
        line++;
      }
      if (lineEnd < 0) lineEnd = text.length;
      const isWord = !/\w/.test((text[match.index - 1] ?? "") + (text[pattern.lastIndex] ?? ""));
      const looseness = match[0] !== literal ? 2 : isWord ? 0 : 1;
      hits.push({
        file,
        line,
        text: text.slice(lineStart, lineEnd),
        column: match.index - lineStart,
        looseness,
        place: place++,
      });
      pattern.lastIndex = lineEnd + 1;
    }
  }
  // Three hits from each file come before a fourth from any, so that one file cannot fill a page.
  return hits.sort(
    (a, b) =>
      ROLE_RANK[a.file.role] - ROLE_RANK[b.file.role] ||
      a.looseness - b.looseness ||
      Math.floor(a.place / 3) - Math.floor(b.place / 3) ||
      Number(a.file.language === null) - Number(b.file.language === null) ||
      compareText(a.file.path, b.file.path) ||
      a.line - b.line,
  );
}

export function describeHit(context: QueryContext, { file, line, text, column }: Hit): TextMatch {
  return {
    file_path: file.path,
    line,
    text: excerptAround(text, column),
    node_id: context.graph.around(file.path, line)?.id ?? file.path,
  };
}
