// Which repositories hold the files that are indexed.
import { existsSync } from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import { AT_ONCE, Repositories } from "../../git/repositories.js";
import { Repository } from "../../git/repository.js";
import { openTree } from "../../indexer/changes.js";
import { UserError } from "../../model/errors.js";
import { compareText } from "../../model/graph.js";
import { childOf } from "../../model/paths.js";
import { entriesIn, type FileTree } from "../../workspace/files/file-tree.js";
import { indexIn } from "../../workspace/location.js";

export interface Scope {
  /** The folder of the one repository that is wanted, or a folder that holds several. */
  readonly only?: string | undefined;
  /** Whether a root that is a repository itself also counts those that were cloned into it. */
  readonly withClones?: boolean | undefined;
  readonly signal?: AbortSignal | undefined;
}

export async function findRepositories(root: string, { only, withClones, signal }: Scope = {}): Promise<Repositories> {
  const outer = await Repository.find(root, signal);
  // A repository further up that tracks nothing here, such as one for a home folder's settings, is not the project's.
  const isOwn = outer !== undefined && (outer.prefix === "" || (await tracksAnything(outer)));
  if (isOwn && !withClones && !only) return new Repositories(root, [outer]);
  const tree = await openTree({ root, db: indexIn(root) });
  const { tops, files } = surveyFolders(root, tree, [""]);
  const clones = isOwn ? await withoutSubmodules(outer, tops) : tops;
  const below = await pLimit(AT_ONCE).map(clones, (folder) => Repository.below(root, folder, signal));
  const children = below.filter((child) => child !== undefined);
  // Git takes a folder whose `.git` is damaged for no repository at all.
  const damaged = clones.filter((_, at) => below[at] === undefined);
  const loose = [...files, ...surveyFolders(root, tree, damaged).files];
  const own = outer && (isOwn || children.length === 0) ? [outer] : [];
  if (own.length + children.length === 0)
    throw new UserError(
      `${root} is not a git repository, nor inside one, and holds none. Run git init there, or pass another --root.`,
    );
  const found = new Repositories(root, [...own, ...children], own.length > 0 ? [] : loose);
  return only ? found.only(only) : found;
}

async function tracksAnything(repository: Repository): Promise<boolean> {
  return (await repository.run(["ls-files"], { maxBytes: 1 })).stdout.length > 0;
}

/** A submodule is compared by the commits that its parent records, and has no base of its own. */
async function withoutSubmodules(repository: Repository, tops: readonly string[]): Promise<string[]> {
  if (tops.length === 0 || !existsSync(join(repository.top, ".gitmodules"))) return [...tops];
  const tracked = new Set(await repository.fields(["ls-files", "-z", ...repository.pathspec(...tops)]));
  return tops.filter((top) => !tracked.has(top));
}

/** The outermost repositories below some folders that are indexed, and the files outside them. */
function surveyFolders(root: string, tree: FileTree, starts: readonly string[]): { tops: string[]; files: string[] } {
  const tops: string[] = [];
  const files: string[] = [];
  const pending = [...starts];
  for (const folder of pending) {
    const entries = entriesIn(join(root, folder));
    if (!starts.includes(folder) && entries.some(({ name }) => name === ".git")) tops.push(folder);
    else
      for (const entry of entries) {
        const path = childOf(folder, entry.name);
        if (!entry.isDirectory()) files.push(path);
        else if (tree.enters(path)) pending.push(path);
      }
  }
  return { tops: tops.sort(compareText), files };
}
