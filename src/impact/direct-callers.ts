import type { QueryContext } from "../query/context.js";
import { walkRelation } from "../query/relations/walk.js";
import type { NodeRow } from "../store/graph-reader.js";

/** A function that calls changed code, or for a call outside any symbol its file, with the lines that are its own. */
export interface Caller {
  readonly row: NodeRow;
  readonly lines: readonly (readonly [first: number, last: number])[];
}

/** The callers of some symbols, also through interfaces and across boundaries; code before tests. */
export function directCallers({ graph }: QueryContext, ids: readonly string[]): Caller[] {
  const refs = graph.byIds(ids).map(({ ref }) => ref);
  const own = new Set(refs);
  const found = (["callers", "remote"] as const)
    .flatMap((relation) => walkRelation(graph, relation, refs, [], 1))
    .filter(({ ref, links }) => !own.has(ref) && links.some(({ step }) => step.direction === "in"));
  const rows = graph.byRefs(found.map(({ ref }) => ref));
  return [...new Map(found.map((each) => [each.ref, each])).values()]
    .flatMap(({ ref, links }): Caller[] => {
      const row = rows.get(ref);
      if (!row) return [];
      if (row.kind !== "file") return [{ row, lines: [[row.line, row.endLine]] }];
      const sites = links.flatMap(({ near, step }) => graph.linesBetween([near], ref, step));
      return [{ row, lines: sites.map((line) => [line, line]) }];
    })
    .sort((a, b) => Number(a.row.role !== "main") - Number(b.row.role !== "main"));
}
