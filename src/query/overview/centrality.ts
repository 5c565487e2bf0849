import { increment } from "../../model/collections.js";
import { compareText } from "../../model/graph.js";
import type { NodeRow } from "../../store/graph-reader.js";
import type { QueryContext } from "../context.js";
import { isAside } from "../ranking.js";

export interface Central {
  readonly row: NodeRow;
  readonly weight: number;
  readonly isAside: boolean;
}

/** The symbols under a prefix that other files use: the project's own code first, and the most used first. */
export function centralSymbols(context: QueryContext, prefix: string): Central[] {
  const weights = context.folders.centralityUnder(prefix);
  const rows = context.graph.byRefs(weights.map(({ ref }) => ref));
  return weights
    .flatMap(({ ref, weight }) => {
      const row = rows.get(ref);
      return row ? [{ row, weight, isAside: isAside(row.path, row.role) }] : [];
    })
    .sort((a, b) => Number(a.isAside) - Number(b.isAside) || b.weight - a.weight || compareText(a.row.id, b.row.id));
}

/** The first so many, with no file taking more than its share while others wait. */
export function spreadOverFiles(central: readonly Central[], count: number, perFile: number): NodeRow[] {
  const taken = new Map<string, number>();
  return central
    .map(({ row, isAside }) => {
      const before = increment(taken, row.path) - 1;
      return { row, round: isAside ? Number.MAX_SAFE_INTEGER : Math.floor(before / perFile) };
    })
    .sort((a, b) => a.round - b.round)
    .slice(0, count)
    .map(({ row }) => row);
}
