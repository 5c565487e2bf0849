// A new import can bring a global or a package into every program that loads its file, and a lost one can take it out.
import { groupBy } from "../../model/collections.js";
import type { Backlog } from "../../store/work/backlog.js";
import type { Loader, Loads, SurfaceChanges } from "../../store/work/surface-table.js";

const without = (all: readonly string[], some: readonly string[] = []): string[] =>
  all.filter((each) => !some.includes(each));

/** The projects that load one of those only by an import that came or went. Their engine must say what they now see. */
export function projectsLoadingAnew(backlog: Backlog, changes: ReadonlyMap<string, SurfaceChanges>): string[] {
  const changed = [...changes].filter(([, { loads }]) => loads.files.length + loads.packages.length > 0);
  const projects = changed.length > 0 ? backlog.projects() : [];
  // A file's own project has told that with the file's analysis.
  if (projects.length < 2) return [];
  const loaders = new Map(backlog.surfaces.loaders().map((file) => [file.path, file]));

  /** What is loaded from some roots by the imports that have stayed. */
  function steadyFrom(roots: readonly string[]): { files: Set<string>; ambient: Set<string> } {
    const [files, ambient] = [new Set(roots), new Set<string>()];
    for (const path of files) {
      const { global, files: targets = [], packages = [] }: Partial<Loader> = loaders.get(path) ?? { global: 1 };
      const unsteady = changes.get(path)?.loads;
      for (const target of without(targets, unsteady?.files)) files.add(target);
      for (const name of without(packages, unsteady?.packages)) ambient.add(name);
      if (global) ambient.add(path);
    }
    return { files, ambient };
  }

  const atStake = (path: string, { files, packages }: Loads): string[] => {
    const { ambient } = steadyFrom([path]);
    return [...packages, ...steadyFrom(files).ambient].filter((each) => !ambient.has(each));
  };
  const stakes = changed.flatMap(([path, { loads }]) => atStake(path, loads));
  if (stakes.length === 0) return [];
  const byProject = groupBy(loaders.values(), ({ project }) => project);
  return projects
    .filter(({ key, borrowed }) => {
      const { files, ambient } = steadyFrom((byProject.get(key) ?? []).map(({ path }) => path));
      if (stakes.every((each) => ambient.has(each))) return false;
      // What it borrows may be loaded by one of those imports too, so that counts only here.
      return [files, steadyFrom(borrowed).files].some((loaded) => changed.some(([path]) => loaded.has(path)));
    })
    .map(({ key }) => key);
}
