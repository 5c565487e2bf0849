import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { compareText } from "../../model/graph.js";
import { folderOf, foldersUpFrom, isWithin, joinPaths, nameOf } from "../../model/paths.js";
import { readTextIfPossible } from "../../workspace/text.js";
import type { WorkspaceView } from "../analysis.js";

interface ModuleVersion {
  readonly path: string;
  readonly version: string;
}

/** What a `go.mod` says. */
export interface GoModule {
  readonly folder: string;
  /** The start of its packages' import paths. */
  readonly path: string;
  readonly goVersion: string | undefined;
  readonly requires: readonly ModuleVersion[];
  /** Each leads to a folder of the project, or else to another module at a version. */
  readonly replaces: readonly { readonly path: string; readonly folder?: string; readonly other?: ModuleVersion }[];
}

export function isModulePath(path: string): boolean {
  return !path.startsWith("-") && path.split("/").every((part) => /^[\w.~+-]*[\w~+-]$/.test(part));
}

/** The go command takes only a full version, whose major agrees with the end of the path: `y/v2 v2.0.0`, not `y v2.0.0`. */
export function isValidVersion({ path, version }: ModuleVersion): boolean {
  const [, major, incompatible] =
    version.match(/^v(0|[1-9]\d*)(?:\.(?:0|[1-9]\d*)){2}(?:-[\w.-]+)?(\+incompatible)?$/) ?? [];
  if (major === undefined || !isModulePath(path)) return false;
  if (path.startsWith("gopkg.in/")) {
    const named = path.match(/\.v(\d+)(-unstable)?$/)?.[1];
    return named === major || (named === "1" && version.startsWith("v0.0.0-"));
  }
  const named = path.match(/\/v([\d.]+)$/)?.[1];
  return named === undefined ? Number(major) < 2 || incompatible !== undefined : named === major && Number(major) > 1;
}

/** The modules of a repository, the shallowest first. */
export function readModules(root: string, { configs }: WorkspaceView): GoModule[] {
  return [...configs.keys()]
    .filter((path) => nameOf(path) === "go.mod")
    .sort((a, b) => a.split("/").length - b.split("/").length || compareText(a, b))
    .flatMap((path) => readModule(folderOf(path), readTextIfPossible(join(root, path)) ?? "") ?? []);
}

function readModule(folder: string, text: string): GoModule | undefined {
  const directives = [...text.replace(/\/\/.*/g, "").matchAll(/^\s*(\w+)\s*(?:\(([^)]*)\)|(.*))/gm)].flatMap(
    ([, verb, block, line]) =>
      (block ?? line ?? "").split("\n").map((each) => ({
        verb,
        words: (each.match(/"[^"]*"|\S+/g) ?? []).map((word) => word.replace(/^["`]|["`]$/g, "")),
      })),
  );
  const all = (wanted: string): string[][] =>
    directives.filter(({ verb, words }) => verb === wanted && words.length > 0).map(({ words }) => words);
  const path = all("module")[0]?.[0];
  if (path === undefined) return undefined;
  return {
    folder,
    path,
    goVersion: all("go")[0]?.[0],
    requires: all("require").map(([required = "", version = ""]) => ({ path: required, version })),
    replaces: all("replace").map((words) => {
      const [target = "", version] = words.slice(words.indexOf("=>") + 1);
      const replaced = words[0] as string;
      return version
        ? { path: replaced, other: { path: target, version } }
        : { path: replaced, folder: joinPaths(folder, target) };
    }),
  };
}

export function moduleAround(modules: readonly GoModule[], path: string): GoModule | undefined {
  return modules.findLast(({ folder }) => isWithin(folder, path));
}

/** The folders in which an import may lie, the likeliest first. */
export function foldersNamed(modules: readonly GoModule[], importPath: string, from: string): string[] {
  const own = moduleAround(modules, from);
  const around = foldersUpFrom(folderOf(from));
  const nearness = ({ folder }: { folder: string }): number => around.findIndex((each) => isWithin(each, folder));
  const local = (own?.replaces ?? []).flatMap(({ path, folder }) => (folder === undefined ? [] : [{ path, folder }]));
  return (
    [...local, ...modules.toSorted((a, b) => nearness(a) - nearness(b))]
      // The standard library's own packages have no prefix.
      .map(({ path, folder }) => ({ prefix: path === "std" ? "" : path, folder }))
      .filter(({ prefix }) => isWithin(prefix, importPath))
      .sort((a, b) => b.prefix.length - a.prefix.length)
      .map(({ prefix, folder }) => joinPaths(folder, `./${importPath.slice(prefix.length)}`))
  );
}

export function moduleCache(): string {
  const { GOMODCACHE, GOPATH } = process.env;
  return GOMODCACHE || join(GOPATH?.split(delimiter)[0] || join(homedir(), "go"), "pkg/mod");
}

/** Where a dependency lies once it is downloaded. */
export function cachedFolderOf({ path, version }: ModuleVersion): string {
  return join(
    moduleCache(),
    `${path}@${version}`.replace(/[A-Z]/g, (letter) => `!${letter.toLowerCase()}`),
  );
}
