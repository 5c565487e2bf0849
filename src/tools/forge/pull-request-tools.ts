import * as z from "zod";
import {
  currentBranchOf,
  isProtected,
  readDefaultBranch,
  requireAgentBranch,
  requireOwnBranch,
} from "../../forge/checkout/branches.js";
import { GitHubError } from "../../forge/client.js";
import { endDraft, readPullRequest } from "../../forge/github/pull-requests.js";
import type { Operation } from "../../forge/operation.js";
import { fullNameOf, type Repo } from "../../forge/scope.js";
import { messageOf, UserError } from "../../model/errors.js";
import { requiredText } from "../tool.js";
import { ADDS_TO_GITHUB, forgeTool, type Reply } from "./forge-tool.js";
import { body, branchName, id, listOf, repoChoice } from "./parameters.js";

const DISCLOSURE = "This pull request was prepared with AI assistance";

interface OpenPull {
  readonly number: number;
  readonly html_url: string;
  readonly draft?: boolean;
}

export const createPullRequestTool = forgeTool({
  name: "create_pull_request",
  level: "branch",
  description:
    "Open a draft pull request from a pushed ai/* branch to a protected branch. A line that discloses AI assistance is added. If one is already open, it is returned.",
  schema: z.strictObject({
    title: requiredText,
    body: body.default(""),
    head: branchName.optional().describe("Default: the current branch"),
    base: branchName.optional().describe("Default: the repository's default branch"),
    draft: z.boolean().optional().describe("Always true"),
    ...repoChoice,
  }),
  annotations: ADDS_TO_GITHUB,
  async run(input, operation) {
    const { forge } = operation;
    const head = input.head ?? (await currentBranchOf(forge.root));
    const repo = operation.repo(input, `:${head ?? "HEAD"}`);
    requireAgentBranch(operation, head, "the head of a pull request");
    operation.require(
      "draft",
      input.draft !== false,
      "A pull request is opened only as a draft; mark_ready ends that.",
    );
    const { github } = operation;
    const base = input.base ?? (await readDefaultBranch(github, repo));
    operation.require(
      "base_protected",
      isProtected(operation, base),
      `The base must be a protected branch (${forge.policy.protected_branches.join(", ")}), and ${base} is not among the policy's protected_branches.`,
    );
    const reply = ({ number, html_url: url, draft = false }: OpenPull, created: boolean): Reply => ({
      data: { repo: fullNameOf(repo), number, url, head, base, draft, created },
      lines: [
        created
          ? `Opened draft pull request #${number}, ${head} into ${base}: ${url}`
          : `Pull request #${number}, ${head} into ${base}, is already open, and was left as it is: ${url}`,
      ],
    });
    const earlier = await findOpenPull(operation, repo, head, base);
    if (earlier) return reply(earlier, false);

    // The line comes first, where an unclosed comment or code fence in the text cannot hide it.
    const text = `_${DISCLOSURE} (${operation.requester.client.replace(/[^\w .-]/g, "")}, through truegraph)._\n\n${input.body}`;
    const fields = { title: forge.conceal(input.title), body: forge.conceal(text.trimEnd()), head, base, draft: true };
    try {
      const { data } = await operation.write(async () => {
        const response = await github.request("POST /repos/{owner}/{repo}/pulls", { ...repo, ...fields });
        operation.commit = response.data.head.sha;
        return response;
      });
      return reply(data, true);
    } catch (error) {
      if (!(error instanceof GitHubError) || error.httpStatus !== 422) throw error;
      // Another server may have been quicker.
      const other = await findOpenPull(operation, repo, head, base);
      if (other) return reply(other, false);
      throw new UserError(`${error.message} Check that ${head} is pushed, and has commits that ${base} lacks.`);
    }
  },
});

async function findOpenPull(
  operation: Operation,
  repo: Repo,
  head: string,
  base: string,
): Promise<OpenPull | undefined> {
  const filter = { state: "open", head: `${repo.owner}:${head}`, base, per_page: 100 } as const;
  const pulls = await operation.github.paginate("GET /repos/{owner}/{repo}/pulls", { ...repo, ...filter });
  // GitHub ignores a filter that it cannot make sense of.
  const found = pulls.find((pull) => pull.head.ref === head && pull.base.ref === base);
  if (found) operation.commit = found.head.sha;
  return found;
}

export const markReadyTool = forgeTool({
  name: "mark_ready",
  level: "write",
  description: "Mark a draft pull request from an ai/* branch as ready for review, and request reviews.",
  schema: z.strictObject({
    pull_number: id,
    reviewers: listOf(15).default([]).describe("Logins"),
    team_reviewers: listOf(15).default([]).describe("Teams' slugs"),
    ...repoChoice,
  }),
  annotations: ADDS_TO_GITHUB,
  async run(input, operation) {
    const repo = operation.repo(input, `#${input.pull_number}`);
    const { github } = operation;
    const pull = await readPullRequest(github, repo, input.pull_number);
    operation.commit = pull.head.sha;
    operation.require(
      "open",
      pull.state === "open",
      `Pull request #${pull.number} is ${pull.merged ? "merged" : "closed"}.`,
    );
    requireAgentBranch(operation, pull.head.ref, "marked ready");
    requireOwnBranch(operation, repo, pull.head.repo);

    // CODEOWNERS and recommend_reviewers write a user as @login and a team as @org/slug.
    const names = input.reviewers.map((name) => name.replace(/^@/, ""));
    const missing = (wanted: readonly string[], asked: readonly string[]): string[] =>
      [...new Set(wanted)].filter((name) => !asked.some((other) => other.toLowerCase() === name.toLowerCase()));
    const users = names.filter((name) => !name.includes("/"));
    const teams = [...input.team_reviewers, ...names.filter((name) => name.includes("/"))].map((name) =>
      name.replace(/^.*[@/]/, ""),
    );
    const reviewers = missing(users, pull.requested_reviewers?.map(({ login }) => login) ?? []);
    const team_reviewers = missing(teams, pull.requested_teams?.map(({ slug }) => slug) ?? []);

    if (pull.draft) await operation.write(() => endDraft(github, pull));
    if (reviewers.length + team_reviewers.length > 0) {
      const route = "POST /repos/{owner}/{repo}/pulls/{pull_number}/requested_reviewers";
      await operation
        .write(() => github.request(route, { ...repo, pull_number: pull.number, reviewers, team_reviewers }))
        .catch((error: unknown) => {
          throw new UserError(`#${pull.number} is ready for review, but no review was requested. ${messageOf(error)}`);
        });
    }
    const requested = [...users, ...teams];
    return {
      data: { number: pull.number, url: pull.html_url, draft: false, reviewers: users, team_reviewers: teams },
      lines: [
        `Pull request #${pull.number} ${pull.draft ? "is now" : "was already"} ready for review: ${pull.html_url}`,
        ...(requested.length > 0 ? [`Reviews are requested from ${requested.join(", ")}.`] : []),
      ],
    };
  },
});
