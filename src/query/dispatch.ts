import { conventionsOf } from "../languages/registry.js";
import type { GraphReader, NodeRow, Step } from "../store/graph-reader.js";

const OVERRIDDEN: Step = { direction: "out", kinds: ["overrides"] };
const SUBCLASSES: Step = { direction: "in", kinds: ["extends"] };

/** Follows `next` from some nodes until it finds nothing new, and gives what it found. */
export function closure(start: Iterable<number>, next: (frontier: readonly number[]) => Iterable<number>): Set<number> {
  return new Set(levelsFrom(start, next).flat());
}

/** Like `closure`, by distance. */
export function levelsFrom(
  start: Iterable<number>,
  next: (frontier: readonly number[]) => Iterable<number>,
): number[][] {
  const seen = new Set(start);
  const levels: number[][] = [];
  for (let frontier = [...seen]; frontier.length > 0; levels.push(frontier)) {
    const found = next(frontier);
    frontier = [];
    for (const ref of found) if (seen.size < seen.add(ref).size) frontier.push(ref);
  }
  return levels;
}

/** The interface and base members through which a call can arrive at these methods. */
export function membersAbove(graph: GraphReader, refs: Iterable<number>): Set<number> {
  const start = [...refs];
  // Of many nodes few override anything, so sets are made only of what those lead to.
  const direct = graph.adjacent(start, OVERRIDDEN);
  const above = new Set([...direct, ...closure(direct, (frontier) => graph.adjacent(frontier, OVERRIDDEN))]);
  if (above.size > 0) for (const ref of start) above.delete(ref);
  return above;
}

/** The classes whose construction runs these constructors: their own, and subclasses that declare none. */
export function classesRunning(graph: GraphReader, refs: Iterable<number>): number[] {
  const classes = graph.classesConstructedBy(refs);
  if (classes.length === 0) return [];
  return [
    ...classes,
    ...closure(classes, (frontier) => graph.withoutConstructor(graph.adjacent(frontier, SUBCLASSES))),
  ];
}

/** Importers of `cart.js` see the `cart.d.ts` beside it, so its symbols' callers arrive there. */
export function declarationTwin(graph: GraphReader, { id, path, family }: NodeRow): NodeRow | undefined {
  const twin = conventionsOf({ family }).modules.declarationFileOf?.(path) ?? path;
  return twin === path ? undefined : graph.byId(twin + id.slice(path.length));
}

/**
 * The members of a field's bases and subclasses that have its name. They are one slot of an object: `this.size` in a
 * base reads the value that a subclass gives it. Likewise a base's field that a subclass makes a getter or a method.
 */
export function sameSlotAs(graph: GraphReader, row: NodeRow): number[] {
  if (row.owner === null || (row.kind !== "field" && row.kind !== "method")) return [];
  const along = (direction: Step["direction"]): number[] => [
    ...closure([row.owner as number], (refs) => graph.adjacent(refs, { direction, kinds: ["extends", "implements"] })),
  ];
  const kin = new Set([...along("out"), ...(row.kind === "field" ? along("in") : [])]);
  const above = membersAbove(graph, [row.ref]);
  return (kin.size > 0 ? graph.named(row.name) : []).flatMap(({ ref, owner, kind }) =>
    kin.has(owner ?? -1) && !above.has(ref) && (kind === "field" || row.kind === "field") ? ref : [],
  );
}
