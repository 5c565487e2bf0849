// Decides what one program loads. A module depends only on its imports, the options and its ambient context, so
// any program that agrees with its project on the last two gives the same answers. Small projects can thus be loaded
// together, where one by one each would load all that it imports again; and a huge one can be loaded in slices.
import { isHuge, type Project } from "../projects/grouping.js";
import type { ImportGraph } from "./import-graph.js";
import type { Roots } from "./program.js";

/** A program this large repays its libraries. */
const ENOUGH_FILES = 800;
/** Where projects seldom fit together, looking further would only scan the whole repository early. */
const MAX_MISFITS = 30;

export interface ProgramPlan {
  readonly projects: readonly [Project, ...Project[]];
  /** Set if it holds only these files of its one project. */
  readonly slice?: ReadonlySet<string>;
}

/** Once half of what is loaded is there to be analysed, all programs together load the repository about twice. */
const isWorthLoading = (wanted: number, loaded: ReadonlySet<string>): boolean =>
  wanted >= ENOUGH_FILES && loaded.size <= 2 * wanted;

export function withCompanions(graph: ImportGraph, project: Project, candidates: readonly Project[]): ProgramPlan {
  const optionsOf = ({ options }: Project): string => JSON.stringify({ ...options, paths: undefined });
  const likenessOf = (each: Project): string | undefined => {
    const { ambient, installed, mustBeAlone } = graph.ambientContextOf(each);
    // The imports of indexed files are all answered beforehand, so only installed ones can go by `paths`.
    const paths = installed.length > 0 || each.options.typeRoots?.length ? each.options.paths : undefined;
    return mustBeAlone ? undefined : JSON.stringify([ambient, installed, paths]);
  };
  const options = optionsOf(project);
  const alike = candidates.filter((each) => !isHuge(each) && optionsOf(each) === options);
  const likeness = alike.length > 0 ? likenessOf(project) : undefined;
  const projects: [Project, ...Project[]] = [project];
  if (likeness === undefined) return { projects };
  const loaded = new Set<string>();
  let [wanted, misfits] = [0, 0];
  for (const each of [project, ...alike]) {
    if (likenessOf(each) !== likeness) {
      if (++misfits > MAX_MISFITS) break;
      continue;
    }
    [wanted, misfits] = [wanted + each.files.length, 0];
    if (each !== project) projects.push(each);
    graph.extend(loaded, each, [...each.files, ...each.shared]);
    if (isWorthLoading(wanted, loaded)) break;
  }
  return { projects };
}

/** `waiting` are files of the project, in the order in which they will be asked for. */
export function sliceOf(graph: ImportGraph, project: Project, waiting: Iterable<string>): ProgramPlan {
  const { ambient } = graph.ambientContextOf(project);
  const files = new Set<string>();
  graph.extend(files, project, [...ambient, ...project.shared]);
  let wanted = 0;
  for (const path of waiting) {
    graph.extend(files, project, [path]);
    // Where everything imports everything, the whole project costs little more, and serves every later edit too.
    if (files.size > project.files.length / 2) return { projects: [project] };
    if (isWorthLoading(++wanted, files)) break;
  }
  return { projects: [project], slice: files };
}

/** How many indexed files the engine would load, at least. */
export function sizeOf(graph: ImportGraph, { projects, slice }: ProgramPlan): number {
  return slice?.size ?? Math.max(...projects.map((project) => graph.ambientContextOf(project).size));
}

/** A plan for one whole project outlasts a layout, so its files are looked up anew in `current`. */
export function rootsOf(
  graph: ImportGraph,
  { projects, slice }: ProgramPlan,
  current: ReadonlyMap<string, Project>,
): Roots {
  const all = projects.flatMap(({ key }) => current.get(key) ?? []);
  // A huge project gets the same ambient context whether it is loaded whole or in slices.
  const huge = all.find(isHuge);
  const { ambient = [], installed = [] } = huge ? graph.ambientContextOf(huge) : {};
  const paths = slice ? [...slice].sort() : all.flatMap(({ files, shared }) => [...files, ...shared]);
  return { paths: [...new Set([...paths, ...ambient])], installed };
}
