import * as z from "zod";
import { orNote } from "../../forge/client.js";
import { type Comment, readComments, readIssue } from "../../forge/github/discussion.js";
import { fullNameOf } from "../../forge/scope.js";
import { UsageError } from "../../model/errors.js";
import { excerpt, forgeHeading, leading, oneLine } from "../reply.js";
import { offset } from "../tool.js";
import { untrustedBlock, untrustedFields } from "../untrusted.js";
import { ADDS_TO_GITHUB, forgeTool, READS_GITHUB } from "./forge-tool.js";
import { id, listOf, repoChoice, requiredBody } from "./parameters.js";

/** Tells our comments from a person's, who may well have the same account. */
const COMMENT_MARK = "<!-- AI-assisted, posted through truegraph -->";

const issueOrPull = {
  issue_number: id.optional().describe("The number of an issue or a pull request"),
  pull_number: id.optional().describe("The same as issue_number"),
};

function numberOf(input: { issue_number?: number | undefined; pull_number?: number | undefined }): number {
  const number = input.issue_number ?? input.pull_number;
  if (number !== undefined && number === (input.pull_number ?? number)) return number;
  throw new UsageError("Pass one of issue_number and pull_number.");
}

/** Bodies are indented, so that none can pass for the heading of another person's comment. */
export function commentLines({ author, created_at, about, body }: Comment): string[] {
  return [`@${author} ${created_at}${about ? ` (${oneLine(about)})` : ""}:`, indented(body)];
}

export function indented(text: string): string {
  return text.trim().replace(/^/gm, "  ");
}

export const getIssueTool = forgeTool({
  name: "get_issue",
  level: "read",
  description: "Read a GitHub issue with its comments.",
  schema: z.strictObject({ issue_number: id, ...repoChoice, offset: offset.describe("The first comment to show") }),
  annotations: READS_GITHUB,
  async run(input, operation) {
    const repo = operation.repo(input, `#${input.issue_number}`);
    const issue = await readIssue(operation.github, repo, input.issue_number);
    const all = await orNote(operation.notes, "The comments", readComments(operation.github, repo, issue.number));
    if (issue.is_pull_request) operation.notes.push("This is a pull request; get_pull_request shows its diff.");
    return (room) => {
      const body = input.offset > 1 ? "" : excerpt(issue.body, room);
      const whole = leading(all?.slice(input.offset - 1) ?? [], room, (comment) => comment.body.length + 40);
      const comments = whole.map((comment) => ({ ...comment, body: excerpt(comment.body, room) }));
      const isCut = body !== issue.body || comments.some((comment, at) => comment.body !== whole[at]?.body);
      return {
        data: {
          repo: fullNameOf(repo),
          ...issue,
          body,
          comments,
          comments_total: all?.length ?? null,
          truncated: isCut || comments.length < (all?.length ?? 0),
          ...untrustedFields("title", "labels", "body", "comments"),
        },
        lines: [
          `${fullNameOf(repo)}#${issue.number} ${issue.state}, by @${issue.author} ${issue.url}`,
          ...(issue.assignees.length > 0 ? [`assignees: ${issue.assignees.join(", ")}`] : []),
          ...untrustedBlock("issue", [
            `title: ${oneLine(issue.title, 300)}`,
            ...(issue.labels.length > 0 ? [`labels: ${oneLine(issue.labels.join(", "), 500)}`] : []),
            ...(body ? [body] : []),
          ]),
          ...(all ? [forgeHeading("comments", comments.length, all.length, input.offset)] : []),
          ...(comments.length > 0 ? untrustedBlock("comments", comments.flatMap(commentLines)) : []),
        ],
      };
    };
  },
});

export const commentTool = forgeTool({
  name: "comment",
  level: "write",
  description: "Comment on an issue or a pull request. The same text is never posted twice.",
  schema: z.strictObject({ ...issueOrPull, body: requiredBody, ...repoChoice }),
  annotations: ADDS_TO_GITHUB,
  async run(input, operation) {
    const number = numberOf(input);
    const repo = operation.repo(input, `#${number}`);
    const normalised = (text: string): string => text.replace(/\r\n?/g, "\n").trim();
    const body = `${operation.forge.conceal(input.body.trimEnd())}\n\n${COMMENT_MARK}`;
    const comments = await readComments(operation.github, repo, number);
    const earlier = comments.find((comment) => normalised(comment.body) === normalised(body));
    if (earlier)
      return { data: { url: earlier.url, created: false }, lines: [`This comment is already there: ${earlier.url}`] };
    const route = "POST /repos/{owner}/{repo}/issues/{issue_number}/comments";
    const { data } = await operation.write(() =>
      operation.github.request(route, { ...repo, issue_number: number, body }),
    );
    return {
      data: { url: data.html_url, created: true },
      lines: [`Commented on ${operation.target}: ${data.html_url}`],
    };
  },
});

export const addLabelsTool = forgeTool({
  name: "add_labels",
  level: "write",
  description: "Add labels to an issue or a pull request. Those that it has stay.",
  schema: z.strictObject({
    ...issueOrPull,
    labels: listOf(100).refine((labels) => labels.length > 0, "name at least one"),
    ...repoChoice,
  }),
  annotations: ADDS_TO_GITHUB,
  async run(input, operation) {
    const number = numberOf(input);
    const repo = operation.repo(input, `#${number}`);
    const { github } = operation;
    const { labels } = input;
    const route = "POST /repos/{owner}/{repo}/issues/{issue_number}/labels";
    await operation.write(() => github.request(route, { ...repo, issue_number: number, labels }));
    return { data: { added: labels }, lines: [`Labelled ${operation.target}: ${oneLine(labels.join(", "), 2000)}`] };
  },
});
