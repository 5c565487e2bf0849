import { orNote } from "../../forge/client.js";
import { readChangedFiles, readCommitAuthors, readPullRequest } from "../../forge/github/pull-requests.js";
import type { Operation } from "../../forge/operation.js";
import { PathRule } from "../../git/path-rule.js";
import { Repository } from "../../git/repository.js";
import { visibleFiles } from "../../git/working-tree.js";
import { findRepositories } from "../../impact/project/find-repositories.js";
import { UsageError, UserError } from "../../model/errors.js";
import { isWithin } from "../../model/paths.js";
import {
  type ReviewersRequest,
  recommendReviewers,
  renderReviewers,
  reviewersSchema,
  reviewersTool,
} from "../git/reviewers.js";
import { forgeTool, READS_GITHUB, type Reply } from "./forge-tool.js";
import { localRange, notHere } from "./local-insight.js";
import { id } from "./parameters.js";

/** Takes the place of the git toolset's tool when both toolsets are served. */
export const recommendReviewersTool = forgeTool({
  name: reviewersTool.name,
  level: "read",
  description: reviewersTool.description.replace("a branch", "a branch, a pull request"),
  schema: reviewersSchema.extend({
    pull_request: id.optional().describe("The number of a pull request on origin, instead of branch and base"),
  }),
  annotations: READS_GITHUB,
  async run({ pull_request: number, branch, ...request }, operation, call): Promise<Reply> {
    const { root } = operation.forge;
    const repositories = await findRepositories(root, { only: request.repository, signal: call.signal });
    if (number !== undefined && (branch || request.base))
      throw new UsageError("Pass pull_request, or branch and base.");
    const subject =
      number === undefined
        ? { base: request.base || undefined, head: branch || undefined }
        : await subjectOfPull(operation, await Repository.open(root, call.signal), number, request);
    const { note, ...reply } = await recommendReviewers({ ...call, repositories }, { ...request, ...subject });
    if (note) operation.notes.push(note);
    return { data: reply, lines: renderReviewers(reply) };
  },
});

/** Without the commits, the files that GitHub lists still have a history here. */
async function subjectOfPull(
  operation: Operation,
  repository: Repository,
  number: number,
  { paths = [], exclude = [] }: ReviewersRequest,
): Promise<ReviewersRequest> {
  const repo = operation.repo({}, `#${number}`);
  const { github, notes } = operation;
  const pull = await readPullRequest(github, repo, number);
  const leftOut = [...exclude, pull.user?.login ?? ""];
  const range = await localRange(operation, repository, pull);
  if (range) return { ...range, exclude: leftOut };

  const [changed, known, authors = []] = await Promise.all([
    readChangedFiles(github, repo, number),
    visibleFiles(repository, ""),
    orNote(notes, "Its commits' authors", readCommitAuthors(github, repo, number)),
  ]);
  const names = new Set(changed.flatMap(({ filename, previous_filename }) => [filename, previous_filename]));
  const rule = new PathRule(repository.root);
  const wanted = paths.map((path) => rule.admit(path));
  const files = known.filter(
    (path) => names.has(repository.prefix + path) && (wanted.length === 0 || wanted.some((top) => isWithin(top, path))),
  );
  if (files.length === 0) throw new UserError(`${notHere(pull)}, and none of the files that it changes is here.`);
  notes.push(`${notHere(pull)}, so this goes by the whole files that it changes.`);
  return { paths: files, base: undefined, exclude: [...leftOut, ...authors] };
}
