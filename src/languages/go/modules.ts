import { join } from "node:path";
import { compareText } from "../../model/graph.js";
import { childOf, folderOf, foldersUpFrom, isWithin, joinPaths, nameOf } from "../../model/paths.js";
import { readTextIfPossible } from "../../workspace/text.js";
import type { WorkspaceView } from "../analysis.js";
import type { Siblings } from "../packages/siblings.js";

export interface ModuleVersion {
  readonly path: string;
  readonly version: string;
}

/** A folder of the project that holds the packages whose import paths start with a prefix. */
interface LocalRoot {
  readonly prefix: string;
  readonly folder: string;
}

/** What a `go.mod` says, with the `go.work` above it. */
export interface GoModule {
  readonly folder: string;
  /** The start of its packages' import paths. */
  readonly path: string;
  /** The folder of that `go.work`. */
  readonly workspace: string | undefined;
  /** The folders of the modules that it uses. */
  readonly members: readonly string[];
  /** The path that each is imported by, and the module that is downloaded for it. */
  readonly dependencies: readonly { readonly path: string; readonly source: ModuleVersion }[];
  /** The modules that are replaced by folders. */
  readonly replaced: readonly LocalRoot[];
}

/** The words of each directive with a verb, such as `require`. */
type Manifest = (verb: string) => string[][];

/** From this Go on, a `go.mod` also lists the dependencies of its dependencies. */
const LISTS_ALL_SINCE = "1.17";

const isModulePath = (path: string): boolean => path.split("/").every((part) => /^[\w.~+-]*[\w~+-]$/.test(part));
/** Others could name any folder. */
const isWellFormed = ({ path, version }: ModuleVersion): boolean => isModulePath(path) && /^v[\w.+-]+$/.test(version);

/** The modules of a repository, the shallowest first. */
export function readModules(root: string, { configs }: WorkspaceView): GoModule[] {
  return modulesAmong([...configs.keys()], (path) => readTextIfPossible(join(root, path)) ?? "");
}

export function modulesAmong(paths: readonly string[], textOf: (path: string) => string): GoModule[] {
  const configs = new Set(paths);
  const read = (path: string): string => (configs.has(path) ? textOf(path) : "");
  return paths
    .filter((path) => nameOf(path) === "go.mod")
    .sort((a, b) => a.split("/").length - b.split("/").length || compareText(a, b))
    .flatMap((path) => {
      const folder = folderOf(path);
      const workspace = foldersUpFrom(folder).find((each) => configs.has(childOf(each, "go.work")));
      return readModule(folder, workspace, read) ?? [];
    });
}

/** A module that another repository publishes takes the place of its download, as if it were replaced. */
export function withSiblings(module: GoModule, siblings: Siblings): GoModule {
  const published = module.dependencies.flatMap(({ path }) => {
    const folder = siblings.requiredBy(module.folder, path)?.folder;
    return folder === undefined ? [] : { prefix: path, folder };
  });
  return { ...module, replaced: [...module.replaced, ...published] };
}

function manifestIn(text: string): Manifest {
  const directives = [...text.replace(/\/\/.*/g, "").matchAll(/^\s*(\w+)\s*(?:\(([^)]*)\)|(.*))/gm)].flatMap(
    ([, verb, block, line]) =>
      (block ?? line ?? "").split("\n").map((each) => ({
        verb,
        words: (each.match(/"[^"]*"|\S+/g) ?? []).map((word) => word.replace(/^["`]|["`]$/g, "")),
      })),
  );
  return (wanted) =>
    directives.filter(({ verb, words }) => verb === wanted && words.length > 0).map(({ words }) => words);
}

function readModule(
  folder: string,
  workspace: string | undefined,
  read: (path: string) => string,
): GoModule | undefined {
  const own = manifestIn(read(childOf(folder, "go.mod")));
  const path = own("module")[0]?.[0];
  if (path === undefined) return undefined;
  const work = manifestIn(workspace === undefined ? "" : read(childOf(workspace, "go.work")));
  const replacements = [...replacementsIn(work, workspace ?? ""), ...replacementsIn(own, folder)];
  const isOld = (own("go")[0]?.[0] ?? "").localeCompare(LISTS_ALL_SINCE, "en", { numeric: true }) < 0;
  const listed = [...(isOld ? downloadsIn(read(childOf(folder, "go.sum"))) : []), ...own("require")];
  const versions = new Map(listed.map(([name = "", version = ""]) => [name, version]));
  const dependencies = [...versions].map(([name, version]) => {
    const source = replacements.find((each) => each.path === name && (each.version ?? version) === version)?.source;
    return { path: name, source: source ?? { path: name, version } };
  });
  return {
    folder,
    path,
    workspace,
    members: work("use").map(([each]) => joinPaths(workspace ?? "", `./${each}`)),
    dependencies: dependencies.filter((each) => isModulePath(each.path) && isWellFormed(each.source)),
    replaced: replacements.flatMap((each) =>
      each.folder === undefined ? [] : { prefix: each.path, folder: each.folder },
    ),
  };
}

/** The paths and versions whose code a `go.sum` has a sum of. A module's versions rise, so the one in use comes last. */
function downloadsIn(sums: string): string[][] {
  return [...sums.matchAll(/^(\S+) (v[^\s/]+) /gm)].map(([, ...words]) => words);
}

/** `a v1.0.0 => b v2.0.0` replaces one version by another module, and `a => ../a` all by a folder. */
function replacementsIn(
  manifest: Manifest,
  from: string,
): { path: string; version: string | undefined; folder?: string; source?: ModuleVersion }[] {
  return manifest("replace").map((words) => {
    const arrow = words.indexOf("=>");
    const [path = "", version] = words.slice(0, arrow);
    const [target = "", targetVersion] = words.slice(arrow + 1);
    return targetVersion
      ? { path, version, source: { path: target, version: targetVersion } }
      : { path, version, folder: joinPaths(from, `./${target}`) };
  });
}

export function moduleAround(modules: readonly GoModule[], path: string): GoModule | undefined {
  return modules.findLast(({ folder }) => isWithin(folder, path));
}

/** The standard library's own packages have no prefix. */
export const ownRootOf = ({ path, folder }: GoModule): LocalRoot => ({ prefix: path === "std" ? "" : path, folder });

/** Of modules with one path, an import in a folder means the nearest. */
export function nearestFirst(roots: readonly LocalRoot[], from: string): LocalRoot[] {
  const around = foldersUpFrom(from);
  const distance = ({ folder }: LocalRoot): number => around.findIndex((each) => isWithin(each, folder));
  return roots.toSorted((a, b) => distance(a) - distance(b));
}

/** The folders in which an import may lie, the likeliest first. */
export function foldersNamed(modules: readonly GoModule[], importPath: string, from: string): string[] {
  const own = moduleAround(modules, from);
  const fits = ({ prefix }: LocalRoot): boolean => isWithin(prefix, importPath);
  const others = nearestFirst(modules.map(ownRootOf).filter(fits), own?.folder ?? "");
  return [...(own ? [...own.replaced, ownRootOf(own)].filter(fits) : []), ...others]
    .sort((a, b) => b.prefix.length - a.prefix.length)
    .map(({ prefix, folder }) => joinPaths(folder, `./${importPath.slice(prefix.length)}`));
}
