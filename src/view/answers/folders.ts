// Sums up many paths as a few folders.
import { groupBy, tally } from "../../model/collections.js";
import { compareText } from "../../model/graph.js";

export interface FolderGroup {
  /** A folder, which ends in a slash, or one file. */
  readonly path: string;
  readonly members: readonly string[];
}

export interface FolderCount {
  readonly path: string;
  readonly count: number;
}

const MAX_COUNTED = 500;
/** A folder with this share says nothing as a whole, so it is split whatever the room. */
const NEARLY_ALL = 0.85;

export const isIn = (group: string, path: string): boolean =>
  group === "" || group.endsWith("/") ? path.startsWith(group) : path === group;

/**
 * Splits paths where they first part, and then the largest folders again while there are at most `room` groups.
 * With room for three, `src/` and `test/` may become `src/api/`, `src/ui/` and `test/`. The largest comes first.
 */
export function groupByFolder(paths: readonly string[], room: number): FolderGroup[] {
  const pending = paths.length > 0 ? partsOf(groupOf(paths)) : [];
  const done: FolderGroup[] = [];
  for (let group = pending.sort(bySize).shift(); group; group = pending.sort(bySize).shift()) {
    const others = pending.length + done.length;
    if (others + 2 > room) return [...done, group, ...pending].sort(bySize);
    const parts = partsOf(group);
    const isNearlyAll = group.members.length > paths.length * NEARLY_ALL;
    if (parts.length > 1 && (others + parts.length <= room || isNearlyAll)) pending.push(...parts);
    else done.push(group);
  }
  return done.sort(bySize);
}

export function countByFolder(paths: readonly string[], room: number): FolderCount[] {
  return groupByFolder(paths, room)
    .slice(0, MAX_COUNTED)
    .map(({ path, members }) => ({ path, count: members.length }));
}

/** `repositories` are folders. A path in none of them has the empty one. */
export const repositoryOf = (repositories: readonly string[], path: string): string =>
  repositories.find((folder) => isIn(folder, path)) ?? "";

export function countByRepository(paths: readonly string[], repositories: readonly string[]): FolderCount[] {
  const counts = tally(paths.map((path) => repositoryOf(repositories, path)));
  return [...counts].flatMap(([path, count]) => (path ? { path, count } : []));
}

const bySize = (a: FolderGroup, b: FolderGroup): number =>
  b.members.length - a.members.length || compareText(a.path, b.path);

/** Named after the deepest folder that holds them all, or after their one file. */
export function groupOf(members: readonly string[]): FolderGroup {
  let path = members[0] ?? "";
  for (const member of members)
    while (!isIn(path, member)) path = path.slice(0, path.lastIndexOf("/", path.length - 2) + 1);
  return { path, members };
}

function partsOf({ path, members }: FolderGroup): FolderGroup[] {
  const entryOf = (member: string): string => member.slice(0, member.indexOf("/", path.length) + 1 || undefined);
  return [...groupBy(members, entryOf).values()].map(groupOf);
}
