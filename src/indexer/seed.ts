// A new worktree differs from its siblings in a few files, so its index starts as a copy of one of theirs.

import { statSync } from "node:fs";
import type { LanguageSupport } from "../languages/language.js";
import { LANGUAGE_SUPPORTS } from "../languages/registry.js";
import { codeOf, UserError } from "../model/errors.js";
import type { Connection } from "../store/connection.js";
import { copyVectors, resolvedSizesIn } from "../store/copies.js";
import { copyIndex, openIndex } from "../store/index-file.js";
import { AskedFiles } from "../store/work/asked-files.js";
import { Backlog } from "../store/work/backlog.js";
import { siblingProjectsOf } from "../workspace/checkouts.js";
import { indexIn, type Location } from "../workspace/location.js";
import type { Suspect } from "./changes.js";
import { invalidateLayouts } from "./invalidation.js";

/** Of the siblings, only so many are compared: those that were updated last. */
const MAX_COMPARED = 4;
/** With less in common, mending a copy takes longer than a build. */
const LEAST_SHARE_ALIKE = 0.5;

/** Makes the index from the sibling's that is most like these files, if any is. The caller holds the writer's lock. */
export async function seedIndex({ root, db }: Location, files: readonly Suspect[]): Promise<Connection | undefined> {
  const sizes = new Map(files.flatMap(({ path, stats }) => (stats ? [[path, stats.size]] : [])));
  const recent = siblingProjectsOf(root)
    .map(indexIn)
    .map((file) => ({ file, updatedAt: statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .filter(({ updatedAt }) => updatedAt > 0)
    .sort((a, b) => b.updatedAt - a.updatedAt)
    .slice(0, MAX_COMPARED);
  let best: { readonly file: string; readonly share: number } | undefined;
  for (const { file } of recent) {
    const share = (await fromSibling(file, (index) => shareAlike(index, sizes))) ?? 0;
    if (share > (best?.share ?? LEAST_SHARE_ALIKE)) best = { file, share };
  }
  if (!best) return undefined;
  const sibling = best.file;
  return fromSibling(sibling, async (index) => {
    await copyVectors(sibling, db);
    return copyIndex(index, db);
  });
}

/**
 * Gives an index to this folder. What it knew of other folders and processes is dropped, and its layouts are worked out
 * again, since the dependencies that are installed here may differ. Gives the families that have one.
 */
export function moveIndex(index: Connection, root: string): LanguageSupport[] {
  index.setMeta("root", root);
  for (const key of ["writer", "background", "watcher", "incidents"] as const) index.setMeta(key, undefined);
  new AskedFiles(index).closeAll();
  const laidOut = LANGUAGE_SUPPORTS.filter(({ id }) => new Backlog(index, id).layout);
  const backlogs = laidOut.map(({ id }) => new Backlog(index, id));
  invalidateLayouts(index, backlogs);
  for (const backlog of backlogs) backlog.layout &&= { ...backlog.layout, hasMoved: true };
  return laidOut;
}

/** A sibling's index that is damaged, closed to us, of another version or just being removed is passed over. */
async function fromSibling<Result>(
  file: string,
  use: (index: Connection) => Result | Promise<Result>,
): Promise<Result | undefined> {
  let index: Connection | undefined;
  try {
    index = openIndex(file);
    return index && (await use(index));
  } catch (error) {
    if (error instanceof UserError || codeOf(error) !== "") return undefined;
    throw error;
  } finally {
    index?.close();
  }
}

/** The share of its source files that are resolved, and here have the same size. Sizes need no file to be read. */
function shareAlike(index: Connection, sizes: ReadonlyMap<string, number>): number {
  const sources = resolvedSizesIn(index);
  const alike = sources.filter(([path, size]) => sizes.get(path) === size);
  return alike.length / sources.length;
}
