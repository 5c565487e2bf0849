// The cheapest path is found by A*. Each further one is the cheapest once the hops that were taken cost more, so it
// differs from the others as much as it can for its length.
import { append, getOrCreate, increment } from "../../model/collections.js";
import { compareText } from "../../model/graph.js";
import type { Delegate, FlowEdge } from "../../store/flow-reader.js";
import type { Reach } from "./reach.js";
import { type Arrival, COST, type FlowStep, type Steps, stateOf } from "./steps.js";

export interface FlowPath {
  readonly start: number;
  readonly steps: readonly FlowStep[];
  readonly cost: number;
}

/** The end of a path that is being tried. */
interface Trail {
  readonly at: Arrival;
  readonly last?: { readonly step: FlowStep; readonly before: Trail };
  /** With the tolls of its hops. */
  readonly cost: number;
}

/** A step is judged only when its turn comes, since that reads the source. */
type Waiting = Trail | { readonly before: Trail; readonly edge: FlowEdge; readonly delegate: Delegate | undefined };

/** So many nodes are read in any case, since a longer path may be the surer one. */
const FIRST_REACH = 10_000;
/** How much more than the best path another may cost. */
const SLACK = 3 * COST.hop;
const TOLL = 2 * COST.hop;
/** How many steps the search for a further path may judge. */
const PATIENCE = 5000;

const hopKey = (from: number, to: number): string => `${from} ${to}`;

/** Up to `most` paths, the best first. With none, `reach` is left complete. */
export function shortestPaths(reach: Reach, steps: Steps, most: number): FlowPath[] {
  for (let size = FIRST_REACH; ; size = 2 * reach.size) {
    reach.grow(size);
    const paths = new Search(reach, steps).differentPaths(most);
    if (paths.length > 0 || reach.isComplete) return paths;
  }
}

class Search {
  private readonly distances: ReturnType<Reach["distances"]>;
  private readonly tolls = new Map<string, number>();
  private readonly ways = new Map<number, readonly (Delegate | undefined)[]>();

  constructor(
    private readonly reach: Reach,
    private readonly steps: Steps,
  ) {
    this.distances = reach.distances();
  }

  differentPaths(most: number): FlowPath[] {
    const paths: FlowPath[] = [];
    for (let round = 0; round < 2 * most && paths.length < most; round++) {
      const path = this.cheapest(round === 0 ? Number.POSITIVE_INFINITY : PATIENCE);
      if (!path) break;
      if (round === 0 || addsTo(paths, path)) paths.push(path);
      for (const { edge, ref } of path.steps) increment(this.tolls, hopKey(edge.source, ref), TOLL);
    }
    return paths.sort((a, b) => a.cost - b.cost);
  }

  private cheapest(patience: number): FlowPath | undefined {
    const { reach, steps, tolls } = this;
    const { fromNode, fromCall } = this.distances;
    // By the least that each can cost in all. Among equals the newest goes first, which is the deepest.
    const queue = new Map<number, Waiting[]>();
    const wait = (entry: Waiting, cost: number, ref: number): void =>
      append(queue, cost + COST.hop * (fromNode.get(ref) ?? 0), entry);
    const done = new Set<number | string>();
    for (const ref of [...reach.starts].reverse()) if (fromNode.has(ref)) wait({ at: { ref }, cost: 0 }, 0, ref);
    for (let judged = 0; queue.size > 0 && judged < patience; ) {
      const least = Math.min(...queue.keys());
      const entry = queue.get(least)?.pop();
      if (!entry) queue.delete(least);
      else if ("edge" in entry) {
        const { before, edge, delegate } = entry;
        const step = steps.take(before.at, edge, delegate);
        judged++;
        if (!step) continue;
        const cost = before.cost + step.cost + (tolls.get(hopKey(edge.source, step.ref)) ?? 0);
        wait({ at: step, last: { step, before }, cost }, cost, step.ref);
      } else {
        const { ref } = entry.at;
        if (entry.last && reach.goals.has(ref)) return pathTo(entry);
        if (done.size === done.add(stateOf(entry.at)).size) continue;
        const edges = reach.edgesFrom(ref).filter(({ target }) => fromCall.has(target));
        for (const edge of edges.sort((a, b) => b.line - a.line || this.compare(b.target, a.target))) {
          for (const delegate of this.waysInto(edge.target))
            wait({ before: entry, edge, delegate }, entry.cost + COST.hop, delegate?.ref ?? edge.target);
        }
      }
    }
    return undefined;
  }

  /** What a call can run on the way to a goal, the likeliest last. `undefined` is the called node itself. */
  private waysInto(called: number): readonly (Delegate | undefined)[] {
    const { starts, goals } = this.reach;
    const leadsOn = (ref: number): boolean => goals.has(ref) || (this.distances.fromNode.has(ref) && !starts.has(ref));
    return getOrCreate(this.ways, called, () => {
      const delegates = this.reach.delegatesOf(called).filter(({ ref }) => leadsOn(ref));
      const ids = this.steps.idsOf(delegates.map(({ ref }) => ref));
      delegates.sort((a, b) => compareText(ids.get(b.ref) ?? "", ids.get(a.ref) ?? ""));
      return leadsOn(called) ? [...delegates, undefined] : delegates;
    });
  }

  /** By id, since rows are numbered in the order in which they happened to be indexed. */
  private compare(one: number, other: number): number {
    return compareText(this.steps.rowOf(one).id, this.steps.rowOf(other).id);
  }
}

/** A further path must pass some node that the others do not, and make no detour. */
function addsTo(earlier: readonly FlowPath[], path: FlowPath): boolean {
  const nodesOf = ({ start, steps }: FlowPath): number[] => [start, ...steps.map(({ ref }) => ref)];
  const known = new Set(earlier.flatMap(nodesOf));
  const arrivals = new Set(path.steps.map(({ ref }) => ref));
  // An override that leads back to the member that was called, by `super`, is a detour too.
  const hasDetour =
    arrivals.size < path.steps.length || path.steps.some(({ delegate }) => delegate && arrivals.has(delegate.called));
  return !hasDetour && nodesOf(path).some((ref) => !known.has(ref)) && path.cost <= (earlier[0]?.cost ?? 0) + SLACK;
}

function pathTo(end: Trail): FlowPath {
  const steps: FlowStep[] = [];
  let trail = end;
  for (; trail.last; trail = trail.last.before) steps.push(trail.last.step);
  return { start: trail.at.ref, steps: steps.reverse(), cost: steps.reduce((sum, { cost }) => sum + cost, 0) };
}
