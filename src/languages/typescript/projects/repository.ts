import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import type { API, RawCompilerOptions } from "typescript/sync";
import { childOf, folderOf, foldersUpFrom, isWithin } from "../../../model/paths.js";
import { projectPathOf } from "../../../workspace/location.js";
import { stampAt } from "../../../workspace/stamps.js";
import { hashOf } from "../../../workspace/text.js";
import type { Layout, WorkspaceView } from "../../analysis.js";
import type { SourceTexts } from "../../hosting/source-texts.js";
import { Siblings } from "../../packages/siblings.js";
import { scriptOf } from "../components/script.js";
import { Applications } from "../frameworks/applications.js";
import { exportedData } from "../frameworks/config-data.js";
import { isFrameworkConfig } from "../frameworks/config-names.js";
import { packageReader } from "../manifests.js";
import { readParsed } from "../programs/likely-imports.js";
import { compilerVersion } from "../version.js";
import { stampExtendedConfigs, watchIndexedConfigs } from "./config-stamps.js";
import { groupIntoProjects, isHuge, type Project } from "./grouping.js";
import { surveyInstalls } from "./installs.js";
import { ModuleResolution } from "./module-resolution.js";
import { Packages } from "./packages.js";
import { SourceLookup } from "./source-lookup.js";
import { indexingOptions, readTsconfigs } from "./tsconfigs.js";

/** How a repository is put together. It holds until a file appears or goes, or a config changes. */
export interface RepositoryLayout {
  readonly layout: Layout;
  /** These two go by the project's key. */
  readonly projects: ReadonlyMap<string, Project>;
  readonly fingerprints: ReadonlyMap<string, string>;
  readonly projectOf: ReadonlyMap<string, Project>;
  readonly modules: ModuleResolution;
  readonly packages: Packages;
  readonly lookup: SourceLookup;
  readonly applications: Applications;
}

export function surveyRepository(api: API, root: string, view: WorkspaceView, texts: SourceTexts): RepositoryLayout {
  // The API shakes hands at its first request, and cannot compare file names before that.
  api.parseCommandLine([]);
  const driftedConfigs = watchIndexedConfigs(
    root,
    new Map([...view.configs, ...[...view.sources].filter(([path]) => isFrameworkConfig(path))]),
  );
  const unlisted = unlistedConfigs(root, view);
  const configPaths = [...view.configs.keys(), ...unlisted.keys()].sort();
  const siblings = new Siblings(root, view, packageReader);
  const packages = new Packages(root, configPaths, siblings);
  // Stamps are taken first: a change during the survey then shows as a change afterwards.
  const installs = surveyInstalls(root, [...packages.byFolder.keys()]);
  // An ignored config may yet be generated. A stamp for every folder would cost too much, so only packages get one.
  const awaited = ["", ...packages.byFolder.keys()]
    .map((folder) => childOf(folder, "tsconfig.json"))
    .filter((path) => !view.configs.has(path) && !unlisted.has(path))
    .map((path) => [join(root, path), stampAt(join(root, path))]);
  const bases = stampExtendedConfigs(
    configPaths.filter((path) => /[jt]sconfig[^/]*$/.test(path)).map((path) => join(root, path)),
  );
  const { configs, warnings } = readTsconfigs(api, root, configPaths);
  const sources = [...view.sources.keys()].sort();
  const projects = groupIntoProjects(sources, configs, packages, siblings, indexingOptions({}, root));
  const projectOf = new Map(projects.flatMap((project) => project.files.map((path) => [path, project] as const)));
  const lookup = new SourceLookup(view.sources, packages, configs);
  const applications = new Applications(sources, packages, (path) =>
    readParsed(api, path, scriptOf(path, texts.read(path)), exportedData),
  );
  // No import's answer shows that a module has gained a file for another platform.
  const variants = [...lookup.variants.values()];
  const plans = projects.map(({ key, files, options, conditions, shared }) => {
    const typeSources = typeRootSources(root, options, sources);
    const basis = [options, conditions, shared, typeSources, variants, applications.settings, isHuge({ files })];
    const ownPart = hashOf(JSON.stringify(basis, (_, value) => withoutRoot(root, value)));
    const [fingerprint, portableFingerprint] = [installs.fingerprint, installs.portableFingerprint];
    return { key, files, fingerprint: ownPart + fingerprint, portableFingerprint: ownPart + portableFingerprint };
  });
  return {
    layout: {
      projects: plans,
      inputs: {
        ...siblings.inputs,
        ...installs.inputs,
        ...bases,
        ...Object.fromEntries([...awaited, ...unlisted.values()]),
        ...driftedConfigs(),
      },
      warnings,
      siblingLinks: siblings.links,
      engine: { name: "typescript", version: compilerVersion() },
    },
    projects: new Map(projects.map((project) => [project.key, project])),
    fingerprints: new Map(plans.map(({ key, fingerprint }) => [key, fingerprint])),
    projectOf,
    modules: new ModuleResolution(api, root, projectOf, packages, lookup, applications),
    packages,
    lookup,
    applications,
  };
}

/** Options such as `paths` and `typeRoots` hold absolute paths. */
function withoutRoot(root: string, value: unknown): unknown {
  return typeof value === "string" && isAbsolute(value) ? (projectPathOf(root, value) ?? value) : value;
}

/** The engine finds these by itself, and only a new program looks again. */
function typeRootSources(root: string, { typeRoots = [] }: RawCompilerOptions, sources: readonly string[]): string[] {
  const folders = typeRoots
    .flatMap((folder) => projectPathOf(root, folder) ?? [])
    .filter((folder) => !folder.includes("node_modules"));
  return folders.flatMap((folder) =>
    sources.filter((path) => isWithin(folder, path) && /\.d\.[cm]?ts$|(^|\/)index\.tsx?$/.test(path)),
  );
}

/** A config that an ignore rule happens to match still governs the sources beside it. Gives their stamps. */
function unlistedConfigs(root: string, view: WorkspaceView): Map<string, [file: string, stamp: string]> {
  const folders = new Set([...new Set([...view.sources.keys()].map(folderOf))].flatMap(foldersUpFrom));
  const paths = [...folders].flatMap((folder) =>
    ["package.json", "tsconfig.json"].map((name) => childOf(folder, name)),
  );
  return new Map(
    paths
      .filter((path) => !view.configs.has(path) && existsSync(join(root, path)))
      .map((path) => [path, [join(root, path), stampAt(join(root, path))]]),
  );
}
