import * as z from "zod";
import { readDefaultBranch, requireUnprotected } from "../../forge/checkout/branches.js";
import { type GitHub, unlessMissing } from "../../forge/client.js";
import { checksOf, readActionsRuns, readCheckRuns, readStatuses, workflowRunsOf } from "../../forge/github/ci.js";
import { loginOf } from "../../forge/github/discussion.js";
import { mergeGuards } from "../../forge/github/merge-guards.js";
import { insidersAmong, readPullRequest, readReviews, verdictsOf } from "../../forge/github/pull-requests.js";
import { fullNameOf, type Repo } from "../../forge/scope.js";
import { UserError } from "../../model/errors.js";
import { counted } from "../../model/words.js";
import { excerpt, oneLine } from "../reply.js";
import { text } from "../tool.js";
import { requireApproval } from "./approval.js";
import { ADDS_TO_GITHUB, CANNOT_BE_UNDONE, forgeTool } from "./forge-tool.js";
import { body, branchName, commitSha, id, refName, repoChoice } from "./parameters.js";

/** About six seconds. */
const MERGEABLE_POLLS = 5;

/** Text that the agent or a stranger wrote is quoted, so that it cannot pass for a line of the question. */
function quotedLine(label: string, value: string | undefined): string[] {
  return value ? [`${label}: ${JSON.stringify(excerpt(value, 1000))}`] : [];
}

export const mergePrTool = forgeTool({
  name: "merge_pr",
  level: "merge",
  description:
    "Merge a pull request, once a person has approved that for its head commit; the client asks them. It needs an approving review, at least one check and all green, no conflict and no draft.",
  schema: z.strictObject({
    pull_number: id,
    merge_method: z.enum(["merge", "squash", "rebase"]).default("merge"),
    sha: commitSha.optional().describe("The head that you expect"),
    commit_title: text.optional(),
    commit_message: body.optional(),
    ...repoChoice,
  }),
  annotations: CANNOT_BE_UNDONE,
  async run(input, operation, call) {
    const { pull_number, merge_method, commit_title, commit_message } = input;
    const repo = operation.repo(input, `#${pull_number}`);
    const { github } = operation;
    const pull = await readPullRequest(github, repo, pull_number, MERGEABLE_POLLS);
    const { sha } = pull.head;
    operation.commit = sha;
    operation.require(
      "expected_head",
      sha.startsWith(input.sha ?? ""),
      `The head has moved to ${sha}, from ${input.sha}.`,
    );
    if (pull.merged) {
      const data = { number: pull_number, merged: true, head: sha, merge_commit: pull.merge_commit_sha };
      return { data, lines: [`Pull request #${pull_number} is already merged, as ${pull.merge_commit_sha}.`] };
    }
    operation.require("open", pull.state === "open", `Pull request #${pull_number} is closed.`);
    const [reviews, checkRuns, statuses, runs = []] = await Promise.all([
      readReviews(github, repo, pull_number),
      readCheckRuns(github, repo, sha),
      readStatuses(github, repo, sha),
      // An Enterprise server may have Actions switched off.
      unlessMissing(readActionsRuns(github, repo, sha)),
    ]);
    const verdicts = verdictsOf(pull, reviews);
    const approvers = await insidersAmong(github, repo, verdicts.approved_by, reviews);
    const checks = [...checksOf(checkRuns, runs), ...statuses.checks];
    operation.requireAll(mergeGuards(pull, { verdicts, approvers, checks, runs: workflowRunsOf(runs) }));

    const question = [
      `Merge pull request ${fullNameOf(repo)}#${pull_number} into ${pull.base.ref} (method: ${merge_method})?`,
      `Commit: ${sha}, on ${pull.head.label ?? pull.head.ref}, by ${loginOf(pull.user)}`,
      `Approved by ${oneLine(approvers.join(", "))}; ${counted(checks.filter(({ state }) => state === "success").length, "check")} passed`,
      pull.html_url,
      ...quotedLine("Title", pull.title),
      ...quotedLine("Commit title", commit_title),
      ...quotedLine("Commit message", commit_message),
    ];
    await requireApproval(operation, call, question, [pull.base.ref, merge_method, commit_title, commit_message]);
    const merged = await operation.write(async () => {
      const route = "PUT /repos/{owner}/{repo}/pulls/{pull_number}/merge";
      const { data } = await github.request(route, {
        ...repo,
        pull_number,
        sha,
        merge_method,
        commit_title,
        commit_message,
      });
      if (!data.merged) throw new UserError(`GitHub did not merge it: ${oneLine(data.message)}`);
      return data.sha;
    });
    return {
      data: { number: pull_number, merged: true, head: sha, merge_commit: merged },
      lines: [`Merged pull request #${pull_number} at ${sha} into ${pull.base.ref}, as ${merged}.`],
    };
  },
});

export const deleteBranchTool = forgeTool({
  name: "delete_branch",
  level: "merge",
  description:
    "Delete an unprotected branch on GitHub, once a person has approved that for its last commit; the client asks them. The local branch stays.",
  schema: z.strictObject({ branch: branchName, ...repoChoice }),
  annotations: CANNOT_BE_UNDONE,
  async run({ branch, ...choice }, operation, call) {
    const repo = operation.repo(choice, `:${branch}`);
    requireUnprotected(operation, branch);
    const { github } = operation;
    const ref = `heads/${branch}`;
    const commit = await commitOfRef(github, repo, ref);
    if (!commit) {
      // A repository that the token cannot see gives the same 404 as a branch that is gone.
      await readDefaultBranch(github, repo);
      return {
        data: { branch, deleted: false },
        lines: [`${fullNameOf(repo)} has no branch ${branch}; nothing was deleted.`],
      };
    }
    operation.commit = commit;
    await requireApproval(operation, call, [
      `Delete the branch ${branch} of ${fullNameOf(repo)}?`,
      `Commit: ${commit}`,
    ]);
    await operation.write(() => github.request("DELETE /repos/{owner}/{repo}/git/refs/{ref}", { ...repo, ref }));
    return {
      data: { branch, commit, deleted: true },
      lines: [`Deleted ${branch} of ${fullNameOf(repo)}; it was at ${commit}.`],
    };
  },
});

export const createTagTool = forgeTool({
  name: "create_tag",
  level: "merge",
  description:
    "Create a tag on GitHub, once a person has approved that for its commit; the client asks them. A tag is never moved.",
  schema: z.strictObject({
    tag: refName.overwrite((name) => name.replace(/^refs\/tags\//, "")),
    sha: refName.optional().describe("A commit or a branch; default: the default branch"),
    message: body.optional().describe("Makes it an annotated tag"),
    ...repoChoice,
  }),
  annotations: ADDS_TO_GITHUB,
  async run({ tag, sha, message, ...choice }, operation, call) {
    const repo = operation.repo(choice, `:refs/tags/${tag}`);
    const { github } = operation;
    const ref = sha ?? (await readDefaultBranch(github, repo));
    const commit = /^[0-9a-f]{40}$/.test(ref)
      ? ref
      : (await github.request("GET /repos/{owner}/{repo}/commits/{ref}", { ...repo, ref })).data.sha;
    operation.commit = commit;
    const tagged = await commitOfRef(github, repo, `tags/${tag}`);
    operation.require(
      "tag_free",
      (tagged ?? commit) === commit,
      `The tag ${tag} already exists, at ${tagged}, and is never moved.`,
    );
    if (tagged) return { data: { tag, commit, created: false }, lines: [`The tag ${tag} is already at ${commit}.`] };

    const question = [
      `Create the tag ${tag} in ${fullNameOf(repo)}?`,
      `Commit: ${commit}${ref === commit ? "" : ` (${ref})`}`,
      ...quotedLine("Message", message),
    ];
    await requireApproval(operation, call, question, [message]);
    await operation.write(async () => {
      const annotation = message
        ? await github.request("POST /repos/{owner}/{repo}/git/tags", {
            ...repo,
            tag,
            message,
            object: commit,
            type: "commit",
          })
        : undefined;
      const target = annotation?.data.sha ?? commit;
      await github.request("POST /repos/{owner}/{repo}/git/refs", { ...repo, ref: `refs/tags/${tag}`, sha: target });
    });
    return {
      data: { tag, commit, created: true },
      lines: [`Created the tag ${tag} at ${commit} in ${fullNameOf(repo)}.`],
    };
  },
});

/** Nothing if there is no such ref. An annotated tag is followed to its commit. */
async function commitOfRef(github: GitHub, repo: Repo, ref: string): Promise<string | undefined> {
  const found = await unlessMissing(github.request("GET /repos/{owner}/{repo}/git/ref/{ref}", { ...repo, ref }));
  const { type, sha } = found?.data.object ?? {};
  if (type !== "tag" || sha === undefined) return sha;
  return (await github.request("GET /repos/{owner}/{repo}/git/tags/{tag_sha}", { ...repo, tag_sha: sha })).data.object
    .sha;
}
