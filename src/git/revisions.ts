import { UsageError, UserError } from "../model/errors.js";
import { clip } from "../model/words.js";
import type { Repository } from "./repository.js";

const DEEPEN = "This clone is shallow: run git fetch --unshallow, or check out with fetch-depth: 0.";

/** The full hash of the commit that a user's revision names, if there is one. Only hashes go on to other commands. */
export async function findCommit(repository: Repository, revision: string): Promise<string | undefined> {
  if (/^[-^]|\p{Cc}/u.test(revision) || revision.trim() === "") {
    throw new UsageError(
      `${JSON.stringify(clip(revision, 200))} is not a valid revision. Pass a branch, a tag or a commit hash; none starts with "-".`,
    );
  }
  const commit = `${revision.trim()}^{commit}`;
  return repository.valueIfAny(["rev-parse", "--verify", "--quiet", "--end-of-options", commit]);
}

export async function resolveCommit(repository: Repository, revision: string): Promise<string> {
  const hash = await findCommit(repository, revision);
  if (hash !== undefined) return hash;
  const unknown = `Unknown revision "${clip(revision, 200)}": it names no single commit here.`;
  if (repository.head === undefined) throw new UserError(`${unknown} The current branch has no commits yet.`);
  if (await findCommit(repository, `origin/${revision}`)) throw new UserError(`${unknown} Try origin/${revision}.`);
  throw new UserError(`${unknown} ${repository.isShallow ? DEEPEN : "Pass a branch, a tag or a commit hash."}`);
}

/** Where two commits, given by their hashes, parted. Unrelated histories have no such commit. */
export async function mergeBase(repository: Repository, one: string, other: string): Promise<string | undefined> {
  return repository.valueIfAny(["merge-base", one, other]);
}

/** The two ends of `A..B` or `A...B`. As in git, one that is left out is HEAD. */
export function splitRange(text: string): { from: string; to: string; isSymmetric: boolean } | undefined {
  const [, from, dots, to] = text.match(/^(.*?)(\.\.\.?)(.*)$/) ?? [];
  return dots ? { from: from || "HEAD", to: to || "HEAD", isSymmetric: dots === "..." } : undefined;
}
