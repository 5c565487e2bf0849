import { increment, memoized } from "../../model/collections.js";
import { compareText } from "../../model/graph.js";
import type { UsedSymbol } from "../../store/folder-reader.js";
import type { NodeRow } from "../../store/graph-reader.js";
import type { QueryContext } from "../context.js";
import { isAside } from "../ranking.js";

export interface Central extends UsedSymbol {
  readonly isAside: boolean;
}

/** The symbols under a prefix that other files use: the project's own code first, and the most used first. */
export function centralSymbols(context: QueryContext, prefix: string): Central[] {
  const standsAside = memoized(({ path, role }: UsedSymbol["file"]) => isAside(path, role));
  return context.folders
    .usageUnder(prefix)
    .symbols.map(({ ref, id, file, weight }) => ({ ref, id, file, weight, isAside: standsAside(file) }))
    .sort((a, b) => Number(a.isAside) - Number(b.isAside) || b.weight - a.weight || compareText(a.id, b.id));
}

/** The first so many, with no file taking more than its share while others wait. */
export function spreadOverFiles(
  { graph }: QueryContext,
  central: readonly Central[],
  count: number,
  perFile: number,
): NodeRow[] {
  const taken = new Map<string, number>();
  const turns: { readonly ref: number; readonly round: number }[] = [];
  let inFirstRound = 0;
  for (const { ref, file, isAside } of central) {
    if (inFirstRound >= count) break;
    const before = increment(taken, file.path) - 1;
    const round = isAside ? Number.MAX_SAFE_INTEGER : Math.floor(before / perFile);
    turns.push({ ref, round });
    if (round === 0) inFirstRound++;
  }
  const refs = turns
    .sort((a, b) => a.round - b.round)
    .slice(0, count)
    .map(({ ref }) => ref);
  const rows = graph.byRefs(refs);
  return refs.flatMap((ref) => rows.get(ref) ?? []);
}
