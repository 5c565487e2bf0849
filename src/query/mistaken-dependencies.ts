// Uses that were taken for a dependency's, and may as well mean a symbol of the project.
import { folderOf, topicOf } from "../model/paths.js";
import { wordsOf } from "../model/words.js";
import type { DependencySite } from "../store/dependency-table.js";
import type { NodeRow } from "../store/graph-reader.js";
import type { QueryContext } from "./context.js";

const mayUse = (row: NodeRow, { family, kind, filePath }: DependencySite): boolean =>
  family === row.family && kind !== "imports" && filePath !== row.path;

const pathOf = ({ qualifiedName }: NodeRow): string => qualifiedName.replaceAll(".", "/");

/**
 * `from tally import count` is taken for a dependency if no import root leads to a `tally`. Where the project has such
 * a module all the same, a root that is only set at run time may lead there.
 */
export function usesByUnknownRoot({ dependencies }: QueryContext, row: NodeRow): DependencySite[] {
  const parts = `${folderOf(row.path)}/${topicOf(row.path)}`
    .replace(/([^/]+)\/\1$/, "$1")
    .split("/")
    .filter(Boolean);
  return dependencies
    .at(parts.map((_, at) => [...parts.slice(at), pathOf(row)].join("/")))
    .filter((site) => mayUse(row, site));
}

/**
 * A repository may import a sibling's package that its manifest does not list, as one that another package brings along.
 * The symbol's path then spells that package, as `money/core.py` does `money`, whichever module hands the name on.
 */
export function usesByUndeclaredImport({ catalog, dependencies }: QueryContext, row: NodeRow): DependencySite[] {
  if (catalog.repositories().length < 2) return [];
  const words = wordsOf(row.path);
  const isSpelled = ({ path }: DependencySite): boolean =>
    wordsOf(path.replace(/\/.*/s, "")).every((word) => words.includes(word));
  const sites = dependencies.endingWith(pathOf(row)).filter((site) => mayUse(row, site) && isSpelled(site));
  const reaches = sites.length > 0 ? catalog.reach() : undefined;
  return sites.filter(({ filePath }) => !reaches?.(filePath, row.path));
}
