import * as z from "zod";
import { type Commit, cutOffCommits, readCommits } from "../../git/history.js";
import { resolveCommit } from "../../git/revisions.js";
import { clip } from "../../model/words.js";
import { requiredText } from "../tool.js";
import { untrustedBlock, untrustedFields } from "../untrusted.js";
import { type DiffView, diffParameters, renderDiff, viewDiff } from "./diff-view.js";
import { type GitTool, inline } from "./git-tool.js";

const BODY_LENGTH = 3000;

const schema = z.strictObject({
  commit_hash: requiredText.describe("A hash, or any revision such as HEAD~2"),
  ...diffParameters,
});

type Detail = Commit & DiffView & { readonly untrusted: string; readonly diff_known: boolean };

export const commitDetailTool: GitTool<z.infer<typeof schema>, Detail> = {
  name: "git_commit_detail",
  description: "One commit: its message, its files, the symbols that it changed, and a bounded diff.",
  schema,
  async find({ repository }, input) {
    const hash = await resolveCommit(repository, input.commit_hash);
    const [commits, cutOff] = await Promise.all([readCommits(repository, [hash]), cutOffCommits(repository)]);
    const commit = commits[0] as Commit;
    const isKnown = !cutOff.has(hash);
    const { size, showing } = await viewDiff(
      repository,
      isKnown ? { base: commit.parents[0], head: hash } : undefined,
      input,
      [
        !isKnown &&
          "This shallow clone lacks the commit's parent, so its changes are not known; git fetch --deepen=1 gets it.",
        commit.parents.length > 1 && "This is a merge, and is compared with its first parent.",
        repository.prefix !== "" && `Only the files under the project's root, ${repository.prefix}, are shown.`,
      ],
    );
    const message = { subject: clip(commit.subject, 500), body: clip(commit.body, BODY_LENGTH) };
    const marks = untrustedFields("author", "email", "subject", "body", "patch");
    return { size, showing: (steps) => ({ ...commit, ...message, ...marks, diff_known: isKnown, ...showing(steps) }) };
  },
  render(detail, input) {
    const { hash, parents, author, email, date, subject, body } = detail;
    const ancestry = parents.slice(0, 10).map((parent) => `, parent ${parent.slice(0, 10)}`);
    return [
      `commit ${hash}, ${date}${ancestry.join("")}`,
      ...untrustedBlock("commit message", [
        `Author: ${inline(author)} <${inline(email)}>`,
        subject,
        ...(body ? ["", body] : []),
      ]),
      ...(detail.diff_known ? renderDiff(detail, input) : []),
    ];
  },
};
