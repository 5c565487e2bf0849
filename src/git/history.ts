import { resolve } from "node:path";
import { linesOf, readText } from "../workspace/text.js";
import { isInPeriod, type Period } from "./period.js";
import type { Repository } from "./repository.js";

/** Public JSON, hence the snake case. Names and addresses are those that .mailmap gives. */
export interface Commit {
  readonly hash: string;
  readonly parents: readonly string[];
  readonly author: string;
  readonly email: string;
  readonly date: string;
  readonly committed_date: string;
  readonly subject: string;
  readonly body: string;
}

export interface HistoryFilter {
  /** Hashes, each with `^` in front if its history is to be left out. */
  readonly revisions: readonly string[];
  readonly period?: Period | undefined;
  readonly author?: string | undefined;
  readonly keyword?: string | undefined;
  readonly path?: string | undefined;
  readonly followsRenames?: boolean | undefined;
  /** A range of lines in `path`, as they are numbered in the newest commit. */
  readonly lines?: readonly [first: number, last: number] | undefined;
  /** Flags of our own, such as `--no-merges`. */
  readonly flags?: readonly string[];
}

const FIELDS = ["%H", "%P", "%aN", "%aE", "%aI", "%cI", "%s", "%b"];

/** The hashes of the commits that pass a filter, newest first. A root below the repository's top has its own history. */
export async function findCommits(repository: Repository, filter: HistoryFilter, atMost?: number): Promise<string[]> {
  const { revisions, period, author, keyword, followsRenames, lines, flags = [] } = filter;
  const path = repository.toOwn(filter.path ?? "");
  // Git's own --since stops at the first older commit, and so loses newer ones behind a commit with a wrong clock.
  const isDated = period?.since !== undefined || period?.until !== undefined;
  const wording = [...(author ? [`--author=${author}`] : []), ...(keyword ? [`--grep=${keyword}`] : [])];
  const matching = ["--use-mailmap", "--fixed-strings", "--regexp-ignore-case", ...wording];
  if (wording.length > 0 && (followsRenames || lines)) {
    // Git loses the trail at a commit that a filter hides, so the history is found first and filtered afterwards.
    const all = await findCommits(repository, { ...filter, author: undefined, keyword: undefined });
    return (await logOf(repository, all, ["--format=%H", ...matching])).split("\0").slice(0, -1).slice(0, atMost);
  }
  const output = await repository.text([
    "log",
    "--format=%H %ct",
    "--no-patch",
    ...matching,
    ...flags,
    ...(atMost === undefined || isDated ? [] : [`--max-count=${atMost}`]),
    ...(lines ? [`-L${lines.join(",")}:${path}`] : followsRenames && path ? ["--follow"] : []),
    ...revisions,
    ...(!lines && (path || repository.prefix) ? ["--", path || "."] : ["--"]),
  ]);
  return [...output.matchAll(/^([0-9a-f]+) (-?\d+)$/gm)]
    .filter(([, , seconds]) => !period || isInPeriod(Number(seconds), period))
    .map(([, hash]) => hash as string)
    .slice(0, atMost);
}

/** Runs `git log` on exactly these commits, in their order. */
export async function logOf(
  repository: Repository,
  hashes: readonly string[],
  flags: readonly string[],
): Promise<string> {
  if (hashes.length === 0) return "";
  return repository.text(["log", "--no-walk=unsorted", "--stdin", "-z", ...flags], { input: `${hashes.join("\n")}\n` });
}

export async function readCommits(repository: Repository, hashes: readonly string[]): Promise<Commit[]> {
  const fields = (await logOf(repository, hashes, [`--format=${FIELDS.join("%x00")}`])).split("\0");
  return hashes.map((_, at) => {
    const [hash = "", parents = "", author = "", email = "", date = "", committed = "", subject = "", body = ""] =
      fields.slice(at * FIELDS.length, (at + 1) * FIELDS.length);
    return {
      hash,
      parents: parents.split(" ").filter(Boolean),
      author,
      email,
      date,
      committed_date: committed,
      subject,
      body: body.replaceAll("\r\n", "\n").trimEnd(),
    };
  });
}

/** The commits at which a shallow clone ends. Git shows them as adding every file, which they did not. */
export async function cutOffCommits(repository: Repository): Promise<Set<string>> {
  if (!repository.isShallow) return new Set();
  const file = (await repository.text(["rev-parse", "--git-path", "shallow"])).trimEnd();
  const listed = linesOf(readText(resolve(repository.directory, file)));
  // A clone that is exactly as deep as the history lists the first commit too.
  const headers = await repository.text(["cat-file", "--batch"], { input: `${listed.join("\n")}\n` });
  return new Set(headers.match(/^[0-9a-f]+(?= commit \d+\ntree \w+\nparent )/gm));
}
