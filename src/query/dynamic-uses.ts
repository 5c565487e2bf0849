// The code that can reach a symbol without naming it, such as `Object.values(ops)` and `getattr(self, f"do_{verb}")`.
import { getOrCreate, memoized } from "../model/collections.js";
import type { DynamicUseRow } from "../store/dependents-reader.js";
import type { NodeRow } from "../store/graph-reader.js";
import type { QueryContext } from "./context.js";
import { closure, withParts } from "./dispatch.js";

/**
 * The sites that may reach a symbol. A call with no prefix on an unknown receiver, as `getattr(thing, name)()`, may
 * reach every method of its language; `skipsBlindCalls` leaves those out.
 */
export function dynamicUsesOf(context: QueryContext, row: NodeRow, { skipsBlindCalls = false } = {}): DynamicUseRow[] {
  const { dependents } = context;
  const uses = dependents.dynamicUses("symbol", [row.ref]);
  if (row.owner !== null && (row.kind === "method" || row.kind === "field")) {
    const ofKin = dependents.dynamicUses("members", kinOf(context, row.owner));
    uses.push(...ofKin.filter(({ prefix }) => row.name.startsWith(prefix)));
  }
  if (row.kind === "method") uses.push(...dependents.dynamicUsesOfUnknown(row, skipsBlindCalls));
  return [...uses, ...dependents.dynamicUsesByPasting(row)];
}

/** The types that an object with this type's members can be known by: its subtypes, and all that those inherit from. */
export function kinOf(context: QueryContext, type: number): readonly number[] {
  return getOrCreate(KIN, context, () => memoized((each: number) => findKin(context, each)))(type);
}

/** A walk asks for each member of a type. */
const KIN = new WeakMap<QueryContext, (type: number) => readonly number[]>();

function findKin({ graph }: QueryContext, type: number): number[] {
  const along = (start: readonly number[], direction: "in" | "out"): number[] => [
    ...start,
    ...closure(start, (refs) => graph.adjacent(refs, { direction, kinds: ["extends", "implements"] })),
  ];
  return along(withParts(graph, along(along(withParts(graph, [type]), "in"), "out")), "out");
}
