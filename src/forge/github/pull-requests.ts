import type { Endpoints } from "@octokit/types";
import pRetry from "p-retry";
import { type GitHub, unlessMissing } from "../client.js";
import type { Repo } from "../scope.js";

export type PullRequest = Endpoints["GET /repos/{owner}/{repo}/pulls/{pull_number}"]["response"]["data"];
export type Review = Endpoints["GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews"]["response"]["data"][number];
export type PullRequestFile =
  Endpoints["GET /repos/{owner}/{repo}/pulls/{pull_number}/files"]["response"]["data"][number];

class StillComputing extends Error {
  constructor(readonly pull: PullRequest) {
    super("GitHub has not yet worked out whether the pull request can be merged.");
  }
}

/** `mergeable` is null while GitHub tries the merge, which the first request sets off; `polls` more may follow. */
export async function readPullRequest(github: GitHub, repo: Repo, number: number, polls = 0): Promise<PullRequest> {
  const read = async (): Promise<PullRequest> => {
    const route = "GET /repos/{owner}/{repo}/pulls/{pull_number}";
    const { data } = await github.request(route, { ...repo, pull_number: number });
    if (data.mergeable === null && data.state === "open") throw new StillComputing(data);
    return data;
  };
  try {
    const shouldRetry = ({ error }: { error: Error }): boolean => error instanceof StillComputing;
    return await pRetry(read, { retries: polls, minTimeout: 250, maxTimeout: 2000, shouldRetry });
  } catch (error) {
    if (error instanceof StillComputing) return error.pull;
    throw error;
  }
}

export function readReviews(github: GitHub, repo: Repo, number: number): Promise<Review[]> {
  const route = "GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews";
  return github.paginate(route, { ...repo, pull_number: number, per_page: 100 });
}

export function readChangedFiles(github: GitHub, repo: Repo, number: number): Promise<PullRequestFile[]> {
  const route = "GET /repos/{owner}/{repo}/pulls/{pull_number}/files";
  return github.paginate(route, { ...repo, pull_number: number, per_page: 100 });
}

/** Their addresses. */
export async function readCommitAuthors(github: GitHub, repo: Repo, number: number): Promise<string[]> {
  const route = "GET /repos/{owner}/{repo}/pulls/{pull_number}/commits";
  const commits = await github.paginate(route, { ...repo, pull_number: number, per_page: 100 });
  return commits.flatMap(({ commit }) => commit.author?.email ?? []);
}

const END_DRAFT = `mutation ($pullRequestId: ID!) {
  markPullRequestReadyForReview(input: { pullRequestId: $pullRequestId }) { pullRequest { isDraft } }
}`;

/** Only GraphQL can do this. */
export async function endDraft(github: GitHub, pull: PullRequest): Promise<void> {
  await github.graphql(END_DRAFT, { pullRequestId: pull.node_id });
}

export interface Verdicts {
  readonly approved_by: readonly string[];
  /** Those who approved, but an earlier commit than the head. */
  readonly approved_earlier_commit: readonly string[];
  readonly changes_requested_by: readonly string[];
}

/** Each reviewer's latest verdict. A review that only comments changes none, and GitHub lists the oldest first. */
export function verdictsOf(pull: PullRequest, reviews: readonly Review[]): Verdicts {
  const latest = new Map<string, Review>();
  for (const review of reviews) {
    const login = review.user?.login;
    if (login && login !== pull.user?.login && review.state !== "COMMENTED" && review.state !== "PENDING")
      latest.set(login, review);
  }
  const those = (holds: (review: Review) => boolean): string[] =>
    [...latest].filter(([, review]) => holds(review)).map(([login]) => login);
  const isStale = ({ commit_id }: Review): boolean => commit_id !== undefined && commit_id !== pull.head.sha;
  return {
    approved_by: those((review) => review.state === "APPROVED" && !isStale(review)),
    approved_earlier_commit: those((review) => review.state === "APPROVED" && isStale(review)),
    changes_requested_by: those((review) => review.state === "CHANGES_REQUESTED"),
  };
}

const OUTSIDERS: ReadonlySet<string> = new Set([
  "NONE",
  "CONTRIBUTOR",
  "FIRST_TIME_CONTRIBUTOR",
  "FIRST_TIMER",
  "MANNEQUIN",
]);

/**
 * Anybody can approve a public pull request, so this keeps those who have a part in the repository. A token that
 * cannot see an organisation's private members takes them for outsiders, so their permission is asked for.
 */
export async function insidersAmong(
  github: GitHub,
  repo: Repo,
  logins: readonly string[],
  reviews: readonly Review[],
): Promise<string[]> {
  const insiders: string[] = [];
  for (const username of logins) {
    const association = reviews.findLast(({ user }) => user?.login === username)?.author_association ?? "";
    const canWrite = async (): Promise<boolean> => {
      const route = "GET /repos/{owner}/{repo}/collaborators/{username}/permission";
      const found = await unlessMissing(github.request(route, { ...repo, username }));
      return found?.data.permission === "admin" || found?.data.permission === "write";
    };
    if (!OUTSIDERS.has(association) || (await canWrite())) insiders.push(username);
  }
  return insiders;
}

export interface IssueLink {
  readonly repo: string;
  readonly number: number;
  readonly closes: boolean;
}

const ISSUE_LINK =
  /(?<closing>\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? {1,3})?(?:https?:\/\/(?<host>[\w.:-]+)\/(?<linked>[\w.-]+\/[\w.-]+)\/issues\/|(?<![\w&/.-])(?<named>[\w.-]+\/[\w.-]+)?#)(?<number>[1-9]\d{0,8})\b/gi;

/** The issues that a description mentions, those that it closes first. REST has no list of them. */
export function linkedIssues({ body, number: own, html_url }: PullRequest, home: string): IssueLink[] {
  const prose = (body ?? "").replace(/```[\s\S]*?```|`[^`\n]*`|<!--[\s\S]*?-->/g, " ");
  const links = [...prose.matchAll(ISSUE_LINK)]
    .map(({ groups = {} }) => groups)
    .filter(({ host }) => host === undefined || html_url.includes(`//${host}/`))
    .map(({ closing, linked, named, number }) => ({
      repo: linked ?? named ?? home,
      number: Number(number),
      closes: closing !== undefined,
    }))
    .filter(({ repo, number }) => repo !== home || number !== own)
    .sort((one, other) => Number(other.closes) - Number(one.closes));
  return links.filter(
    (link, at) => at === links.findIndex(({ repo, number }) => repo === link.repo && number === link.number),
  );
}
