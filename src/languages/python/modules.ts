import { getOrCreate, memoized } from "../../model/collections.js";
import { globMatcher } from "../../model/glob.js";
import {
  childOf,
  folderOf,
  foldersUpFrom,
  isWithin,
  joinPaths,
  nameOf,
  spellingsOf,
  withPlainExtension,
} from "../../model/paths.js";
import type { ParsedFile } from "../../syntax/parsed-file.js";
import { hashOf } from "../../workspace/text.js";
import { treeKey } from "../parsed/parsed-files.js";
import type { Reader } from "../parsed/reader.js";
import { STANDARD_LIBRARY } from "./engines.js";
import { importFactsOf } from "./import-facts.js";
import { ANY } from "./written-paths.js";

const ENDINGS = ["/__init__.py", ".py", "/__init__.pyi", ".pyi"];

/** Provided by the files that add to `sys.path`. */
const SEARCH_PATH_KEY = "search path";
/** These run before all that lies in and below their folders. */
const RUNS_FIRST = /(^|\/)(conftest|__init__)\.py$/;
const STARTS_PROGRAM = /(^|\/)(manage|[aw]sgi|\w*settings(\/\w+)?)\.py$/;

const moduleKey = (module: string): string => `module ${module}`;
const topKey = (name: string): string => `top ${name}`;

/** A module is named by its path without an ending. Any segment of it may be the first of an absolute import. */
export const moduleOf = memoized(
  (path: string): string => withPlainExtension(path).replace(/(^|\/)__init__\.pyi?$|\.pyi?$/, ""),
  100_000,
);

export function moduleKeysOf(file: ParsedFile): [key: string, digest: string][] {
  const module = moduleOf(file.path);
  // What a program imports says whether its folder is on the path.
  const imported = PROGRAMS.includes(nameOf(module)) ? hashOf(programImportsOf(file)) : "";
  const keys = module.split("/").map((top): [string, string] => [topKey(top), ""]);
  keys.push([moduleKey(module), imported]);
  const { searchPath } = importFactsOf(file);
  return searchPath.length > 0 ? [...keys, [SEARCH_PATH_KEY, hashOf(JSON.stringify(searchPath))]] : keys;
}

function inOrder(files: ParsedFile[]): ParsedFile[] {
  if (files.length < 2) return files;
  const rank = ({ path }: ParsedFile): number =>
    ENDINGS.findIndex((ending) => `/${withPlainExtension(path)}`.endsWith(ending));
  const spellings = spellingsOf(files.map(({ path }) => path));
  const meant = files.filter(({ path }) => spellings.get(withPlainExtension(path)) === path);
  return meant.sort((a, b) => rank(a) - rank(b));
}

/** The names of an import hold no dots and no slashes, so there is nothing to normalise. */
const below = (module: string, names: readonly string[]): string => names.reduce(childOf, module);

/** All that `isProgramFolder` makes of a file's imports. One that is relative settles it. */
function programImportsOf({ path, imports }: ParsedFile): string {
  const tops = new Set(imports.map((each) => each.path.split(".")[0] ?? ""));
  if (tops.has("") || tops.has(nameOf(folderOf(moduleOf(path))))) return "within a package";
  return [...tops]
    .filter((top) => !STANDARD_LIBRARY.has(top))
    .sort()
    .join();
}

const PROGRAMS = ["main", "app", "server", "manage", "run"];

/** Finds modules as Python would, given the folders that are on its path. */
export class Modules {
  private readonly files = new Map<string, readonly ParsedFile[]>();
  /** By the importing file, and then by the dotted name. */
  private readonly names = new Map<string, Map<string, string | undefined>>();
  private readonly tops = new Map<string, string | undefined>();
  /** The modules that an engine would take for an import, and that a folder put on `sys.path` hides. */
  readonly hidden = new Set<string>();

  constructor(
    private readonly reader: Reader,
    private readonly rootsOf: (path: string) => readonly string[],
  ) {}

  /** The source comes before its stub. */
  filesOf(module: string): readonly ParsedFile[] {
    return getOrCreate(this.files, module, () => inOrder(this.reader.filesProviding(moduleKey(module))));
  }

  /** A folder of modules is a package even without `__init__.py`. */
  exists(module: string): boolean {
    return this.hasFile(module) || this.reader.isProvided(treeKey(module), false);
  }

  /** The module that an import in a file names, which may not exist. Nothing for one of a dependency. */
  named(dotted: string, from: string): string | undefined {
    const known = getOrCreate(this.names, from, () => new Map());
    return getOrCreate(known, dotted, () => this.find(dotted, from));
  }

  private find(dotted: string, from: string): string | undefined {
    const [, dots = "", rest = ""] = dotted.match(/^(\.*)(.*)$/) ?? [];
    const [top = "", ...inner] = rest.split(".");
    if (dots !== "") return joinPaths(folderOf(from), ...Array<string>(dots.length - 1).fill(".."), top, ...inner);
    const key = `${from} ${top} ${inner[0]}`;
    const found = getOrCreate(this.tops, key, () => this.topLevel(top, inner[0], from));
    return found === undefined ? undefined : below(found, inner);
  }

  /** Whether any file or folder of the project has this name, so that an import could start with it. */
  mayBeOurs(top: string): boolean {
    return this.reader.isProvided(topKey(top), false);
  }

  /** The modules whose paths fit a pattern such as `plugins/*`, or one that has only its end. */
  matching(pattern: string): string[] {
    if (!pattern.includes(ANY)) return this.hasFile(pattern) ? [pattern] : [];
    const segments = pattern.split("/");
    const folder = segments
      .slice(
        0,
        segments.findIndex((each) => each.includes(ANY)),
      )
      .join("/");
    const name = segments.findLast((each) => !each.includes(ANY));
    const paths = name === undefined ? [] : this.reader.pathsProviding(folder ? treeKey(folder) : topKey(name), false);
    const fits = globMatcher(pattern.replace(/[^*]/gu, (each) => (/[\w/]/.test(each) ? each : "?")));
    return [...new Set(paths.map(moduleOf))].filter(fits);
  }

  /** The folders that code puts on `sys.path` for a file: those that come before all others, and those after. */
  private addedFor(from: string): { first: string[]; last: string[] } {
    const added = { first: [] as string[], last: [] as string[] };
    const files = this.reader.filesProviding(SEARCH_PATH_KEY, false);
    const nearness = ({ path }: ParsedFile): number => (path === from ? from.length : folderOf(path).length);
    for (const file of files.sort((a, b) => nearness(b) - nearness(a))) {
      const isAbove = isWithin(folderOf(file.path), from);
      if (!isAbove && !STARTS_PROGRAM.test(file.path)) continue;
      const hasRun = file.path === from || (isAbove && RUNS_FIRST.test(file.path));
      for (const { folder, isFirst } of importFactsOf(file).searchPath) {
        // In `BASE_DIR / "apps"` with an imported `BASE_DIR`, that is one of the folders around.
        const [, rest] = folder.split(`${ANY}/`);
        const folders = rest ? foldersUpFrom(folderOf(file.path)).map((each) => childOf(each, rest)) : [folder];
        added[hasRun && isFirst ? "first" : "last"].push(...folders);
      }
    }
    return added;
  }

  private hasFile(module: string): boolean {
    return this.reader.isProvided(moduleKey(module));
  }

  private topLevel(name: string, next: string | undefined, from: string): string | undefined {
    // One key covers every place that is tried, and most imports are of dependencies that match none.
    if (!this.mayBeOurs(name)) return undefined;
    const programs = (): string[] =>
      foldersUpFrom(folderOf(from)).filter((folder) => this.holds(folder, name) && this.isProgramFolder(folder));
    // A folder without `__init__.py` is often part of a package all the same, and then hides nothing.
    if (STANDARD_LIBRARY.has(name) && name !== "test")
      return this.hasFile(name) && `${name}.py` !== withPlainExtension(from)
        ? name
        : this.firstIn(next ? programs() : [], name, next, from);
    // A script sees its own folder, and a test the folder above its package.
    const near = foldersUpFrom(folderOf(from)).filter(
      (folder) =>
        !this.reader.pathsProviding(moduleKey(folder), false).some((path) => nameOf(path).startsWith("__init__.")),
    );
    const roots = this.rootsOf(from);
    const isAround = (folder: string): boolean => folder === "" || from.startsWith(`${folder}/`);
    const ordered = [
      ...near.filter((folder) => folder === folderOf(from)),
      ...roots.filter(isAround).sort((a, b) => b.length - a.length),
      ...near,
      ...roots,
    ];
    const { first, last } = this.addedFor(from);
    const found =
      this.firstIn([...first, ...ordered, ...last], name, next, from) ?? this.firstIn(programs(), name, next, from);
    const usual = first.length > 0 ? this.firstIn(ordered, name, next, from) : undefined;
    if (usual !== undefined && usual !== found) this.hidden.add(usual);
    return found;
  }

  /** A folder with `__init__.py` is on the path all the same if its `main.py` imports the packages beside it by name. */
  private isProgramFolder(folder: string): boolean {
    const keys = PROGRAMS.map((name) => moduleKey(childOf(folder, name)));
    const files = keys.flatMap((key) => this.reader.filesProviding(key, false));
    const imports = files.flatMap((file) => file.imports);
    const tops = new Set(imports.map(({ path }) => path.split(".")[0] ?? ""));
    if (tops.has("") || tops.has(nameOf(folder))) return false;
    // One such name may be a dependency's that a module shares, as `celery.py` often does.
    return [...tops].filter((top) => !STANDARD_LIBRARY.has(top) && this.holds(folder, top)).length >= 3;
  }

  private holds(folder: string, name: string): boolean {
    const module = childOf(folder, name);
    return [moduleKey(module), treeKey(module)].some((key) => this.reader.isProvided(key, false));
  }

  private firstIn(
    folders: readonly string[],
    name: string,
    next: string | undefined,
    from: string,
  ): string | undefined {
    const own = withPlainExtension(from);
    const candidates = [...new Set(folders)]
      .map((folder) => childOf(folder, name))
      .filter((module) => `${module}.py` !== own);
    // A folder without `__init__.py` counts last, and only if it has what is wanted: it may just share a name.
    return (
      candidates.find((module) => this.hasFile(module)) ??
      candidates.find((module) => this.exists(next ? childOf(module, next) : module))
    );
  }
}
