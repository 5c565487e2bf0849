import { ModuleDetectionKind, type RawCompilerOptions } from "typescript/sync";
import { compareText } from "../../../model/graph.js";
import { folderOf, foldersUpFrom, isWithin } from "../../../model/paths.js";
import type { Siblings } from "../../packages/siblings.js";
import { isRenamed } from "../components/script.js";
import { type Conditions, conditionsOf } from "./conditions.js";
import type { Packages } from "./packages.js";
import type { Tsconfig } from "./tsconfigs.js";

/** One program's worth of files. */
export interface Project {
  readonly key: string;
  readonly options: RawCompilerOptions;
  readonly conditions: Conditions;
  /** The files whose edges this project decides. */
  readonly files: string[];
  /** Files that another project owns, loaded here for their globals. */
  readonly shared: readonly string[];
}

const isDeclarationFile = (path: string): boolean => /\.d\.[cm]?ts$/i.test(path);

/**
 * Gives each source to the config that an editor would use for it. The files that no config lists form projects of
 * their own, with the nearest config's options and declaration files, so that they add no globals to its program.
 */
export function groupIntoProjects(
  sources: readonly string[],
  configs: readonly Tsconfig[],
  packages: Packages,
  siblings: Siblings,
  defaultOptions: RawCompilerOptions,
): Project[] {
  const ranked = configs.toSorted((a, b) => a.rank - b.rank || compareText(a.path, b.path));
  const depthOver = (config: Tsconfig, path: string): number =>
    isWithin(config.folder, path) ? config.folder.length : -1;
  const known = new Set(sources);
  const owners = new Map<string, Tsconfig>();
  const byFolder = new Map<string, Tsconfig>();
  for (const config of ranked) {
    // A solution-style config lists nothing, and has no options worth lending.
    if (!byFolder.get(config.folder)?.files.length) byFolder.set(config.folder, config);
    for (const path of config.files) {
      const rival = owners.get(path);
      if (known.has(path) && (!rival || depthOver(config, path) > depthOver(rival, path))) owners.set(path, config);
    }
  }

  // The compiler lists no file that it knows by another name, so each goes with the nearest sources below its config's own folder.
  const neighbours = new Map<string, Tsconfig>();
  for (const [path, owner] of owners) {
    const rival = neighbours.get(folderOf(path));
    if (!rival || (rival !== owner && ranked.indexOf(owner) < ranked.indexOf(rival)))
      neighbours.set(folderOf(path), owner);
  }
  const ownerOfRenamed = (path: string): Tsconfig | undefined => {
    const nearest = foldersUpFrom(folderOf(path)).find((folder) => byFolder.has(folder) || neighbours.has(folder));
    return nearest === undefined || byFolder.has(nearest) ? undefined : neighbours.get(nearest);
  };

  // The scripts of repositories that lie side by side share no globals.
  const codebases = new Set(sources.map((path) => siblings.codebaseOf(path)));
  const outermost = (path: string): string =>
    (siblings.areSeveral && foldersUpFrom(folderOf(path)).findLast((folder) => codebases.has(folder))) || ".";

  const projects = new Map<string, Project>();
  for (const path of sources) {
    const owner = isRenamed(path) ? ownerOfRenamed(path) : owners.get(path);
    const config = owner ?? foldersUpFrom(folderOf(path)).flatMap((folder) => byFolder.get(folder) ?? [])[0];
    const isModule = packages.around(folderOf(path))[0]?.manifest.type === "module";
    const key = owner?.path ?? `${config?.path ?? outermost(path)} (unlisted${isModule ? " modules" : ""})`;
    let project = projects.get(key);
    if (!project) {
      const shared = (config?.files ?? []).filter((listed) => {
        const other = owners.get(listed);
        return other && other !== owner && (isDeclarationFile(listed) || other.folder === owner?.folder);
      });
      const options = config?.options ?? defaultOptions;
      const forced = !owner && isModule ? { moduleDetection: ModuleDetectionKind.Force } : {};
      const conditions = config?.conditions ?? conditionsOf({});
      project = { key, options: { ...options, ...forced }, conditions, files: [], shared: shared.sort() };
      projects.set(key, project);
    }
    project.files.push(path);
  }
  return [...projects.values()];
}

const MAX_UNSLICED_FILES = 4000;

/** Such a project is loaded in slices. */
export const isHuge = ({ files }: Pick<Project, "files">): boolean => files.length > MAX_UNSLICED_FILES;
