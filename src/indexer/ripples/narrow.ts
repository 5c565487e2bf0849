// Most edits change parts of a surface that few files name. Their ripple goes from name to name, not along imports.
import type { Backlog } from "../../store/work/backlog.js";
import type { SurfaceChanges } from "../../store/work/surface-table.js";
import { Observers } from "./observers.js";
import { NO_RIPPLE, type Ripple, type Spread } from "./wide.js";

/** It never goes beyond the wide ripple of the same files, which it becomes if following the names takes too long. */
export function narrowRipple(
  backlog: Backlog,
  root: string,
  changes: ReadonlyMap<string, SurfaceChanges>,
  spread: Spread,
): Ripple {
  const origins = [...changes].filter(([, { parts }]) => parts.length > 0);
  if (origins.length === 0) return NO_RIPPLE;
  let known: Ripple | undefined;
  const wide = (): Ripple => (known ??= spread(origins.map(([path]) => path)));
  const observers = new Observers(backlog, root, { origins: new Set(origins.map(([path]) => path)), wide });
  for (const [path, { parts }] of origins) observers.noteChanges(path, parts);
  if (!observers.follow()) return wide();
  // A file was resolved against its own present text, but maybe not against another's.
  const namers = [...observers.files].filter((path) => changes.size > 1 || !changes.has(path));
  const beyond = spread([...observers.exposed]);
  if (namers.length + beyond.distances.size + beyond.wholeProjects.size === 0) return NO_RIPPLE;
  const bounds = wide();
  const reachesGlobal = beyond.wholeProjects.size > 0;
  const distances = new Map(reachesGlobal ? bounds.distances : []);
  for (const [path, distance] of beyond.distances) distances.set(path, distance + 1);
  for (const path of observers.files) distances.set(path, 1);
  // Without a global, no file but an importer can depend on the changed ones.
  if (bounds.wholeProjects.size > 0) return { ...NO_RIPPLE, distances, wholeProjects: beyond.wholeProjects };
  return { ...NO_RIPPLE, distances: new Map([...distances].filter(([path]) => bounds.distances.has(path))) };
}
