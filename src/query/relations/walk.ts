import type { EdgeKind } from "../../model/graph.js";
import type { GraphReader, Step } from "../../store/graph-reader.js";
import { classesRunning, membersAbove } from "../dispatch.js";
import type { Relation } from "./names.js";

/** One way of stepping from some nodes to their neighbours. */
interface Hop {
  readonly from: readonly number[];
  readonly step: Step;
  /** The nodes stepped from stand in for the real ones, as an interface's member does for its implementation. */
  readonly isIndirect: boolean;
}

export interface Reached {
  readonly ref: number;
  readonly depth: number;
  readonly isIndirect: boolean;
  sites: number;
  /** Whether every way to it rests on a guess. */
  inferred: boolean;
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
): Hop[] {
  const route = (
    from: Iterable<number>,
    direction: Step["direction"],
    kinds: readonly EdgeKind[],
    isIndirect = false,
  ): Hop => ({
    from: [...from],
    step: { direction, kinds, dynamicOnly: isIndirect },
    isIndirect,
  });
  const indirectly = (kind: EdgeKind): Hop[] => [
    route(membersAbove(graph, refs), "in", [kind], true),
    { ...route(standIns, "in", [kind]), isIndirect: true },
  ];
  const classes = relation === "callers" ? classesRunning(graph, refs) : [];
  const peered = graph.hasBoundaries() ? refs : [];
  switch (relation) {
    case "callers":
      return [
        route(classes.length > 0 ? new Set([...refs, ...classes]) : refs, "in", ["calls"]),
        ...indirectly("calls"),
        route(peered, "in", REMOTE),
      ];
    case "references":
      return [route(refs, "in", ["references", "imports"]), ...indirectly("references")];
    case "callees":
      return [route(refs, "out", ["calls"]), route(peered, "out", REMOTE)];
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
      return links.length === entry.links.length ? entry : links.length > 0 ? { ...entry, links } : [];
    });
  if (!graph.hasBoundaries()) return relation === "remote" ? [] : walk(graph, relation, start, standIns, maxDepth);
  if (relation !== "remote")
    return keeping(walk(graph, relation, start, standIns, maxDepth), (link, depth) => depth > 1 || !isRemote(link));
  const both = (["callers", "callees"] as const).flatMap((each) => walk(graph, each, start, standIns, maxDepth));
  return keeping(both, isRemote).sort((a, b) => a.depth - b.depth);
}

/** Each node comes at the least depth at which it is reached, the nearest first. */
function walk(
  graph: GraphReader,
  relation: Exclude<Relation, "remote">,
  start: readonly number[],
  standIns: readonly number[],
  maxDepth: number,
): Reached[] {
  const reached = new Map<number, Reached>();
  const origin = new Set(start);
  const absent = graph.placeholders();
  const guessed = new Set<number>();
  let frontier = start;
  for (let depth = 1; depth <= maxDepth && frontier.length > 0; depth++) {
    const next: Reached[] = [];
    for (const { from, step, isIndirect } of routesOf(graph, relation, frontier, depth === 1 ? standIns : [])) {
      graph.edges.forEach(from, step, (near, ref, isGuess) => {
        const known = reached.get(ref);
        if (known ? known.depth < depth : absent.has(ref)) return;
        const inferred = isGuess || (depth > 1 && guessed.has(near));
        if (!known) {
          const entry = { ref, depth, isIndirect, sites: 1, inferred, links: [{ near, step }] };
          reached.set(ref, entry);
          next.push(entry);
          return;
        }
        const last = known.links.at(-1);
        if (last?.near !== near || last.step !== step) known.links.push({ near, step });
        known.sites++;
        known.inferred &&= inferred;
      });
    }
    frontier = next.map(({ ref }) => ref).filter((ref) => !origin.has(ref));
    for (const { ref, inferred } of next) if (inferred) guessed.add(ref);
  }
  return [...reached.values()];
}
