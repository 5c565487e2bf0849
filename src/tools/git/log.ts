import * as z from "zod";
import { type Commit, findCommits, readCommits } from "../../git/history.js";
import { ownRevisions } from "../../git/own-revisions.js";
import { parsePeriod } from "../../git/period.js";
import { originOf } from "../../git/repositories.js";
import { resolveCommit, splitRange } from "../../git/revisions.js";
import { UsageError } from "../../model/errors.js";
import { clip } from "../../model/words.js";
import { heading } from "../reply.js";
import { limit, offset, text } from "../tool.js";
import { untrustedBlock, untrustedFields } from "../untrusted.js";
import {
  type Ending,
  ending,
  type GitTool,
  inline,
  moment,
  noteOnShallow,
  noteOnUnborn,
  repositoryFolder,
  revision,
} from "./git-tool.js";
import { findSymbolRange } from "./symbol-range.js";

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
  repository: repositoryFolder,
});

type LoggedCommit = Commit & { readonly repository?: string };

interface Log extends Ending {
  readonly symbol?: string;
  readonly commits: readonly LoggedCommit[];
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
    const { author, keyword, max_count } = input;
    const period = parsePeriod(input);
    const given = input.path ? workplace.repositories.rule.admit(input.path) : undefined;
    const range = splitRange(input.branch ?? "");
    if (range?.isSymmetric)
      throw new UsageError("branch takes a revision, or a range with two dots such as main..topic.");
    const hasHistory = input.branch || workplace.repositories.all.some(({ head }) => head);
    const symbol = hasHistory && input.symbol ? await findSymbolRange(workplace, input.symbol, input.path) : undefined;
    const path = symbol?.path ?? given;
    const revisions = { base: range?.from, head: range?.to ?? (input.branch || undefined) };
    const own = await ownRevisions(workplace.repositories.at(path ?? ""), revisions);
    const atMost = input.offset + max_count + COUNTED;
    const [skipped, last] = [input.offset - 1, input.offset - 1 + max_count];
    // One history is read from the page's start. Several are read from theirs, and then merged.
    const unread = own.repositories.all.length === 1 ? skipped : 0;
    const histories = await own.repositories.map(async (repository) => {
      const { base, head } = own.of(repository);
      const tip = head ? await resolveCommit(repository, head) : repository.head;
      const excluded = base ? [`^${await resolveCommit(repository, base)}`] : [];
      const lines = tip && symbol ? await symbol.linesAt(repository, tip) : "all";
      if (!tip || !lines) return { total: 0, commits: [], isUncommitted: !lines };
      const filter = { period, author, keyword, path, lines: lines === "all" ? undefined : lines };
      const hashes = await findCommits(
        repository,
        { ...filter, followsRenames: input.follow && !!path, revisions: [tip, ...excluded] },
        atMost,
      );
      const commits = await readCommits(repository, hashes.slice(unread, last));
      return { total: hashes.length, commits: commits.map((commit) => ({ ...originOf(repository), ...commit })) };
    });
    const total = histories.reduce((sum, history) => sum + history.total, 0);
    const page = newestFirst(histories.map(({ commits }) => commits)).slice(skipped - unread, last - unread);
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
        commits_total: histories.every((history) => history.total < atMost) ? total : null,
        ...untrustedFields("author", "email", "subject", "body"),
        ...ending(skipped + shown < total, [
          ...own.notes,
          !revisions.head && noteOnUnborn(own.repositories),
          histories.some(({ isUncommitted }) => isUncommitted) &&
            `${symbol?.id} is not in that commit yet, so it has no history.`,
          noteOnShallow(own.repositories),
        ]),
      }),
    };
  },
  render({ symbol, commits, commits_total }, input) {
    if (commits_total === 0) return ["No commits match."];
    const title = symbol ? `history of ${inline(symbol)}, commits` : "commits";
    const lines = commits.map(
      ({ repository, hash, date, author, subject }) =>
        `${repository ? `${inline(repository)} ` : ""}${hash.slice(0, 10)} ${date.slice(0, 10)} ${inline(author, 60)}: ${inline(subject, 160)}`,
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

/** Merges by the committer's date, and keeps each history's own order whatever its clocks say. */
function newestFirst(histories: readonly (readonly LoggedCommit[])[]): LoggedCommit[] {
  return histories
    .flatMap((commits) => {
      let time = Number.POSITIVE_INFINITY;
      return commits.map((commit) => {
        time = Math.min(time, Date.parse(commit.committed_date) || 0);
        return { commit, time };
      });
    })
    .sort((a, b) => b.time - a.time)
    .map(({ commit }) => commit);
}
