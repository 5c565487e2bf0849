// Cargo's manifests are read here and not by cargo, which needs the dependencies and obeys the repository's config.
import { join } from "node:path";
import { getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import { groupBy } from "../../model/collections.js";
import { childOf, folderOf, foldersUpFrom, isWithin, nameOf, spellingsOf } from "../../model/paths.js";
import { readTextIfPossible } from "../../workspace/text.js";
import type { WorkspaceView } from "../analysis.js";
import { textOf } from "../packages/manifest.js";
import type { Siblings } from "../packages/siblings.js";
import { asCode, dependenciesOf, folderIn, workspaceAround } from "./dependencies.js";

export interface Dependency {
  /** The name by which code knows it, if that is not its library's own. */
  readonly name: string;
  readonly isRenamed: boolean;
  /** Nothing for one that is not under the root. */
  readonly folder: string | undefined;
  readonly isForDevelopment: boolean;
}

export interface CargoPackage {
  readonly folder: string;
  readonly edition: string;
  readonly features: readonly string[];
  readonly library: { readonly name: string; readonly root: string; readonly isMacro: boolean } | undefined;
  /** The root files of its programs, tests, examples and benchmarks. */
  readonly programs: readonly string[];
  readonly dependencies: readonly Dependency[];
}

type TomlTable = Readonly<Record<string, unknown>>;

const DISCOVERED = /^(build|src\/main|(src\/bin|tests|examples|benches)\/[^/]+(\/main)?)\.[rR][sS]$/;
const tableOf = (value: unknown): TomlTable =>
  typeof value === "object" && value !== null ? (value as TomlTable) : {};

/** The packages, the shallowest first. A `lib.rs` or `main.rs` that is in none makes one. */
export function readPackages(
  root: string,
  { sources, configs }: WorkspaceView,
  siblings: Siblings,
): { packages: CargoPackage[]; warnings: string[] } {
  const manifests = new Map<string, TomlTable>();
  const warnings: string[] = [];
  for (const path of [...configs.keys()].sort()) {
    try {
      const tree = parseTOML(readTextIfPossible(join(root, path)) ?? "", { tomlVersion: "1.1" });
      manifests.set(folderOf(path), tableOf(getStaticTOMLValue(tree)));
    } catch (error) {
      if (!(error instanceof ParseError)) throw error;
      warnings.push(`${path}:${error.lineNumber}: ${error.message}; its package is read by cargo's defaults`);
      manifests.set(folderOf(path), { package: {} });
    }
  }
  const paths = [...sources.keys()].sort();
  const spellings = spellingsOf(paths);
  const homeOf = (path: string): string | undefined =>
    foldersUpFrom(folderOf(path)).find((folder) => manifests.get(folder)?.package);
  for (const path of paths.filter(
    (each) => /^(lib|main)\.[rR][sS]$/.test(nameOf(each)) && homeOf(each) === undefined,
  )) {
    const home = folderOf(path).replace(/(^|\/)src$/, "");
    const target = { path: path.slice(home.length).replace(/^\//, "") };
    manifests.set(home, {
      package: {},
      ...manifests.get(home),
      ...(nameOf(path).startsWith("lib.") ? { lib: target } : { bin: [target] }),
    });
  }
  const owned = groupBy(paths, homeOf);
  const packages = [...manifests]
    .filter(([, manifest]) => manifest.package)
    .map(([folder]) => describe(folder, manifests, owned.get(folder) ?? [], spellings, siblings));
  return { packages: packages.sort((a, b) => a.folder.length - b.folder.length), warnings };
}

function describe(
  folder: string,
  manifests: ReadonlyMap<string, TomlTable>,
  owned: readonly string[],
  spellings: ReadonlyMap<string, string>,
  siblings: Siblings,
): CargoPackage {
  const manifest = tableOf(manifests.get(folder));
  const [own, lib] = [tableOf(manifest.package), tableOf(manifest.lib)];
  const workspace = tableOf(manifests.get(workspaceAround(folder, manifests))?.workspace);
  const written = dependenciesOf(folder, manifests);
  const dependencies = written.map(
    ({ name, alias, folder: place, isForDevelopment }): Dependency => ({
      name: asCode(alias ?? name),
      isRenamed: alias !== undefined,
      folder: place ?? siblings.requiredBy(folder, alias ?? name)?.folder,
      isForDevelopment,
    }),
  );
  const libraryRoot = spellings.get(folderIn(folder, lib) ?? childOf(folder, "src/lib.rs"));
  const listed = ["bin", "test", "example", "bench"].flatMap((kind) => Object.values(tableOf(manifest[kind])));
  const programs = [
    ...owned.filter((path) => DISCOVERED.test(path.slice(folder === "" ? 0 : folder.length + 1))),
    ...[...listed, { path: own.build }].flatMap((target) => folderIn(folder, target) ?? []),
  ];
  const edition = textOf(tableOf(own.edition).workspace ? tableOf(workspace.package).edition : own.edition);
  const name = asCode(textOf(lib.name ?? own.name) ?? (nameOf(folder) || "unnamed"));
  return {
    folder,
    edition: /^20(15|18|21|24)$/.test(edition ?? "") ? (edition as string) : own.name && !own.edition ? "2015" : "2021",
    features: [
      ...Object.keys(tableOf(manifest.features)),
      ...written.flatMap(({ name, alias = name, isOptional }) => (isOptional ? alias : [])),
    ],
    library: libraryRoot
      ? { name, root: libraryRoot, isMacro: (lib["proc-macro"] ?? lib.proc_macro) === true }
      : undefined,
    programs: [...new Set(programs.flatMap((path) => spellings.get(path) ?? []))].filter(
      (path) => path !== libraryRoot,
    ),
    dependencies,
  };
}

export function packageAround(packages: readonly CargoPackage[], path: string): CargoPackage | undefined {
  return packages.findLast(({ folder }) => isWithin(folder, path));
}

/** The repository's libraries that a package's code can name, its own included, with development ones last. */
export function librariesSeenBy(
  packages: readonly CargoPackage[],
  own: CargoPackage,
): { name: string; root: string; isForDevelopment: boolean }[] {
  const itself: Dependency = { name: "", isRenamed: false, folder: own.folder, isForDevelopment: false };
  return [itself, ...own.dependencies].flatMap(({ name, isRenamed, folder, isForDevelopment }) => {
    const library = packages.find((each) => each.folder === folder)?.library;
    return library ? [{ name: isRenamed ? name : library.name, root: library.root, isForDevelopment }] : [];
  });
}
