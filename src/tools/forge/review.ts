import * as z from "zod";
import { orNote } from "../../forge/client.js";
import {
  type Comment,
  commentsOfReviews,
  type Issue,
  loginOf,
  readComments,
  readIssue,
  readLineComments,
} from "../../forge/github/discussion.js";
import {
  type IssueLink,
  linkedIssues,
  type PullRequest,
  readChangedFiles,
  readPullRequest,
  readReviews,
  type Verdicts,
  verdictsOf,
} from "../../forge/github/pull-requests.js";
import type { Operation } from "../../forge/operation.js";
import { fullNameOf, isFullName, parseRepo, type Repo } from "../../forge/scope.js";
import { excerpt, fairLength, heading, leading, oneLine } from "../reply.js";
import { offset, text } from "../tool.js";
import { untrustedBlock, untrustedFields } from "../untrusted.js";
import { ciView, readCiStatus } from "./ci-status.js";
import { diffView, fileDiffView } from "./diff-view.js";
import { forgeTool, READS_GITHUB, type Reply } from "./forge-tool.js";
import { commentLines, indented } from "./issue-tools.js";
import { readLocalInsight } from "./local-insight.js";
import { id, repoChoice } from "./parameters.js";

type LinkedIssue = IssueLink & Partial<Pick<Issue, "state" | "title" | "body">>;

const MERGEABLE_POLLS = 3;
const MAX_LINKED_ISSUES = 10;
const MIN_COMMENT = 300;

export const getPullRequestTool = forgeTool({
  name: "get_pull_request",
  level: "read",
  description:
    "All that a review needs: a pull request's description, diff, linked issues, CI, reviews and comments, and, if its head is in this checkout, its impact and recommended reviewers.",
  schema: z.strictObject({
    pull_number: id,
    ...repoChoice,
    file: text.optional().describe("Show only this file's diff"),
    offset: offset.describe("The first changed file to show; with file, the first line"),
  }),
  annotations: READS_GITHUB,
  async run(input, operation, call) {
    const repo = operation.repo(input, `#${input.pull_number}`);
    const { github, notes } = operation;
    const number = input.pull_number;
    if (input.file !== undefined)
      return fileDiffView(await readChangedFiles(github, repo, number), input.file, input.offset);

    const pull = await readPullRequest(github, repo, number, MERGEABLE_POLLS);
    const [files, ci, reviews, talk = [], onLines = [], issues, insight] = await Promise.all([
      orNote(notes, "The diff", readChangedFiles(github, repo, number)),
      orNote(notes, "The CI", readCiStatus(operation, repo, pull.head.sha)),
      orNote(notes, "The reviews", readReviews(github, repo, number)),
      orNote(notes, "The comments", readComments(github, repo, number)),
      orNote(notes, "The comments on the diff", readLineComments(github, repo, number)),
      readLinkedIssues(operation, repo, pull),
      orNote(notes, "This checkout", readLocalInsight(operation, call, pull)),
    ]);
    if (files && files.length < pull.changed_files)
      notes.push(`GitHub lists only ${files.length} of its ${pull.changed_files} changed files.`);
    const comments = [...talk, ...onLines, ...commentsOfReviews(reviews ?? [])].sort(
      (one, other) => Date.parse(one.created_at) - Date.parse(other.created_at),
    );
    return (room) => {
      const summary = summaryView(repo, pull, reviews && verdictsOf(pull, reviews), room / 2);
      const checks = ci && ciView(ci, room / 4);
      const parts = [
        issuesView(issues, room / 3),
        commentsView(comments, room / 2),
        ...(insight ? [insight(room / 3)] : []),
        ...(files ? [diffView(files, input.offset, room * 1.5)] : []),
      ];
      const all = [summary, ...(checks ? [{ ...checks, data: { ci: checks.data } }] : []), ...parts];
      return {
        data: Object.assign(
          {},
          ...all.map(({ data }) => data),
          {
            truncated: [summary, checks, ...parts].some(
              (part) => part && "truncated" in part.data && part.data.truncated,
            ),
          },
          untrustedFields("title", "body", "labels", "ci", "linked_issues", "comments", "files"),
        ),
        lines: all.flatMap(({ lines }) => lines),
      };
    };
  },
});

/** An issue of a repository outside the policy is named, and not read. */
async function readLinkedIssues(operation: Operation, repo: Repo, pull: PullRequest): Promise<LinkedIssue[]> {
  const links = linkedIssues(pull, fullNameOf(repo));
  if (links.length > MAX_LINKED_ISSUES)
    operation.notes.push(`Only ${MAX_LINKED_ISSUES} of the ${links.length} issues that it mentions are shown.`);
  return Promise.all(
    links.slice(0, MAX_LINKED_ISSUES).map(async (link) => {
      if (!isFullName(link.repo) || !operation.forge.scope.allows(link.repo)) return link;
      const reading = readIssue(operation.github, parseRepo(link.repo), link.number);
      const issue = await orNote(operation.notes, `${link.repo}#${link.number}`, reading);
      return issue ? { ...link, state: issue.state, title: issue.title, body: issue.body } : link;
    }),
  );
}

function summaryView(repo: Repo, pull: PullRequest, verdicts: Verdicts | undefined, room: number): Reply {
  const state = pull.merged ? "merged" : pull.state;
  const body = excerpt(pull.body ?? "", room);
  const labels = pull.labels?.map(({ name }) => name) ?? [];
  const requested = [
    ...(pull.requested_reviewers?.map(({ login }) => login) ?? []),
    ...(pull.requested_teams?.map(({ slug }) => `${repo.owner}/${slug}`) ?? []),
  ];
  const reviews = Object.entries({ ...verdicts, requested }).flatMap(([verdict, logins]) =>
    logins.length > 0 ? [`${verdict.replaceAll("_", " ")}: ${oneLine(logins.join(", "))}`] : [],
  );
  const mergeable = pull.mergeable === null ? "not yet known" : pull.mergeable ? "yes" : "no, it has conflicts";
  return {
    data: {
      repo: fullNameOf(repo),
      number: pull.number,
      url: pull.html_url,
      state,
      draft: pull.draft ?? false,
      author: loginOf(pull.user),
      head: { ref: pull.head.ref, sha: pull.head.sha, repo: pull.head.repo?.full_name ?? null },
      base: { ref: pull.base.ref, sha: pull.base.sha },
      mergeable: pull.mergeable,
      title: pull.title,
      body,
      labels,
      reviews: { ...verdicts, requested },
      truncated: body !== (pull.body ?? ""),
    },
    lines: [
      `${fullNameOf(repo)}#${pull.number} ${state}${pull.draft ? ", draft" : ""}, by @${loginOf(pull.user)} ${pull.html_url}`,
      `head: ${pull.head.sha}${state === "open" ? `, mergeable: ${mergeable}` : ""}`,
      `reviews: ${reviews.join("; ") || (verdicts ? "no verdict" : "unknown")}`,
      ...untrustedBlock("pull request", [
        `title: ${oneLine(pull.title, 300)}`,
        `branch: ${oneLine(pull.head.label ?? pull.head.ref)} into ${oneLine(pull.base.ref)}`,
        ...(labels.length > 0 ? [`labels: ${oneLine(labels.join(", "), 500)}`] : []),
        ...(body ? [body] : []),
      ]),
    ],
  };
}

function issuesView(all: readonly LinkedIssue[], room: number): Reply {
  const length = fairLength(
    all.map(({ body = "" }) => body),
    room,
  );
  const issues = all.map((issue) => ({ ...issue, body: issue.body && excerpt(issue.body, length) }));
  const lines = issues.flatMap(({ closes, repo, number, state, title, body }) => [
    `${closes ? "closes" : "mentions"} ${oneLine(repo)}#${number} ${title === undefined ? "(not read)" : `${state}: ${oneLine(title)}`}`,
    ...(body ? [indented(body)] : []),
  ]);
  return {
    data: { linked_issues: issues, truncated: Number.isFinite(length) },
    lines: issues.length > 0 ? [`linked issues ${issues.length}:`, ...untrustedBlock("linked issues", lines)] : [],
  };
}

/** The latest comments are the ones that still stand. */
function commentsView(all: readonly Comment[], room: number): Reply {
  const latest = leading(all.toReversed(), room, ({ body }) => Math.min(body.length, MIN_COMMENT) + 50).reverse();
  const length = fairLength(
    latest.map(({ body }) => body),
    room,
  );
  const comments = latest.map((comment) => ({ ...comment, body: excerpt(comment.body, length) }));
  const isPart = comments.length < all.length;
  return {
    data: { comments, comments_total: all.length, truncated: isPart || Number.isFinite(length) },
    lines:
      all.length === 0
        ? []
        : [
            `${heading("comments", comments.length, all.length)}${isPart ? " the latest; get_issue pages through the conversation" : ""}`,
            ...untrustedBlock("comments", comments.flatMap(commentLines)),
          ],
  };
}
