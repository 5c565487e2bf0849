import * as z from "zod";
import { contributionsTo, identityOf, isBot, type Person } from "../../git/authorship.js";
import { countOwnedFiles } from "../../git/code-owners.js";
import { dayOf, parsePeriod } from "../../git/period.js";
import { type Reviewer, rankReviewers, standsFor } from "../../git/reviewer-ranking.js";
import { increment } from "../../model/collections.js";
import { counted } from "../../model/words.js";
import { shownOf } from "../reply.js";
import { text } from "../tool.js";
import { untrustedBlock, untrustedFields } from "../untrusted.js";
import { type CallerAuthor, findCallerAuthors } from "./caller-authors.js";
import {
  type Ending,
  ending,
  type GitTool,
  inline,
  moment,
  noteOnShallow,
  repositoryFolder,
  revision,
  textList,
  type Workplace,
} from "./git-tool.js";
import { findReviewSubjects, type SubjectRequest } from "./review-subject.js";

const TOP = 10;
const FILES_SHOWN = 50;

/** Another toolset may extend this, and answer with `recommendReviewers`. */
export const reviewersSchema = z.strictObject({
  paths: textList.optional().describe("Files or folders; with branch or base, only the changes in them"),
  branch: revision.describe("A branch to review, against base or else the default branch"),
  base: revision.describe("What the change is to be merged into. With none of the three: the current change"),
  since: text.default("90d").describe("The history that counts: a date, an age such as 30d or 1y, or all"),
  until: moment,
  exclude: textList.optional().describe("Further names or addresses to leave out"),
  callers: z.boolean().default(true).describe("Find who wrote the affected callers"),
  repository: repositoryFolder,
});

export interface ReviewersRequest extends SubjectRequest {
  /** By default 90 days ago. */
  readonly since?: string | undefined;
  readonly until?: string | undefined;
  /** Names, addresses or accounts. */
  readonly exclude?: readonly string[] | undefined;
  readonly callers?: boolean | undefined;
}

export interface Recommendation extends Ending {
  readonly reviewers: readonly Reviewer[];
  readonly reviewers_total: number;
  readonly since: string | null;
  readonly until: string | null;
  /** The commits that the shares are of: those of the candidates. */
  readonly commits_total: number;
  readonly files: readonly string[];
  readonly files_total: number;
  readonly code_owners: readonly { readonly owner: string; readonly files: number }[];
  readonly caller_authors: readonly CallerAuthor[];
  readonly callers_total: number;
  readonly excluded: readonly (Person & { readonly reason: string })[];
  readonly untrusted: string;
}

/** The best reviewers for some paths, or for the change from a base to a head. */
export async function recommendReviewers(workplace: Workplace, request: ReviewersRequest): Promise<Recommendation> {
  const period = parsePeriod({ since: request.since ?? "90d", until: request.until });
  const { subjects, notes } = await findReviewSubjects(workplace.repositories, request);
  const files = subjects.flatMap((subject) => subject.files);
  const authors = subjects.flatMap((subject) => subject.authors);
  const worked = subjects.flatMap(({ tip, ...subject }) =>
    tip && subject.files.length > 0 ? { ...subject, tip } : [],
  );
  const hasWork = worked.length > 0;
  const hasCommits = subjects.some(({ tip }) => tip !== undefined);
  const [histories, ownedInEach, callers] = await Promise.all([
    Promise.all(worked.map(({ repository, tip, pastNames }) => contributionsTo(repository, tip, pastNames, period))),
    Promise.all(subjects.map((each) => countOwnedFiles(each.repository, each.ownersAt, each.files))),
    hasWork && request.callers !== false ? findCallerAuthors(workplace, worked) : undefined,
  ]);
  const ownedFiles = new Map<string, number>();
  for (const [owner, count] of ownedInEach.flatMap((owned) => [...owned])) increment(ownedFiles, owner, count);
  const excluded = new Map<string, Person & { reason: string }>();
  const isCandidate = ({ name, email }: Person): boolean => {
    const person = { name, email };
    const reason =
      (isBot(person) && "bot") ||
      (authors.some((author) => standsFor(author.email, person) || standsFor(author.name, person)) &&
        "author of the change") ||
      (request.exclude?.some((label) => standsFor(label, person)) && "excluded");
    if (reason) excluded.set(identityOf(person), { ...person, reason });
    return !reason;
  };
  const contributions = histories.flat().filter(isCandidate);
  const callerAuthors = callers?.authors.filter(isCandidate) ?? [];
  const ranked = rankReviewers(contributions, {
    ownedFiles,
    callers: new Map(callerAuthors.map((author) => [identityOf(author), author.callers_authored])),
  });
  const owners = [...ownedFiles].filter(([owner]) => !authors.some((author) => standsFor(owner, author)));
  return {
    reviewers: ranked.slice(0, TOP),
    reviewers_total: ranked.length,
    since: period.since?.toISOString() ?? null,
    until: period.until?.toISOString() ?? null,
    commits_total: contributions.length,
    files: files.slice(0, FILES_SHOWN),
    files_total: files.length,
    code_owners: owners
      .map(([owner, count]) => ({ owner, files: count }))
      .sort((a, b) => b.files - a.files)
      .slice(0, 2 * TOP),
    caller_authors: callerAuthors.slice(0, TOP),
    callers_total: callers?.callersTotal ?? 0,
    excluded: [...excluded.values()].slice(0, TOP),
    ...untrustedFields("name", "email", "owner"),
    ...ending(ranked.length > TOP, [
      ...notes,
      !hasCommits && "The current branch has no commits yet.",
      hasCommits && files.length === 0 && "There is no change to review. Pass paths, branch or base.",
      hasWork &&
        ranked.length === 0 &&
        `No candidate changed these files${period.since ? " in that period; pass an earlier since, such as 2y or all" : ""}.`,
      noteOnShallow(workplace.repositories),
      ...(callers?.notes ?? []),
    ]),
  };
}

export function renderReviewers(reply: Recommendation): string[] {
  const { reviewers, reviewers_total, since, until, code_owners, caller_authors, excluded } = reply;
  const named = ({ name, email }: Person): string => `${inline(name, 80)} <${inline(email, 100)}>`;
  const listed = (title: string, items: readonly string[]): string[] =>
    items.length > 0 ? [`${title}: ${items.join(", ")}`] : [];
  const lines = [
    ...reviewers.map((reviewer, at) => {
      const signals = [
        `${counted(reviewer.commits, "commit")} (${Math.round(reviewer.commit_share * 100)}%)`,
        counted(reviewer.files_touched, "file"),
        `last ${reviewer.last_commit_date.slice(0, 10)}`,
        reviewer.owned_files > 0 && `code owner of ${counted(reviewer.owned_files, "file")}`,
        reviewer.callers_authored > 0 && `wrote ${counted(reviewer.callers_authored, "caller")}`,
      ];
      return `${at + 1}. ${named(reviewer)} score ${reviewer.score.toFixed(3)}: ${signals.filter(Boolean).join(", ")}`;
    }),
    ...listed(
      "CODEOWNERS",
      code_owners.map(({ owner, files }) => `${inline(owner, 100)} (${counted(files, "file")})`),
    ),
    ...listed(
      `authors of ${counted(reply.callers_total, "affected caller")}`,
      caller_authors.map((author) => `${named(author)} (${author.callers_authored})`),
    ),
    ...listed(
      "left out",
      excluded.map((person) => `${inline(person.name, 80)} (${person.reason})`),
    ),
  ];
  const period = `${since ? ` since ${dayOf(since)}` : ""}${until ? ` until ${dayOf(until)}` : ""}`;

  return [
    `reviewers ${shownOf(reviewers.length, reviewers_total)}, for ${counted(reply.files_total, "file")}, from ${counted(reply.commits_total, "commit")}${period}:`,
    ...(lines.length > 0 ? untrustedBlock("commit authors", lines) : []),
  ];
}

export const reviewersTool: GitTool<z.infer<typeof reviewersSchema>, Recommendation> = {
  name: "recommend_reviewers",
  description:
    "Who should review some paths, a branch or the current change: the top ten by 0.6 × share of commits + 0.4 × files touched, without bots and the change's authors, with CODEOWNERS and the authors of affected callers.",
  schema: reviewersSchema,
  async find(workplace, { branch, ...request }) {
    const reply = await recommendReviewers(workplace, {
      ...request,
      base: request.base || undefined,
      head: branch || undefined,
    });
    return { size: 1, showing: () => reply };
  },
  render: renderReviewers,
};
