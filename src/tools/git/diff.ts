import * as z from "zod";
import { mergeBase, resolveCommit, splitRange } from "../../git/revisions.js";
import { untrackedFiles } from "../../git/working-tree.js";
import { UserError } from "../../model/errors.js";
import { counted } from "../../model/words.js";
import { type DiffView, diffParameters, renderDiff, viewDiff } from "./diff-view.js";
import { type GitTool, revision, SHALLOW } from "./git-tool.js";

const schema = z.strictObject({
  base: revision.describe("The older revision; default HEAD"),
  compare: revision.describe("The newer revision; default: the working tree"),
  merge_base: z.boolean().default(false).describe("Only what compare adds since the two parted, as in base...compare"),
  ...diffParameters,
});

/** A null base is the empty tree, and a null compare is the working tree. */
type Diff = DiffView & { readonly base: string | null; readonly compare: string | null };

export const diffTool: GitTool<z.infer<typeof schema>, Diff> = {
  name: "git_diff",
  description:
    "What differs between two revisions, or one and the working tree: files, changed symbols, a bounded diff.",
  schema,
  async find({ repository }, input) {
    const range = input.compare ? undefined : splitRange(input.base ?? "");
    const [older, newer] = range ? [range.from, range.to] : [input.base, input.compare];
    const named = older ? await resolveCommit(repository, older) : repository.head;
    const head = newer ? await resolveCommit(repository, newer) : undefined;
    const tip = head ?? repository.head;
    const parting = named && tip && named !== tip ? await mergeBase(repository, named, tip) : named;
    const fromParting = input.merge_base || range?.isSymmetric === true;
    if (fromParting && named && !parting)
      throw new UserError(
        `The two share no history. ${repository.isShallow ? SHALLOW : "Compare them without merge_base."}`,
      );
    const base = fromParting ? parting : named;
    const untracked = head ? 0 : (await untrackedFiles(repository)).length;
    const { size, showing } = await viewDiff(repository, { base, head }, input, [
      parting !== undefined &&
        parting !== base &&
        parting !== tip &&
        "The two have diverged, so the base's own commits show in reverse; merge_base leaves them out.",
      untracked > 0 && `Left out, as in git: ${counted(untracked, "untracked file")}.`,
      !repository.head && "The current branch has no commits yet.",
    ]);
    return { size, showing: (steps) => ({ base: base ?? null, compare: head ?? null, ...showing(steps) }) };
  },
  render: (diff, input) => [
    `from ${diff.base?.slice(0, 10) ?? "nothing"} to ${diff.compare?.slice(0, 10) ?? "the working tree"}`,
    ...renderDiff(diff, input),
  ],
};
