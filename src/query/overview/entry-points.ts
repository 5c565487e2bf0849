// Where a program or a package starts: by what its manifest says, and else by its language's custom.
import { parse as parseJson } from "jsonc-parser";
import { getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import { compareText } from "../../model/graph.js";
import { childOf, folderOf, joinPaths, nameOf } from "../../model/paths.js";
import { clip } from "../../model/words.js";
import type { FileRow } from "../../store/catalog.js";
import type { QueryContext } from "../context.js";
import { isMainIn } from "../ranking.js";

export interface EntryPoint {
  /** Of a symbol or a file. */
  readonly id: string;
  readonly file_path: string;
  readonly reason: string;
}

const MAX_MANIFESTS = 200;
const MANIFEST = /^(package\.json|pyproject\.toml|setup\.py|Cargo\.toml|go\.mod|composer\.json)$/;
/** By the path from a manifest's folder, or from the folder that is mapped. */
const CUSTOMARY: readonly (readonly [RegExp, string])[] = [
  [/^src\/lib\.rs$/, "crate root"],
  [/(^|\/)__main__\.py$/, "python -m"],
  [/^(src\/)?\w+\/__init__\.py$/, "package root"],
  [/^(\w+\/){0,2}(manage|wsgi|asgi|main)\.py$|^(app|server|run)\.py$/, "application"],
  [/^((public|web)\/)?index\.php$/, "front controller"],
  [/^(src\/)?(index|main|server|app|cli)\.[cm]?[jt]sx?$/, "main module"],
];

export function entryPointsAmong(context: QueryContext, prefix: string, files: readonly FileRow[]): EntryPoint[] {
  const own = files.filter((file) => isMainIn(prefix, file));
  const sources = new Set(own.flatMap(({ path, language }) => (language === null ? [] : path)));
  const byStem = new Map(
    [...sources].filter((path) => !/\.d\.[cm]?ts$/.test(path)).map((path) => [stemOf(path), path]),
  );
  const manifests = own
    .map(({ path }) => path)
    .filter((path) => MANIFEST.test(nameOf(path)))
    .sort(shallowFirst)
    .slice(0, MAX_MANIFESTS);
  const homes = new Set([prefix.slice(0, -1), ...manifests.map(folderOf)]);
  const declared = manifests.flatMap((path) => {
    if (nameOf(path) === "package.json") return ofPackage(context, path, byStem);
    return nameOf(path) === "pyproject.toml" ? ofPythonProject(context, path, byStem) : [];
  });
  const mains = ["main", "Main"]
    .flatMap((name) => context.graph.named(name))
    .filter(
      ({ path, kind, family }) =>
        sources.has(path) && (kind === "function" || (kind === "method" && family !== "typescript")),
    )
    .map(({ id, path }) => ({ id, file_path: path, reason: "main function" }));
  const customary = [...sources].flatMap((path) => {
    let home = folderOf(path);
    while (!homes.has(home) && home !== "") home = folderOf(home);
    const inside = path.slice(home.length + (home === "" ? 0 : 1));
    const [, reason] = CUSTOMARY.find(([pattern]) => pattern.test(inside)) ?? [];
    return reason === undefined ? [] : [{ id: path, file_path: path, reason }];
  });
  const seen = new Set<string>();
  return [declared, mains, customary]
    .flatMap((list) => list.sort((a, b) => shallowFirst(a.file_path, b.file_path)))
    .filter(({ file_path }) => !seen.has(file_path) && seen.add(file_path));
}

const stemOf = (path: string): string => path.replace(/(\.d)?\.\w+$/, "");

function shallowFirst(a: string, b: string): number {
  return a.split("/").length - b.split("/").length || compareText(a, b);
}

/** The strings in a value of any shape, each with the key that holds it. */
function stringsIn(value: unknown, key = ""): [key: string, text: string][] {
  if (typeof value === "string") return [[clip(key.replace(/\s+/g, " "), 60), value]];
  return typeof value === "object" && value
    ? Object.entries(value).flatMap(([inner, held]) => stringsIn(held, inner))
    : [];
}

function ofPackage(context: QueryContext, manifest: string, byStem: ReadonlyMap<string, string>): EntryPoint[] {
  const { name, bin, exports, module, main, scripts } = parseJson(context.textOf(manifest)) ?? {};
  const title = typeof name === "string" ? name : nameOf(folderOf(manifest));
  const started = stringsIn(scripts?.start).flatMap(([, command]) =>
    command.split(/\s+/).filter((word) => /\.[cm]?[jt]s$/.test(word)),
  );
  const targets = [
    ...stringsIn(bin, title).map(([key, target]) => [`command ${key}`, target] as const),
    ...started.map((target) => ["start script", target] as const),
    ...stringsIn([
      exports?.["."] ?? (JSON.stringify(exports ?? "").startsWith('{"./') ? [] : exports),
      module,
      main,
    ]).map(([, target]) => [`package ${clip(title, 60)}`, target] as const),
  ];
  const found = new Map<string, EntryPoint>();
  for (const [reason, target] of targets) {
    // A manifest names what the build makes, such as dist/esm/index.js for src/index.ts.
    const segments = stemOf(joinPaths(target)).split("/");
    const path = [0, 1, 2]
      .map((dropped) => segments.slice(dropped).join("/"))
      .flatMap((stem) => (stem === "" ? [] : [stem, `src/${stem}`]))
      .map((stem) => byStem.get(childOf(folderOf(manifest), stem)))
      .find(Boolean);
    if (path && !found.has(reason)) found.set(reason, { id: path, file_path: path, reason });
  }
  return [...found.values()];
}

function ofPythonProject(context: QueryContext, manifest: string, byStem: ReadonlyMap<string, string>): EntryPoint[] {
  let settings: { project?: { scripts?: unknown }; tool?: { poetry?: { scripts?: unknown } } };
  try {
    settings = getStaticTOMLValue(parseTOML(context.textOf(manifest)));
  } catch (error) {
    if (error instanceof ParseError) return [];
    throw error;
  }
  return stringsIn([settings.project?.scripts, settings.tool?.poetry?.scripts]).flatMap(([command, target]) => {
    const [module = "", name] = target.split(":");
    const stem = module.replaceAll(".", "/");
    const path = [stem, `src/${stem}`, `${stem}/__init__`, `src/${stem}/__init__`]
      .map((candidate) => byStem.get(childOf(folderOf(manifest), candidate)))
      .find(Boolean);
    return path
      ? [{ id: context.graph.byId(`${path}#${name}`)?.id ?? path, file_path: path, reason: `command ${command}` }]
      : [];
  });
}
