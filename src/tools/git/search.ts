import * as z from "zod";
import { countMatches, matchingLines } from "../../git/text-search.js";
import { getOrCreate } from "../../model/collections.js";
import { compareText } from "../../model/graph.js";
import { nameOf } from "../../model/paths.js";
import { counted } from "../../model/words.js";
import { pathFilter } from "../../query/path-filter.js";
import { linesOf, readProjectFile } from "../../workspace/text.js";
import { heading } from "../reply.js";
import { limit, offset, pathGlob, requiredText } from "../tool.js";
import { type Ending, ending, type GitTool, inline, repositoryFolder } from "./git-tool.js";

const LINE_LENGTH = 240;

const schema = z.strictObject({
  keyword: requiredText.refine((value) => !/[\r\n]/.test(value), "must be one line").describe("The text to find"),
  file_pattern: pathGlob,
  use_regex: z.boolean().default(false).describe("Take keyword as a Perl-style regular expression"),
  ignore_case: z.boolean().default(false),
  max_results: limit(50),
  context_lines: z.int().min(0, "use 0 to 10").max(10, "use 0 to 10").default(2).describe("Lines before and after"),
  offset,
  repository: repositoryFolder,
});

interface Match {
  readonly file_path: string;
  readonly line: number;
  readonly text: string;
  readonly before: readonly string[];
  readonly after: readonly string[];
}

interface Matches extends Ending {
  readonly matches: readonly Match[];
  readonly matches_total: number;
  readonly files_total: number;
}

export const searchTool: GitTool<z.infer<typeof schema>, Matches> = {
  name: "git_search",
  description: "Lines of the working tree that hold a text or match a regular expression, with the lines around them.",
  schema,
  async find({ repositories }, input) {
    const { keyword, file_pattern, max_results, context_lines } = input;
    const pattern = { keyword, isRegex: input.use_regex, ignoresCase: input.ignore_case };
    const isWanted = fileFilter(file_pattern);
    const counts = new Map(
      await repositories.flatMap(async (each) => [...(await countMatches(each, pattern, isWanted))]),
    );
    const firstOf = new Map<string, number>();
    const [first, last] = [input.offset, input.offset + max_results - 1];
    let total = 0;
    for (const [path, lines] of [...counts].sort(([a], [b]) => compareText(a, b))) {
      if (total + lines >= first && total < last) firstOf.set(path, total + 1);
      total += lines;
    }
    const found = await repositories.flatMap(async (each) => {
      const paths = [...firstOf.keys()].filter((path) => repositories.holding(path) === each);
      return [...(await matchingLines(each, pattern, paths))];
    });
    const loose = repositories.looseFiles.filter(isWanted).length;
    const matches = found
      .sort(([a], [b]) => compareText(a, b))
      .flatMap(([path, numbers]) => {
        const lines = linesOf(readProjectFile(repositories.root, path));
        const skipped = (firstOf.get(path) ?? 1) - 1;
        const around = (from: number, to: number): string[] =>
          lines.slice(Math.max(0, from), to).map((line) => excerpt(line));
        return numbers.slice(Math.max(0, first - 1 - skipped), last - skipped).map((line) => ({
          file_path: path,
          line,
          text: excerpt(lines[line - 1] ?? "", keyword),
          before: around(line - 1 - context_lines, line - 1),
          after: around(line, line + context_lines),
        }));
      });
    return {
      size: matches.length,
      showing: (shown) => ({
        matches: matches.slice(0, shown),
        matches_total: total,
        files_total: counts.size,
        ...ending(first - 1 + shown < total, [
          total === 0 && !input.ignore_case && "Case matters unless ignore_case is set.",
          loose > 0 && `Not searched, since they are in no repository: ${counted(loose, "file")}.`,
        ]),
      }),
    };
  },
  render({ matches, matches_total, files_total }, input) {
    if (matches_total === 0) return ["No matches."];
    const files = new Map<string, Map<number, string>>();
    for (const { file_path, line, text, before, after } of matches) {
      const lines = getOrCreate(files, file_path, () => new Map<number, string>());
      [...before, text, ...after].forEach((content, at) => {
        const number = line - before.length + at;
        if (number === line || !lines.has(number))
          lines.set(number, ` ${number}${number === line ? ":" : "-"} ${inline(content)}`.trimEnd());
      });
    }
    return [
      `${heading("matches", matches.length, matches_total, input).slice(0, -1)} in ${counted(files_total, "file")}:`,
      ...[...files].flatMap(([path, lines]) => [inline(path), ...lines.values()]),
    ];
  },
};

/** As in git, a pattern without a slash also stands for a file's name in any folder. */
function fileFilter(glob: string | undefined): (path: string) => boolean {
  const matches = pathFilter(glob);
  if (!glob || glob.includes("/")) return matches;
  return (path) =>
    glob.startsWith("!") ? matches(path) && matches(nameOf(path)) : matches(path) || matches(nameOf(path));
}

/** A long line is cut around the keyword. */
function excerpt(line: string, keyword = ""): string {
  if (line.length <= LINE_LENGTH) return line;
  const start = Math.max(0, line.toLowerCase().indexOf(keyword.toLowerCase()) - LINE_LENGTH / 4);
  const end = start + LINE_LENGTH;
  return `${start > 0 ? "…" : ""}${line.slice(start, end).toWellFormed()}${end < line.length ? "…" : ""}`;
}
