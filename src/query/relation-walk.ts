import { compareText, type EdgeKind } from "../model/graph.js";
import type { GraphReader, Neighbour, Step } from "../store/graph-reader.js";
import { classesRunning, membersAbove } from "./dispatch.js";
import type { Relation } from "./relation-names.js";

/** One way of stepping from some nodes to their neighbours. */
interface Route {
  readonly from: ReadonlySet<number>;
  readonly step: Step;
  /** The nodes stepped from stand in for the real ones, as an interface's member does for its implementation. */
  readonly isIndirect: boolean;
}

export interface Reached extends Neighbour {
  readonly depth: number;
  readonly isIndirect: boolean;
  /** Each edge that led here, by its near node and the step taken. */
  readonly links: { readonly near: number; readonly step: Step }[];
}

const INHERITANCE: readonly EdgeKind[] = ["extends", "implements", "overrides"];
const REMOTE: readonly EdgeKind[] = ["communicates_with"];

export const isRemote = ({ step }: Reached["links"][number]): boolean => step.kinds === REMOTE;

function routesOf(
  graph: GraphReader,
  relation: Exclude<Relation, "remote">,
  refs: readonly number[],
  standIns: readonly number[],
): Route[] {
  const route = (
    from: Iterable<number>,
    direction: Step["direction"],
    kinds: readonly EdgeKind[],
    isIndirect = false,
  ): Route => ({
    from: new Set(from),
    step: { direction, kinds, dynamicOnly: isIndirect },
    isIndirect,
  });
  const indirectly = (kind: EdgeKind): Route[] => [
    route(membersAbove(graph, refs), "in", [kind], true),
    { ...route(standIns, "in", [kind]), isIndirect: true },
  ];
  switch (relation) {
    case "callers":
      return [
        route([...refs, ...classesRunning(graph, refs)], "in", ["calls"]),
        ...indirectly("calls"),
        route(refs, "in", REMOTE),
      ];
    case "references":
      return [route(refs, "in", ["references", "imports"]), ...indirectly("references")];
    case "callees":
      return [route(refs, "out", ["calls"]), route(refs, "out", REMOTE)];
    case "implementors":
      return [route(refs, "in", INHERITANCE)];
    case "bases":
      return [route(refs, "out", INHERITANCE)];
  }
}

/**
 * The nodes in one relation to `start`. Callers and callees are followed across boundaries. Wherever they cross one,
 * the peer is `remote`; one right next to the start is only that.
 */
export function walkRelation(
  graph: GraphReader,
  relation: Relation,
  start: readonly number[],
  standIns: readonly number[],
  maxDepth: number,
): Reached[] {
  const keeping = (
    list: readonly Reached[],
    isKept: (link: Reached["links"][number], depth: number) => boolean,
  ): Reached[] =>
    list.flatMap((entry) => {
      const links = entry.links.filter((link) => isKept(link, entry.depth));
      return links.length > 0 ? { ...entry, links } : [];
    });
  if (relation !== "remote")
    return keeping(walk(graph, relation, start, standIns, maxDepth), (link, depth) => depth > 1 || !isRemote(link));
  if (!graph.hasBoundaries()) return [];
  const both = (["callers", "callees"] as const).flatMap((each) => walk(graph, each, start, standIns, maxDepth));
  return keeping(both, isRemote);
}

/** Each node comes at the least depth at which it is reached. */
function walk(
  graph: GraphReader,
  relation: Exclude<Relation, "remote">,
  start: readonly number[],
  standIns: readonly number[],
  maxDepth: number,
): Reached[] {
  const reached = new Map<number, Reached>();
  const origin = new Set(start);
  let frontier = start;
  for (let depth = 1; depth <= maxDepth && frontier.length > 0; depth++) {
    const next: number[] = [];
    const inferredBefore = (near: number): boolean => depth > 1 && reached.get(near)?.inferred === 1;
    for (const { from, step, isIndirect } of routesOf(graph, relation, frontier, depth === 1 ? standIns : [])) {
      for (const neighbour of from.size === 0 ? [] : graph.neighbours(from, step)) {
        const known = reached.get(neighbour.ref);
        const link = { near: neighbour.near, step };
        const inferred = inferredBefore(neighbour.near) ? 1 : neighbour.inferred;
        if (!known) {
          reached.set(neighbour.ref, { ...neighbour, inferred, depth, isIndirect, links: [link] });
          if (!origin.has(neighbour.ref)) next.push(neighbour.ref);
        } else if (known.depth === depth) {
          known.links.push(link);
          reached.set(neighbour.ref, {
            ...known,
            sites: known.sites + neighbour.sites,
            inferred: inferred && known.inferred,
          });
        }
      }
    }
    frontier = next;
  }
  return [...reached.values()].sort(
    (a, b) => compareText(a.path, b.path) || a.line - b.line || compareText(a.id, b.id),
  );
}
