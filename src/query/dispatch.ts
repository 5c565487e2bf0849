import { conventionsOf, LANGUAGE_SUPPORTS } from "../languages/registry.js";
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

/** The interface and base members through which a call can arrive at these methods, and their prototypes and bodies. */
export function membersAbove(graph: GraphReader, refs: Iterable<number>): Set<number> {
  const start = [...refs];
  // Of many nodes few override anything, so sets are made only of what those lead to.
  const direct = graph.adjacent(start, OVERRIDDEN);
  const above = new Set([...direct, ...closure(direct, (frontier) => graph.adjacent(frontier, OVERRIDDEN))]);
  // A call leads to a prototype's body. The other bodies of its own prototype are those of other platforms.
  const own = new Set(direct.length > 0 ? prototypesOf(graph, start) : []);
  for (const body of bodiesOf(
    graph,
    [...start, ...above].filter((ref) => !own.has(ref)),
  ))
    above.add(body);
  if (above.size > 0) for (const ref of start) above.delete(ref);
  return above;
}

const DEFINING_APART = LANGUAGE_SUPPORTS.flatMap(({ id, conventions }) => (conventions.modules.definesApart ? id : []));
export const prototypesOf = (graph: GraphReader, refs: readonly number[]): number[] =>
  graph.acrossDefinitions(refs, "out", DEFINING_APART);
export const bodiesOf = (graph: GraphReader, refs: readonly number[]): number[] =>
  graph.acrossDefinitions(refs, "in", DEFINING_APART);

/** The prototypes of a body, or the bodies of a prototype. They are one function with it. */
export function declaredWith(graph: GraphReader, { ref }: Pick<NodeRow, "ref">): number[] {
  return [...prototypesOf(graph, [ref]), ...bodiesOf(graph, [ref])];
}

/** If these are all one function: its body or, where each platform has its own, its prototype. */
export function asOneFunction(graph: GraphReader, rows: readonly NodeRow[]): NodeRow | undefined {
  const isCentre = (row: NodeRow): boolean => {
    const others = new Set(declaredWith(graph, row));
    return rows.every(({ ref }) => ref === row.ref || others.has(ref));
  };
  const centres = rows.every(({ family }) => conventionsOf({ family }).modules.definesApart)
    ? rows.filter(isCentre)
    : [];
  return centres.find(({ ref }) => prototypesOf(graph, [ref]).length > 0) ?? centres[0];
}

/** A symbol and, if it is partial, its other parts. Uses lead to the main one, which may be any of these. */
export function partsOf(graph: GraphReader, row: NodeRow): number[] {
  const { isPartial } = conventionsOf(row).modules;
  if (!isPartial?.(row)) return [row.ref];
  const namesakes = new Set(
    graph
      .named(row.name)
      .flatMap((each) => (each.qualifiedName === row.qualifiedName && isPartial(each) ? each.ref : [])),
  );
  const linked = (ref: number): number[] => {
    const [to = [], from = []] = (["out", "in"] as const).map((direction) =>
      graph.adjacent([ref], { direction, kinds: ["references"] }).filter((each) => namesakes.has(each)),
    );
    return to.filter((each) => from.includes(each));
  };
  return [row.ref, ...closure([row.ref], (refs) => refs.flatMap(linked))];
}

export const withParts = (graph: GraphReader, refs: Iterable<number>): number[] =>
  [...graph.byRefs(refs).values()].flatMap((row) => partsOf(graph, row));

/** The classes whose construction runs these constructors: their own, and subclasses that declare none. */
export function classesRunning(graph: GraphReader, refs: Iterable<number>): number[] {
  const owners = graph.classesConstructedBy(refs);
  if (owners.length === 0) return [];
  const classes = withParts(graph, owners);
  return [
    ...classes,
    ...closure(classes, (frontier) => graph.withoutConstructor(graph.adjacent(frontier, SUBCLASSES))),
  ];
}

/** Importers of `cart.js` see the `cart.d.ts` beside it, so its symbols' callers arrive there. Likewise a prototype's body. */
export function declarationTwin(graph: GraphReader, { ref, id, path, family }: NodeRow): NodeRow | undefined {
  const [other, ...more] = declaredWith(graph, { ref });
  if (other !== undefined) return more.length === 0 ? graph.byRefs([other]).get(other) : undefined;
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
