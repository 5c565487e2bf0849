import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { groupBy, memoized } from "../../model/collections.js";
import { childOf, folderOf, foldersUpFrom, isWithin, nameOf, spellingsOf } from "../../model/paths.js";
import { stampAt } from "../../workspace/stamps.js";
import { hashOf } from "../../workspace/text.js";
import type { ProjectPlan, WorkspaceView } from "../analysis.js";
import type { Siblings } from "../packages/siblings.js";
import { PROJECT_CONFIGS, VIRTUAL_ENVIRONMENTS } from "./conventions.js";
import { declaredRoots } from "./declared-roots.js";
import { SOURCE_FOLDERS, UNSHARED } from "./published.js";

/** Files whose absolute imports are all looked for in the same places. */
export interface Environment extends ProjectPlan {
  readonly roots: readonly string[];
  /** Folders of installed dependencies, as absolute paths. They are read, and no interpreter is run. */
  readonly installs: readonly string[];
  readonly files: string[];
}

const PROGRAM_CONFIGS = /(^|\/)(requirements\.txt|Pipfile|\.?pytest\.ini|tox\.ini)$/;

/**
 * Each distribution in a repository sees its own folders first, and then those of the others. Most repositories need
 * just one environment: a distribution gets its own only if another has a package of the same name. Each codebase
 * has environments of its own, in which the distributions that it requires of others come last.
 */
export function surveyEnvironments(
  root: string,
  { sources, configs: all }: WorkspaceView,
  siblings: Siblings,
): { environments: Environment[]; inputs: Record<string, string> } {
  const paths = [...sources.keys()].sort();
  const configs = [...all.keys()].filter((path) => PROJECT_CONFIGS.test(path)).sort();
  const spellings = spellingsOf(paths);
  const isPackage = (folder: string): boolean => spellings.has(childOf(folder, "__init__.py"));
  const manifests = [
    // `docs/requirements.txt` makes no program of `docs`.
    ...configs.filter(
      (path) =>
        !PROGRAM_CONFIGS.test(path) ||
        !(isPackage(folderOf(path)) || path.split("/").some((part) => UNSHARED.test(part))),
    ),
    ...paths.filter((path) => /^(setup|manage)\.py$/.test(nameOf(path)) && !isPackage(folderOf(path))),
  ];
  const homes = new Set([
    "",
    ...[...manifests.map(folderOf), ...paths.map((path) => siblings.codebaseOf(path))].sort(),
  ]);
  const homeOf = (path: string): string => foldersUpFrom(folderOf(path)).find((folder) => homes.has(folder)) ?? "";
  const folders = new Set(paths.flatMap((path) => foldersUpFrom(folderOf(path))));
  const configured = groupBy(configs, folderOf);
  const declaredIn = memoized((home: string) =>
    (configured.get(home) ?? []).flatMap((path) => declaredRoots(root, path)).filter((folder) => folders.has(folder)),
  );
  const rootsOf = (home: string): string[] => [
    ...declaredIn(home),
    ...SOURCE_FOLDERS.map((name) => childOf(home, name)).filter((folder) => folders.has(folder) && !isPackage(folder)),
    home,
  ];

  const homesByName = new Map<string, Set<string>>();
  for (const path of paths) {
    const home = homeOf(path);
    const under = rootsOf(home).find((folder) => isWithin(folder, path)) ?? "";
    const name = path.slice(under.length).match(/[^/.]+/)?.[0] ?? "";
    if (!UNSHARED.test(name)) homesByName.set(name, (homesByName.get(name) ?? new Set()).add(home));
  }
  const homesOf = (codebase: string, among: Iterable<string>): string[] =>
    [...among].filter((home) => siblings.areKin(codebase, siblings.codebaseOf(home)));
  const rivalsIn = memoized(
    (codebase: string) =>
      new Set(
        [...homesByName.values()]
          .map((each) => homesOf(codebase, each))
          .flatMap((each) => (each.length > 1 ? each : [])),
      ),
  );
  const inputs: Record<string, string> = {};
  const installsIn = (home: string): string[] =>
    VIRTUAL_ENVIRONMENTS.flatMap((name) => {
      const folder = join(root, home, name);
      const found = sitePackagesIn(folder);
      for (const each of [folder, ...found]) inputs[each] = stampAt(each);
      return found;
    });
  const installs = new Map([...homes].map((home) => [home, installsIn(home)]));

  const environments = new Map<string, Environment>();
  for (const path of paths) {
    const [own, codebase] = [homeOf(path), siblings.codebaseOf(path)];
    const rivals = rivalsIn(codebase);
    const home = rivals.has(own) || installs.get(own)?.length ? own : codebase;
    if (!environments.has(home)) {
      const shared = homesOf(codebase, homes).filter((each) => each === "" || each === codebase || !rivals.has(each));
      const required = siblings.packagesOf(codebase).map(({ folder }) => folder);
      const roots = [...new Set([home, ...shared, ...required].flatMap(rootsOf))];
      const installed = [...new Set([home, codebase, ""].flatMap((each) => installs.get(each) ?? []))];
      const fingerprint = hashOf(JSON.stringify([roots, installed.map((folder) => inputs[folder])]));
      const portableFingerprint = hashOf(JSON.stringify([roots, installed.map(distributionsIn)]));
      const key = home || ".";
      environments.set(home, { key, fingerprint, portableFingerprint, roots, installs: installed, files: [] });
    }
    environments.get(home)?.files.push(path);
  }
  return { environments: [...environments.values()], inputs };
}

/** Each has a folder that is named after its version, such as `django-5.2.dist-info`. */
function distributionsIn(sitePackages: string): string[] {
  return readdirSync(sitePackages)
    .filter((name) => name !== "__pycache__")
    .sort();
}

function sitePackagesIn(environment: string): string[] {
  const lib = join(environment, "lib");
  const versions = existsSync(join(environment, "pyvenv.cfg")) && existsSync(lib) ? readdirSync(lib) : [];
  return ["Lib", ...versions.map((name) => `lib/${name}`)]
    .map((folder) => join(environment, folder, "site-packages"))
    .filter((folder) => existsSync(folder));
}
