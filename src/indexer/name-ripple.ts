// Many edits add or change a declaration that few files name. Their ripple starts at those, and not at every importer.
import { passesOnKey, RIPPLE, takesWholeKey } from "../model/facts.js";
import { identifiersIn } from "../model/words.js";
import type { Backlog } from "../store/backlog.js";
import { hashOf, readProjectFile } from "../workspace/text.js";
import { spreadRipple } from "./ripple.js";

/** Past this many, the files that may hold a name are taken to hold it. */
const MAX_READ_FILES = 1000;

/** The files that can observe a change in another file's isolated declarations. */
export function observersOfNames(backlog: Backlog, root: string): string[] {
  const changes = backlog.changedNames();
  return changes.size === 0 ? [] : [...namersOf(changes, backlog, root), ...takersOf([...changes.keys()], backlog)];
}

function namersOf(changes: ReadonlyMap<string, readonly string[]>, backlog: Backlog, root: string): string[] {
  const namesBeside = (path: string): Set<string> =>
    new Set([...changes].flatMap(([changed, names]) => (changed === path ? [] : names)));
  const candidates = backlog
    .possibleObserversOf([...new Set([...changes.values()].flat())])
    .filter(({ path }) => changes.size > 1 || !changes.has(path));
  if (candidates.length === 0) return [];
  const { distances, wholeProjects } = spreadRipple({
    files: backlog
      .startsOfRipples()
      .map((file) => ({ ...file, ripple: changes.has(file.path) ? RIPPLE.surface : RIPPLE.none })),
    opaque: [],
    projects: backlog.projects(),
    importersOf: (paths) => backlog.dependentsOf(paths),
  });
  return (
    candidates
      // The names in a macro are looked up where it is used.
      .filter(({ path, hasMacros }) => distances.has(path) || wholeProjects.size > 0 || hasMacros)
      .filter(({ path, hash, dirty }, at) => {
        // A dirty file is not analysed yet, so it may use the whole module.
        if (dirty > 0 || at >= MAX_READ_FILES) return true;
        const [text, names] = [readProjectFile(root, path), namesBeside(path)];
        return hashOf(text) !== hash || identifiersIn(text).some((word) => names.has(word));
      })
      .map(({ path }) => path)
  );
}

/** The files that use one of these modules as a whole, as `Object.values(ops)` does, directly or through re-exports. */
function takersOf(paths: readonly string[], { keys }: Backlog): string[] {
  const modules = new Set(paths);
  for (const path of modules) for (const passer of keys.dependingOn([passesOnKey(path)])) modules.add(passer);
  return keys.dependingOn([...modules].map(takesWholeKey));
}
