import { exports as resolveExports, imports as resolveImports } from "resolve.exports";
import { append } from "../../../model/collections.js";
import { childOf, isWithin, joinPaths, spellingsOf } from "../../../model/paths.js";
import type { Package, Packages } from "./packages.js";
import { platformOf, platformStemOf } from "./platforms.js";
import type { Tsconfig } from "./tsconfigs.js";

/** What a written extension may stand for, in the compiler's order. */
const WRITTEN_EXTENSIONS: Readonly<Record<string, readonly string[]>> = {
  ".js": [".ts", ".tsx", ".d.ts", ".js", ".jsx"],
  ".jsx": [".tsx", ".ts", ".d.ts", ".jsx", ".js"],
  ".mjs": [".mts", ".d.mts", ".mjs"],
  ".cjs": [".cts", ".d.cts", ".cjs"],
};
const IMPLIED_EXTENSIONS = [".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs"];
const SOURCE_EXTENSION = /(\.d)?\.[cm]?[jt]sx?$/;
const SOURCE_FOLDERS = ["src", "source", "lib", ""];
const OUTPUT_FOLDER = /^(dist|build|out|lib|esm?|cjs|mjs|umd|commonjs|types|typings|dts|esm?\d+|esnext)([-_.]\w+)?$/;

/** Finds the indexed source that a path or a package's entry stands for, also where that names a built file. */
export class SourceLookup {
  private readonly spellings: ReadonlyMap<string, string>;
  /** The files of each module that has one for some platform. */
  readonly variants = new Map<string, string[]>();

  constructor(
    sources: ReadonlyMap<string, string>,
    private readonly packages: Packages,
    private readonly configs: readonly Tsconfig[],
  ) {
    this.spellings = spellingsOf(sources.keys());
    const stems = new Set([...sources.keys()].filter(platformOf).map(platformStemOf));
    for (const path of stems.size > 0 ? [...sources.keys()].sort() : [])
      if (stems.has(platformStemOf(path))) append(this.variants, platformStemOf(path), path);
  }

  /** A path as it is written in an import: a file, with or without its extension, or a folder. */
  atPath(path: string, conditions: readonly string[], onlyFolder: boolean): string | undefined {
    const file = onlyFolder ? undefined : this.asFile(path);
    if (file !== undefined) return file;
    const owner = this.packages.byFolder.get(path);
    return (
      (owner && this.firstSource(owner, mainEntries(owner))) ??
      this.asFile(childOf(path, "index")) ??
      (owner && this.inPackage(owner, ".", conditions)) ??
      // Vue's older tools also try this extension.
      this.firstOf([...(onlyFolder ? [] : [`${path}.vue`]), childOf(path, "index.vue")])
    );
  }

  /** `subpath` is `.`, `./name`, or `#name` for the package's own `imports`. */
  inPackage(owner: Package, subpath: string, conditions: readonly string[]): string | undefined {
    const selected = this.firstSource(owner, selectedEntries(owner, subpath, conditions));
    const [top = ""] = selected?.slice(owner.folder.length).split("/").filter(Boolean) ?? [];
    if (selected !== undefined && (SOURCE_FOLDERS.includes(top) || !OUTPUT_FOLDER.test(top))) return selected;
    // What is selected is built or missing, and a condition such as `source` may name what it is built from.
    const entries = mappedEntries(owner, subpath, conditions);
    if (subpath.startsWith("#")) return this.firstSource(owner, entries);
    return (
      this.firstSource(owner, [...entries, ...(subpath === "." ? mainEntries(owner) : [])]) ??
      this.firstSource(owner, [subpath === "." ? "index" : subpath])
    );
  }

  /** Whether the conditions select nothing, and others lead to several sources: the compiler would find no module. */
  isUndecided(owner: Package, subpath: string, conditions: readonly string[]): boolean {
    if (selectedEntries(owner, subpath, conditions).length > 0) return false;
    const entries = mappedEntries(owner, subpath, conditions);
    return new Set(entries.flatMap((entry) => this.firstSource(owner, [entry]) ?? [])).size > 1;
  }

  /** A source beats a declaration file or a built file that was committed beside it. */
  private firstSource(owner: Package, entries: readonly string[]): string | undefined {
    const paths = entries.map((entry) => joinPaths(owner.folder, entry));
    const direct = paths.flatMap((path) => this.asFile(path) ?? this.asFile(childOf(path, "index")) ?? []);
    const written = direct.find((path) => /(?<!\.d)\.[cm]?tsx?$/i.test(path));
    if (written !== undefined) return written;
    const stems = paths.flatMap((path) => this.sourceStemsOf(owner, path.replace(SOURCE_EXTENSION, "")));
    const mapped = stems.flatMap((stem) => this.asFile(stem) ?? this.asFile(childOf(stem, "index")) ?? []);
    return mapped.find((path) => /(?<!\.d)\.[cm]?tsx?$/i.test(path)) ?? direct[0] ?? mapped[0];
  }

  /** Where the source of a built file may be: first by the tsconfigs' own word, then by convention. */
  private sourceStemsOf({ folder }: Package, built: string): string[] {
    if (!isWithin(folder, built)) return [];
    const stems = this.configs.flatMap(({ outDirs, rootDir, folder: home }) =>
      outDirs
        .filter((outDir) => isWithin(folder, outDir) && isWithin(outDir, built))
        .flatMap((outDir) =>
          (rootDir === undefined ? [childOf(home, "src"), home] : [rootDir]).map((from) =>
            joinPaths(from, `./${built.slice(outDir.length)}`),
          ),
        ),
    );
    const segments = built.slice(folder.length).split("/").filter(Boolean);
    const tails = [segments];
    for (let tail = segments; tail.length > 1 && OUTPUT_FOLDER.test(tail[0] ?? ""); tail = tail.slice(1))
      tails.push(tail.slice(1));
    return [...stems, ...tails.flatMap((tail) => SOURCE_FOLDERS.map((from) => joinPaths(folder, from, ...tail)))];
  }

  private asFile(path: string): string | undefined {
    const extension = path.slice(path.lastIndexOf("."));
    const stem = path.slice(0, -extension.length);
    const swapped = Object.hasOwn(WRITTEN_EXTENSIONS, extension) ? WRITTEN_EXTENSIONS[extension] : undefined;
    return this.firstOf([
      ...(swapped?.map((other) => stem + other) ?? [path]),
      ...IMPLIED_EXTENSIONS.map((implied) => path + implied),
      ...(this.variants.get(swapped ? stem : path) ?? []),
    ]);
  }

  private firstOf(candidates: readonly string[]): string | undefined {
    return this.spellings.get(candidates.find((candidate) => this.spellings.has(candidate)) ?? "");
  }
}

function mainEntries({ manifest }: Package): string[] {
  return ["source", "types", "typings", "module", "main"]
    .map((field) => manifest[field])
    .filter((entry) => typeof entry === "string");
}

type Manifest = Pick<Package, "manifest" | "name">;

/** What `exports` or `imports` give for a subpath under some conditions: its types, and then its code. */
function selectedEntries({ manifest, name }: Manifest, subpath: string, selected: readonly string[]): string[] {
  const resolve = subpath.startsWith("#") ? resolveImports : resolveExports;
  return [["types", ...selected], [...selected]].flatMap((conditions) => {
    try {
      return resolve({ ...manifest, name }, subpath as "#", { conditions, unsafe: true }) ?? [];
    } catch {
      // The library throws to say that the map has no such entry.
      return [];
    }
  });
}

/** The selected entries, and then those that each further condition of the package would select. */
export function mappedEntries(owner: Manifest, subpath: string, selected: readonly string[]): string[] {
  const further = conditionsIn(subpath.startsWith("#") ? owner.manifest.imports : owner.manifest.exports);
  const attempts = [selected, ...further.map((condition) => [condition, ...selected])];
  return [...new Set(attempts.flatMap((conditions) => selectedEntries(owner, subpath, conditions)))];
}

function conditionsIn(map: unknown): string[] {
  if (typeof map !== "object" || map === null) return [];
  const keys = Object.entries(map).flatMap(([key, inner]) => [key, ...conditionsIn(inner)]);
  return [...new Set(keys)].filter((key) => !/^[.#\d]/.test(key));
}
