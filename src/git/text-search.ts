import { UsageError, UserError } from "../model/errors.js";
import { clip } from "../model/words.js";
import { isKeyFile, isMasked } from "../workspace/credentials.js";
import { type GitResult, GitTimeout, succeeded } from "../workspace/git.js";
import { linesOf, readProjectFile } from "../workspace/text.js";
import type { Repository } from "./repository.js";

export interface Pattern {
  readonly keyword: string;
  readonly isRegex: boolean;
  readonly ignoresCase: boolean;
}

/** A regular expression can take for ever, so it gets less time than plain text. */
const REGEX_TIMEOUT_MS = 8000;

/** How many lines match in each file of the working tree that the path rule admits. */
export async function countMatches(
  repository: Repository,
  pattern: Pattern,
  isWanted: (path: string) => boolean,
): Promise<Map<string, number>> {
  const counts = new Map<string, number>();
  const withMasks: string[] = [];
  // With `--untracked`, git passes over the tracked files that an ignore rule matches.
  const ignored = await repository.text(["ls-files", "--cached", "--ignored", "--exclude-standard"]);
  const runs = [["--untracked"], ...(ignored ? [[]] : [])].map((flags) =>
    grep(repository, pattern, ["--count", ...flags]),
  );
  const rows = [...(await Promise.all(runs)).join("").matchAll(/([^\0]+)\0(\d+)\n/g)];
  for (const [path, count] of new Map(rows.map(([, path = "", count]) => [repository.toProject(path), count]))) {
    if (!isWanted(path) || repository.rule.reasonToWithhold(path)) continue;
    const text = readProjectFile(repository.root, path);
    if (isKeyFile(path, text)) continue;
    if (isMasked(text)) withMasks.push(path);
    else counts.set(path, Number(count));
  }
  for (const [path, lines] of await matchingLines(repository, pattern, withMasks)) {
    if (lines.length > 0) counts.set(path, lines.length);
  }
  return counts;
}

/** The numbers of the lines that match in each of some files. */
export async function matchingLines(
  repository: Repository,
  pattern: Pattern,
  paths: readonly string[],
): Promise<Map<string, number[]>> {
  const lines = new Map(paths.map((path): [string, number[]] => [path, []]));
  if (paths.length === 0) return lines;
  const texts = new Map(paths.map((path) => [path, linesOf(readProjectFile(repository.root, path))]));
  const folded = (text: string): string => (pattern.ignoresCase ? text.toLowerCase() : text);
  const output = await grep(repository, pattern, ["--line-number", "--untracked", "--no-exclude-standard"], paths);
  for (const [, name = "", number] of output.matchAll(/([^\0]+)\0(\d+)\0[^\n]*\n/g)) {
    const path = repository.toProject(name);
    const line = texts.get(path)?.[Number(number) - 1] ?? "";
    // Git sees through a mask, and its matches there would spell out the credential letter by letter.
    if (!isMasked(line) || folded(line).includes(folded(pattern.keyword))) lines.get(path)?.push(Number(number));
  }
  return lines;
}

async function grep(
  repository: Repository,
  { keyword, isRegex, ignoresCase }: Pattern,
  flags: readonly string[],
  paths: readonly string[] = [""],
): Promise<string> {
  // With these, `^` and `$` match in a file with a byte order mark and CRLF as they do in any other.
  const expression = isRegex ? `(*ANYCRLF)${keyword.replace(/^\^/, "^(?:\uFEFF)?")}` : keyword;
  const args = [
    ...["grep", "-z", "-I", "--no-full-name", "--no-column", ...flags],
    isRegex ? "--perl-regexp" : "--fixed-strings",
    ...(ignoresCase ? ["--ignore-case"] : []),
    ...["-e", expression, ...repository.pathspec(...paths)],
  ];
  const tooSlow = new UserError(
    `The regular expression ${clip(keyword, 200)} takes too long, and was stopped. Simplify it: repeats within repeats, such as (a+)+, are the usual cause.`,
  );
  const result: GitResult = await repository
    .run(args, isRegex ? { timeoutMs: REGEX_TIMEOUT_MS } : {})
    .catch((error: unknown) => Promise.reject(isRegex && error instanceof GitTimeout ? tooSlow : error));
  if (result.isCut) throw new UserError("There are more matches than can be read. Pass a longer keyword.");
  if (/(match|depth|stack|heap) limit/.test(result.stderr)) throw tooSlow;
  const [, fault] = result.stderr.match(/^fatal: -e option, '.*': (.*)$/m) ?? [];
  if (fault) throw new UsageError(`keyword is not a valid regular expression: ${fault}. Mend it, or drop use_regex.`);
  // Status 1 says that nothing matched.
  return result.status === 1 ? "" : succeeded(args, result).stdout.toString();
}
