// What a diff would say if some symbols or files were edited, for a question that comes before the edit.
import { groupBy } from "../../model/collections.js";
import type { QueryContext } from "../../query/context.js";
import { closure } from "../../query/dispatch.js";
import type { NodeRow } from "../../store/graph-reader.js";
import type { FileChange, OuterChange, SymbolChange } from "./changes.js";

const NOTHING_ELSE: OuterChange = {
  topLevel: "none",
  reboundNames: [],
  withdrawnNames: [],
  withdrawnRoutes: [],
  changedRoutes: [],
  changesExports: false,
  losesExports: false,
  changesExamples: false,
  unlistedNames: [],
};

/** A class or a file stands for all that is declared in it. */
export function supposedChanges({ graph }: QueryContext, targets: readonly NodeRow[]): FileChange[] {
  const inside = ({ kind, path, ref }: NodeRow): NodeRow[] =>
    kind === "file" ? graph.symbolsIn(path) : [...graph.byRefs(closure([ref], (refs) => graph.ownedBy(refs))).values()];
  const rows = new Map(targets.flatMap((row) => [row, ...inside(row)]).map((row) => [row.ref, row]));
  const toChange = (row: NodeRow): SymbolChange | [] =>
    row.kind === "file" ? [] : { ...row, kind: row.kind, owner: graph.ownerOf(row)?.id, doc: "", change: "modified" };
  return [...groupBy(rows.values(), ({ path }) => path)].map(([path, own]) => ({
    path,
    previousPath: undefined,
    status: "modified",
    family: own[0].family ?? undefined,
    symbols: own.flatMap(toChange).sort((a, b) => a.line - b.line),
    outer: { ...NOTHING_ELSE, topLevel: own.some(({ kind }) => kind === "file") ? "code" : "none" },
  }));
}
