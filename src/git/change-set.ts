import { allChangedFiles, type ChangedFile, type Comparison } from "./differences.js";
import type { Repository } from "./repository.js";
import { mergeBase, resolveCommit } from "./revisions.js";

/** A change as a user names it. No base is HEAD, and no head is the working tree. */
export interface Revisions {
  readonly base?: string | undefined;
  readonly head?: string | undefined;
}

export interface ChangeSet extends Comparison {
  /** The commit that the given base names. `base` is where the change parted from it. */
  readonly target: string | undefined;
  readonly files: readonly ChangedFile[];
  readonly notes: readonly string[];
}

/** What a head adds to a base, as a pull request shows it: the base's own later commits are no part of it. */
export async function findChangeSet(repository: Repository, revisions: Revisions): Promise<ChangeSet> {
  const [target, head] = await Promise.all([
    revisions.base === undefined ? repository.head : resolveCommit(repository, revisions.base),
    revisions.head === undefined ? undefined : resolveCommit(repository, revisions.head),
  ]);
  const tip = head ?? repository.head;
  const parting = target && tip && target !== tip ? await mergeBase(repository, target, tip) : target;
  const comparison = { base: parting ?? target, head };
  const cause = repository.isShallow ? "in this shallow clone (git fetch --unshallow gets it)" : "at all";
  const notes =
    target === undefined || parting
      ? []
      : [`The base shares no history with the change ${cause}, so all that differs between them counts as changed.`];
  return { ...comparison, target, files: await allChangedFiles(repository, comparison), notes };
}
