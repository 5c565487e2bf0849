// Where the helper looks for an imported package. This stands in for the go command, which would refuse a manifest with
// one bad line, and could download.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { groupBy } from "../../model/collections.js";
import { stampAt } from "../../workspace/stamps.js";
import { readTextIfPossible } from "../../workspace/text.js";
import { type GoModule, type ModuleVersion, nearestFirst, ownRootOf } from "./modules.js";

/** A folder, in the project or else absolute, that holds the packages whose import paths start with a prefix. */
interface ImportRoot {
  readonly prefix: string;
  readonly folder: string;
  readonly isLibrary?: boolean;
}

interface ImportRoots {
  readonly modules: Readonly<Record<string, readonly ImportRoot[]>>;
  readonly shared: readonly ImportRoot[];
  readonly library: readonly ImportRoot[];
}

/** Each module has its own versions of its dependencies, and may fall back on those of the others. */
export function importRootsOf(root: string, modules: readonly GoModule[], goRoot: string): ImportRoots {
  const library = ["src", "src/vendor"].map((each) => ({ prefix: "", folder: join(goRoot, each), isLibrary: true }));
  const dependencies = modules.map((module) => dependencyRootsOf(root, module));
  const local = modules.map(ownRootOf);
  const namesakes = [...groupBy(local, ({ prefix }) => prefix).values()].filter(({ length }) => length > 1).flat();
  const own = modules.map((module, at) => [
    module.folder,
    [...module.replaced, ownRootOf(module), ...nearestFirst(namesakes, module.folder), ...(dependencies[at] ?? [])],
  ]);
  const distinct = new Map(dependencies.flat().map((each) => [each.folder, each]));
  return {
    modules: { "": [], ...Object.fromEntries(own) },
    shared: [...local, ...distinct.values(), ...library.slice(0, 1)],
    library,
  };
}

interface Installed {
  /** By absolute path. */
  readonly inputs: Readonly<Record<string, string>>;
  /** Which dependencies are there. It is the same for every checkout that has them. */
  readonly present: unknown;
}

export function installedFor(root: string, modules: readonly GoModule[]): Installed {
  const cached = modules.flatMap((module) => module.dependencies.map((each) => cachedFolderOf(each.source)));
  const lists = modules.flatMap((module) => vendorFoldersOf(root, module)).map((each) => join(each, "modules.txt"));
  return {
    inputs: Object.fromEntries([...new Set([...cached, ...lists])].map((each) => [each, stampAt(each)])),
    present: [cached.map(existsSync), lists.map(readTextIfPossible)],
  };
}

function dependencyRootsOf(root: string, module: GoModule): ImportRoot[] {
  const vendors = vendorFoldersOf(root, module);
  return module.dependencies.flatMap(({ path, source }) =>
    [...vendors.map((each) => join(each, path)), cachedFolderOf(source)].map((folder) => ({ prefix: path, folder })),
  );
}

function vendorFoldersOf(root: string, { folder, workspace = folder }: GoModule): string[] {
  return [...new Set([workspace, folder])].map((each) => join(root, each, "vendor"));
}

/** Where a dependency lies once it is downloaded. */
function cachedFolderOf({ path, version }: ModuleVersion): string {
  const { GOMODCACHE, GOPATH } = process.env;
  const cache = GOMODCACHE || join(GOPATH?.split(delimiter)[0] || join(homedir(), "go"), "pkg/mod");
  return resolve(
    cache,
    `${path}@${version}`.replace(/[A-Z]/g, (letter) => `!${letter.toLowerCase()}`),
  );
}
