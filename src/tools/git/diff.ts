import * as z from "zod";
import type { Revisions } from "../../git/change-set.js";
import type { Comparison } from "../../git/differences.js";
import { ownRevisions } from "../../git/own-revisions.js";
import type { Repository } from "../../git/repository.js";
import { mergeBase, resolveCommit, splitRange } from "../../git/revisions.js";
import { untrackedFiles } from "../../git/working-tree.js";
import { UserError } from "../../model/errors.js";
import { counted } from "../../model/words.js";
import { type DiffView, diffParameters, renderDiff, viewDiff } from "./diff-view.js";
import { describeEnds, type Ends, endsOf } from "./ends.js";
import { type GitTool, noteOnUnborn, repositoryFolder, revision, SHALLOW } from "./git-tool.js";

const schema = z.strictObject({
  base: revision.describe("The older revision; default HEAD"),
  compare: revision.describe("The newer revision; default: the working tree"),
  merge_base: z.boolean().default(false).describe("Only what compare adds since the two parted, as in base...compare"),
  ...diffParameters,
  repository: repositoryFolder,
});

type Diff = DiffView & Omit<Ends, "head"> & { readonly compare: Ends["head"] };

export const diffTool: GitTool<z.infer<typeof schema>, Diff> = {
  name: "git_diff",
  description:
    "What differs between two revisions, or one and the working tree: files, changed symbols, a bounded diff.",
  schema,
  async find({ repositories }, input) {
    const range = input.compare ? undefined : splitRange(input.base ?? "");
    const [base, head] = range ? [range.from, range.to] : [input.base || undefined, input.compare || undefined];
    const path = repositories.rule.admit(input.path ?? "");
    const own = await ownRevisions(repositories.at(path), { base, head });
    const fromParting = input.merge_base || range?.isSymmetric === true;
    const parts = await own.repositories.map((repository) => compare(repository, own.of(repository), fromParting));
    const comparisons = new Map(parts.map((part) => [part.repository, part]));
    const untracked = head ? 0 : (await own.repositories.flatMap((repository) => untrackedFiles(repository))).length;
    const { size, showing } = await viewDiff(repositories.root, comparisons, { ...input, path }, [
      ...own.notes,
      own.repositories.note(
        (repository) => comparisons.get(repository)?.haveDiverged === true,
        "The two have diverged, so the base's own commits show in reverse; merge_base leaves them out.",
      ),
      untracked > 0 && `Left out, as in git: ${counted(untracked, "untracked file")}.`,
      noteOnUnborn(own.repositories),
    ]);
    const { head: newer, ...ends } = endsOf(parts);
    return { size, showing: (steps) => ({ ...ends, compare: newer, ...showing(steps) }) };
  },
  render: (diff, input) => [describeEnds({ ...diff, head: diff.compare }), ...renderDiff(diff, input)],
};

async function compare(
  repository: Repository,
  revisions: Revisions,
  fromParting: boolean,
): Promise<Comparison & { readonly repository: Repository; readonly haveDiverged: boolean }> {
  const named = revisions.base ? await resolveCommit(repository, revisions.base) : repository.head;
  const head = revisions.head ? await resolveCommit(repository, revisions.head) : undefined;
  const tip = head ?? repository.head;
  const parting = named && tip && named !== tip ? await mergeBase(repository, named, tip) : named;
  if (fromParting && named && !parting)
    throw new UserError(
      `The two share no history. ${repository.isShallow ? SHALLOW : "Compare them without merge_base."}`,
    );
  const base = fromParting ? parting : named;
  return { repository, base, head, haveDiverged: parting !== undefined && parting !== base && parting !== tip };
}
