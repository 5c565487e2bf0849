import * as z from "zod";
import { type Commit, findCommits, readCommits } from "../../git/history.js";
import { PathRule } from "../../git/path-rule.js";
import { parsePeriod } from "../../git/period.js";
import { resolveCommit, splitRange } from "../../git/revisions.js";
import { UsageError } from "../../model/errors.js";
import { clip } from "../../model/words.js";
import { heading } from "../reply.js";
import { limit, offset, text } from "../tool.js";
import { untrustedBlock, untrustedFields } from "../untrusted.js";
import { type Ending, ending, type GitTool, inline, moment, revision, SHALLOW } from "./git-tool.js";
import { symbolRangeAt } from "./symbol-range.js";

/** Counting goes on no further than this past the page, since a history can have millions of commits. */
const COUNTED = 10_000;
const BODY_LENGTH = 1000;

const schema = z.strictObject({
  max_count: limit(20),
  author: text.optional().describe("Part of a name or an address"),
  since: moment,
  until: moment,
  keyword: text.optional().describe("Text in the commit message"),
  path: text.optional().describe("A file or folder; with symbol, picks among namesakes"),
  follow: z.boolean().default(false).describe("Follow the file at path through renames"),
  symbol: text.optional().describe("Only commits that changed this function or class: name, Owner.name or id"),
  branch: revision.describe("Any revision, or a range such as main..topic; default HEAD"),
  offset,
});

interface Log extends Ending {
  readonly symbol?: string;
  readonly commits: readonly Commit[];
  /** Null if there are too many to count. */
  readonly commits_total: number | null;
  readonly untrusted: string;
}

export const logTool: GitTool<z.infer<typeof schema>, Log> = {
  name: "git_log",
  description:
    "Commits, newest first: all, or by author, date, message, path, or symbol (one function's history). Filters apply to all history before max_count does.",
  schema,
  async find(workplace, input) {
    const { repository } = workplace;
    const { author, keyword, max_count } = input;
    const period = parsePeriod(input);
    const given = input.path ? new PathRule(repository.root).admit(input.path) : undefined;
    const range = splitRange(input.branch ?? "");
    if (range?.isSymmetric)
      throw new UsageError("branch takes a revision, or a range with two dots such as main..topic.");
    const named = range?.to ?? input.branch;
    const tip = named ? await resolveCommit(repository, named) : repository.head;
    const excluded = range ? [`^${await resolveCommit(repository, range.from)}`] : [];
    const symbol = tip && input.symbol ? await symbolRangeAt(workplace, tip, input.symbol, input.path) : undefined;
    const isUncommitted = symbol !== undefined && symbol.lines === undefined;
    const path = symbol?.path ?? given;
    const lines = symbol?.lines === "all" ? undefined : symbol?.lines;
    const filter = { period, author, keyword, path, lines, followsRenames: input.follow && !!path };
    const atMost = input.offset + max_count + COUNTED;
    const hashes =
      tip && !isUncommitted ? await findCommits(repository, { ...filter, revisions: [tip, ...excluded] }, atMost) : [];
    const page = await readCommits(repository, hashes.slice(input.offset - 1, input.offset - 1 + max_count));
    const commits = page.map((commit) => ({
      ...commit,
      subject: clip(commit.subject, BODY_LENGTH),
      body: clip(commit.body, BODY_LENGTH),
    }));
    return {
      size: commits.length,
      showing: (shown) => ({
        ...(symbol ? { symbol: symbol.id } : {}),
        commits: commits.slice(0, shown),
        commits_total: hashes.length < atMost ? hashes.length : null,
        ...untrustedFields("author", "email", "subject", "body"),
        ...ending(input.offset - 1 + shown < hashes.length, [
          !tip && "The current branch has no commits yet.",
          isUncommitted && `${symbol.id} is not in that commit yet, so it has no history.`,
          repository.isShallow && SHALLOW,
        ]),
      }),
    };
  },
  render({ symbol, commits, commits_total }, input) {
    if (commits_total === 0) return ["No commits match."];
    const title = symbol ? `history of ${inline(symbol)}, commits` : "commits";
    const lines = commits.map(
      ({ hash, date, author, subject }) =>
        `${hash.slice(0, 10)} ${date.slice(0, 10)} ${inline(author, 60)}: ${inline(subject, 160)}`,
    );
    return [
      heading(title, commits.length, commits_total ?? Number.POSITIVE_INFINITY, input).replace(
        "of Infinity",
        `of over ${COUNTED}`,
      ),
      ...untrustedBlock("commit messages", lines),
    ];
  },
};
