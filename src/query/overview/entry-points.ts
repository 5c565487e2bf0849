// Where a program or a package starts: by what its manifest says, and else by its language's custom.

import { parse as parseJson } from "jsonc-parser";
import { getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import { conventionsAt, conventionsOf, MANIFESTS } from "../../languages/registry.js";
import { compareText } from "../../model/graph.js";
import { childOf, folderOf, nameOf, withoutExtension } from "../../model/paths.js";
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
const MAX_REASON_LENGTH = 68;

export function entryPointsAmong(context: QueryContext, prefix: string, files: readonly FileRow[]): EntryPoint[] {
  const own = files.filter((file) => isMainIn(prefix, file));
  const sources = new Set(own.flatMap(({ path, language }) => (language === null ? [] : path)));
  const isCode = (path: string): boolean => !conventionsAt(path).modules.declarationFiles?.test(path);
  const byStem = new Map([...sources].filter(isCode).map((path) => [withoutExtension(path), path]));
  const manifests = own
    .map(({ path }) => path)
    .filter((path) => MANIFESTS.has(nameOf(path)))
    .sort(shallowFirst)
    .slice(0, MAX_MANIFESTS);
  const homes = new Set([prefix.slice(0, -1), ...manifests.map(folderOf)]);
  const declared = manifests.flatMap((path) => declaredIn(context, path, byStem));
  const mains = ["main", "Main"]
    .flatMap((name) => context.graph.named(name))
    .filter(
      ({ path, kind, family }) =>
        sources.has(path) &&
        (kind === "function" || (kind === "method" && !conventionsOf({ family }).project.hasNoMainMethods)),
    )
    .map(({ id, path }) => ({ id, file_path: path, reason: "main function" }));
  const customary = [...sources].flatMap((path) => {
    let home = folderOf(path);
    while (!homes.has(home) && home !== "") home = folderOf(home);
    const inside = path.slice(home.length + (home === "" ? 0 : 1));
    const [, reason] = conventionsAt(path).project.entryFiles?.find(([pattern]) => pattern.test(inside)) ?? [];
    return reason === undefined ? [] : [{ id: path, file_path: path, reason }];
  });
  const seen = new Set<string>();
  return [declared, mains, customary]
    .flatMap((list) => list.sort((a, b) => shallowFirst(a.file_path, b.file_path)))
    .filter(({ file_path }) => !seen.has(file_path) && seen.add(file_path));
}

function shallowFirst(a: string, b: string): number {
  return a.split("/").length - b.split("/").length || compareText(a, b);
}

function declaredIn(context: QueryContext, manifest: string, byStem: ReadonlyMap<string, string>): EntryPoint[] {
  const entries = MANIFESTS.get(nameOf(manifest))?.declaredEntries?.(manifest, contentOf(context, manifest)) ?? [];
  const found = new Map<string, EntryPoint>();
  for (const { stems, symbol, reason: written } of entries) {
    const path = stems.map((stem) => byStem.get(childOf(folderOf(manifest), stem))).find(Boolean);
    const reason = clip(written.replace(/\s+/g, " "), MAX_REASON_LENGTH);
    if (path && !found.has(reason))
      found.set(reason, { id: context.graph.byId(`${path}#${symbol}`)?.id ?? path, file_path: path, reason });
  }
  return [...found.values()];
}

/** A manifest's parsed JSON or TOML. */
export function contentOf(context: QueryContext, manifest: string): unknown {
  const text = context.textOf(manifest);
  try {
    return manifest.endsWith(".toml") ? getStaticTOMLValue(parseTOML(text)) : parseJson(text);
  } catch (error) {
    if (error instanceof ParseError) return undefined;
    throw error;
  }
}
