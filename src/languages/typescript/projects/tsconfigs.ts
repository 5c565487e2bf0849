import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import {
  type API,
  type CompilerOptions,
  JsxEmit,
  ModuleDetectionKind,
  ModuleKind,
  ModuleResolutionKind,
  type RawCompilerOptions,
  ScriptTarget,
} from "typescript/sync";
import { childOf, folderOf, nameOf } from "../../../model/paths.js";
import { absoluteFoldersUpFrom, projectPathOf } from "../../../workspace/location.js";
import { type Conditions, conditionsOf, isNodeModule } from "./conditions.js";

export interface Tsconfig {
  readonly path: string;
  readonly folder: string;
  /** Among the configs of one folder that list a file, the lowest rank owns it. */
  readonly rank: number;
  readonly files: readonly string[];
  readonly options: RawCompilerOptions;
  readonly conditions: Conditions;
  /** Where built files go and where their sources are, as project paths. */
  readonly outDirs: readonly string[];
  readonly rootDir: string | undefined;
}

export interface Tsconfigs {
  readonly configs: readonly Tsconfig[];
  readonly warnings: readonly string[];
}

const CONFIG_NAME = /^[jt]sconfig.*\.json$/;
const RANKS: Readonly<Record<string, number>> = { "tsconfig.json": 0, "jsconfig.json": 1 };
const REFERENCED_RANK = 2;
const OTHER_RANK = 3;
/** The other complaints are about options that version 7 dropped, which indexing replaces anyway. */
const MISSING_BASE_CODES = [5083, 6053];

/** Reads every tsconfig and jsconfig, and those that they reference. A faulty one gives what can be made of it. */
export function readTsconfigs(api: API, root: string, paths: readonly string[]): Tsconfigs {
  const ranks = new Map(
    paths.filter((path) => CONFIG_NAME.test(nameOf(path))).map((path) => [path, RANKS[nameOf(path)] ?? OTHER_RANK]),
  );
  const warnings = new Set<string>();
  const relative = (absolute: string | undefined): string[] => {
    const path = absolute === undefined ? undefined : projectPathOf(root, absolute);
    return path === undefined ? [] : [path];
  };
  const parsed: Omit<Tsconfig, "rank">[] = [];
  // A map's iterator also visits what is added on the way, which follows references to any depth.
  for (const path of ranks.keys()) {
    if (!existsSync(join(root, path))) continue;
    const { fileNames, options, projectReferences = [], errors } = api.parseConfigFile(join(root, path));
    for (const reference of projectReferences.flatMap((entry) => relative(entry.path))) {
      const target = reference.endsWith(".json") ? reference : childOf(reference, "tsconfig.json");
      ranks.set(target, Math.min(ranks.get(target) ?? OTHER_RANK, REFERENCED_RANK));
    }
    const missingBases = errors.filter(({ code }) => MISSING_BASE_CODES.includes(code));
    const syntaxError = api.readConfigFile(join(root, path)).error;
    for (const { text, fileName, startPosition } of [...(syntaxError ? [syntaxError] : []), ...missingBases]) {
      warnings.add(
        `${relative(fileName)[0] ?? path}:${(startPosition?.line ?? 0) + 1}: ${text.replaceAll(`${root}/`, "")}`,
      );
    }
    parsed.push({
      path,
      folder: folderOf(path),
      files: fileNames.flatMap(relative),
      options: indexingOptions(options, join(root, folderOf(path))),
      conditions: conditionsOf(options),
      outDirs: [options.outDir, options.declarationDir].flatMap(relative),
      rootDir: relative(options.rootDir)[0],
    });
  }
  return {
    configs: parsed.map((config) => ({ ...config, rank: ranks.get(config.path) ?? OTHER_RANK })),
    warnings: [...warnings],
  };
}

const KEPT_OPTIONS = [
  "customConditions",
  "exactOptionalPropertyTypes",
  "experimentalDecorators",
  "jsxFactory",
  "jsxImportSource",
  "moduleDetection",
  "moduleSuffixes",
  "noImplicitAny",
  "noImplicitThis",
  "noUncheckedIndexedAccess",
  "rootDirs",
  "strict",
  "strictBindCallApply",
  "strictFunctionTypes",
  "strictNullChecks",
  "typeRoots",
  "useUnknownInCatchVariables",
] as const;

/**
 * Keeps the options that decide what a name means, and opens up the rest: code that runs through a bundler, or was
 * written for an older compiler, must resolve as its authors meant.
 */
export function indexingOptions(given: CompilerOptions, folder: string): RawCompilerOptions {
  const typeRoots = absoluteFoldersUpFrom(folder)
    .map((at) => join(at, "node_modules/@types"))
    .filter((at) => existsSync(at));
  return {
    moduleDetection: isNodeModule(given) ? ModuleDetectionKind.Force : ModuleDetectionKind.Auto,
    typeRoots,
    ...Object.fromEntries(KEPT_OPTIONS.flatMap((key) => (given[key] === undefined ? [] : [[key, given[key]]]))),
    allowJs: true,
    noEmit: true,
    module: ModuleKind.Preserve,
    moduleResolution: ModuleResolutionKind.Bundler,
    target: ScriptTarget.ESNext,
    jsx: given.jsx ?? JsxEmit.Preserve,
    // A missing library would turn `items.at(0)` into `any`, and lose every call made on it.
    lib: ["lib.esnext.d.ts", ...(given.lib?.filter((name) => !name.startsWith("lib.es")) ?? ["lib.dom.d.ts"])],
    // Version 7 loads no global types unless told to; projects written for 5 count on all of them.
    types: given.types ?? ["*"],
    paths: absolutePaths(given, folder),
  };
}

/** Version 7 dropped `baseUrl`, so it becomes a last entry in `paths`. */
function absolutePaths(
  options: CompilerOptions & { baseUrl?: string; pathsBasePath?: string },
  folder: string,
): Record<string, string[]> {
  const { baseUrl, pathsBasePath = folder } = options;
  const paths: Record<string, string[]> = {};
  for (const [pattern, targets] of Object.entries(options.paths ?? {})) {
    if (Array.isArray(targets))
      paths[pattern] = targets.map((target) => resolve(baseUrl ?? pathsBasePath, String(target)));
  }
  if (baseUrl !== undefined) paths["*"] = [...(paths["*"] ?? []), join(baseUrl, "*")];
  return paths;
}
