import * as z from "zod";
import { type Commit, cutOffCommits, readCommits } from "../../git/history.js";
import { ownRevisions } from "../../git/own-revisions.js";
import { originOf, type Repositories } from "../../git/repositories.js";
import type { Repository } from "../../git/repository.js";
import { resolveCommit } from "../../git/revisions.js";
import { UserError } from "../../model/errors.js";
import { clip } from "../../model/words.js";
import { requiredText } from "../tool.js";
import { untrustedBlock, untrustedFields } from "../untrusted.js";
import { type DiffView, diffParameters, renderDiff, viewDiff } from "./diff-view.js";
import { type GitTool, inline, repositoryFolder } from "./git-tool.js";

const BODY_LENGTH = 3000;

const schema = z.strictObject({
  commit_hash: requiredText.describe("A hash, or any revision such as HEAD~2"),
  ...diffParameters,
  repository: repositoryFolder,
});

type Detail = Commit &
  DiffView & { readonly repository?: string; readonly untrusted: string; readonly diff_known: boolean };

export const commitDetailTool: GitTool<z.infer<typeof schema>, Detail> = {
  name: "git_commit_detail",
  description: "One commit: its message, its files, the symbols that it changed, and a bounded diff.",
  schema,
  async find({ repositories }, input) {
    const path = repositories.rule.admit(input.path ?? "");
    const [repository, hash] = await commitIn(repositories.at(path), input.commit_hash);
    const [commits, cutOff] = await Promise.all([readCommits(repository, [hash]), cutOffCommits(repository)]);
    const commit = commits[0] as Commit;
    const isKnown = !cutOff.has(hash);
    const { size, showing } = await viewDiff(
      repositories.root,
      new Map(isKnown ? [[repository, { base: commit.parents[0], head: hash }]] : []),
      { ...input, path },
      [
        !isKnown &&
          "This shallow clone lacks the commit's parent, so its changes are not known; git fetch --deepen=1 gets it.",
        commit.parents.length > 1 && "This is a merge, and is compared with its first parent.",
        repository.prefix !== "" && `Only the files under the project's root, ${repository.prefix}, are shown.`,
      ],
    );
    const message = { subject: clip(commit.subject, 500), body: clip(commit.body, BODY_LENGTH) };
    const marks = untrustedFields("author", "email", "subject", "body", "patch");
    return {
      size,
      showing: (steps) => ({
        ...originOf(repository),
        ...commit,
        ...message,
        ...marks,
        diff_known: isKnown,
        ...showing(steps),
      }),
    };
  },
  render(detail, input) {
    const { hash, parents, author, email, date, subject, body } = detail;
    const ancestry = parents.slice(0, 10).map((parent) => `, parent ${parent.slice(0, 10)}`);
    return [
      `commit ${hash}${detail.repository ? ` of ${inline(detail.repository)}` : ""}, ${date}${ancestry.join("")}`,
      ...untrustedBlock("commit message", [
        `Author: ${inline(author)} <${inline(email)}>`,
        subject,
        ...(body ? ["", body] : []),
      ]),
      ...(detail.diff_known ? renderDiff(detail, input) : []),
    ];
  },
};

/** A hash is of one repository, or of its clones. A name such as HEAD means another commit in each. */
async function commitIn(repositories: Repositories, revision: string): Promise<readonly [Repository, string]> {
  const own = await ownRevisions(repositories, { head: revision });
  const found = await own.repositories.map(
    async (each) => [each, await resolveCommit(each, own.of(each).head ?? revision)] as const,
  );
  const [first] = found;
  if (first && found.every(([, hash]) => hash === first[1])) return first;
  throw new UserError(
    `${inline(revision)} is a commit in each of ${own.repositories.listed()}. Pass one of them as repository.`,
  );
}
