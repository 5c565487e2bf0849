import { readdirSync } from "node:fs";
import { getOrCreate } from "../../model/collections.js";
import {
  childOf,
  folderOf,
  foldersUpFrom,
  joinPaths,
  nameOf,
  spellingsOf,
  withPlainExtension,
} from "../../model/paths.js";
import type { ParsedFile } from "../../syntax/parsed-file.js";
import { treeKey } from "../parsed/parsed-files.js";
import type { Reader } from "../parsed/reader.js";
import { STANDARD_STUBS } from "./engines.js";

const ENDINGS = ["/__init__.py", ".py", "/__init__.pyi", ".pyi"];
const STANDARD_LIBRARY: ReadonlySet<string> = new Set(
  readdirSync(STANDARD_STUBS).map((name) => name.replace(/\.pyi$/, "")),
);

const moduleKey = (module: string): string => `module ${module}`;
const topKey = (name: string): string => `top ${name}`;

/** A module is named by its path without an ending. Any segment of it may be the first of an absolute import. */
export function moduleKeysOf(path: string): string[] {
  const module = withPlainExtension(path).replace(/(^|\/)__init__\.pyi?$|\.pyi?$/, "");
  return [moduleKey(module), ...module.split("/").map(topKey)];
}

/** Finds modules as Python would, given the folders that are on its path. */
export class Modules {
  private readonly tops = new Map<string, string | undefined>();

  constructor(
    private readonly reader: Reader,
    private readonly rootsOf: (path: string) => readonly string[],
  ) {}

  /** The source comes before its stub. */
  filesOf(module: string): ParsedFile[] {
    const rank = ({ path }: ParsedFile): number =>
      ENDINGS.findIndex((ending) => `/${withPlainExtension(path)}`.endsWith(ending));
    const files = this.reader.filesProviding(moduleKey(module));
    const spellings = spellingsOf(files.map(({ path }) => path));
    const meant = files.filter(({ path }) => spellings.get(withPlainExtension(path)) === path);
    return meant.sort((a, b) => rank(a) - rank(b));
  }

  /** A folder of modules is a package even without `__init__.py`. */
  exists(module: string): boolean {
    return this.hasFile(module) || this.reader.pathsProviding(treeKey(module), false).length > 0;
  }

  /** The module that an import in a file names, which may not exist. Nothing for one of a dependency. */
  named(dotted: string, from: string): string | undefined {
    const [, dots = "", rest = ""] = dotted.match(/^(\.*)(.*)$/) ?? [];
    const [top = "", ...inner] = rest.split(".");
    if (dots !== "") return joinPaths(folderOf(from), ...Array<string>(dots.length - 1).fill(".."), top, ...inner);
    const key = `${from} ${top} ${inner[0]}`;
    const found = getOrCreate(this.tops, key, () => this.topLevel(top, inner[0], from));
    return found === undefined ? undefined : joinPaths(found, ...inner);
  }

  private hasFile(module: string): boolean {
    return this.reader.pathsProviding(moduleKey(module)).length > 0;
  }

  private topLevel(name: string, next: string | undefined, from: string): string | undefined {
    // One key covers every place that is tried, and most imports are of dependencies that match none.
    if (this.reader.pathsProviding(topKey(name), false).length === 0) return undefined;
    // A folder without `__init__.py` is often part of a package all the same, and then hides nothing.
    if (STANDARD_LIBRARY.has(name) && name !== "test")
      return this.hasFile(name) && `${name}.py` !== withPlainExtension(from) ? name : undefined;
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
    const candidates = [...new Set(ordered)]
      .map((folder) => childOf(folder, name))
      .filter((module) => `${module}.py` !== withPlainExtension(from));
    // A folder without `__init__.py` counts last, and only if it has what is wanted: it may just share a name.
    return (
      candidates.find((module) => this.hasFile(module)) ??
      candidates.find((module) => this.exists(next ? childOf(module, next) : module))
    );
  }
}
