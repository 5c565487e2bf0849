import type { Repository } from "../git/repository.js";

const MAX_ENTRIES = 200;
/** What a user or an agent wrote here. A pull, a merge, a rebase or a reset brings in the work of others. */
const OWN_WORK = /^(commit( \(amend\))?|revert):/;

/**
 * Where HEAD was before the commits that were just made in this checkout, or nothing if there are none. They are those
 * after a time, in milliseconds, and after any of some commits.
 */
export async function headBeforeOwnCommits(
  repository: Repository,
  after: { readonly time: number; readonly commits: readonly string[] },
): Promise<string | undefined> {
  if (repository.head === undefined) return undefined;
  const log = await repository.text(["reflog", `-${MAX_ENTRIES}`, "--date=unix", "--format=%H %gd %gs", "HEAD", "--"]);
  const entries = [...log.matchAll(/^(\w+) HEAD@\{(\d+)\} (.*)$/gm)];
  const start = entries.find(([, commit = "", seconds, action = ""], at) => {
    const isSeen = after.commits.includes(commit) || Number(seconds) < Math.floor(after.time / 1000);
    // A new branch leaves HEAD where it was.
    const hasStayed = commit === entries[at + 1]?.[1];
    return isSeen || !(OWN_WORK.test(action) || hasStayed);
  })?.[1];
  return start === repository.head ? undefined : start;
}
