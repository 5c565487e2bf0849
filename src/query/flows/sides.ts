// The two sides of a gap: what runs after the start, and what leads to the goal.
import { compareText } from "../../model/graph.js";
import type { FlowEdge } from "../../store/flow-reader.js";
import type { GraphReader, NodeRow, Step } from "../../store/graph-reader.js";
import { classesRunning, membersAbove } from "../dispatch.js";
import type { Reach } from "./reach.js";
import { type Arrival, COST, type Steps, stateOf } from "./steps.js";

export interface Sides {
  /** The number of hops to each, the nearest first. */
  readonly run: ReadonlyMap<number, number>;
  /** The goals, and then their nearest callers outside tests. */
  readonly upstream: readonly NodeRow[];
}

/** To judge a step reads the source. Past so many, every call is taken as it stands. */
const MAX_JUDGED = 3000;
const MAX_UPSTREAM = 300;
const CALLERS: Step = { direction: "in", kinds: ["calls", "communicates_with"] };

export function sidesOf(graph: GraphReader, reach: Reach, steps: Steps): Sides {
  const run = nodesRun(reach, steps);
  return { run, upstream: upstreamOf(graph, reach.goals, run) };
}

function nodesRun(reach: Reach, steps: Steps): Map<number, number> {
  let judged = 0;
  const dispatched = new Set<number>();
  const arrivals = (from: Arrival, edge: FlowEdge): Arrival[] => {
    const delegates = reach.delegatesOf(edge.target);
    if (judged + delegates.length < MAX_JUDGED) {
      judged += 1 + delegates.length;
      const taken = [undefined, ...delegates].flatMap((delegate) => steps.take(from, edge, delegate) ?? []);
      return taken.filter(({ cost }) => cost < COST.unlikely);
    }
    if (edge.kind === "references") return [];
    const isNew = !edge.direct && dispatched.size < dispatched.add(edge.target).size;
    return [{ ref: edge.target }, ...(isNew ? delegates.filter(({ role }) => role !== "hook") : [])];
  };
  const run = new Map<number, number>();
  const seen = new Set<number | string>();
  let level: Arrival[] = [...reach.starts].map((ref) => ({ ref }));
  for (let hops = 0; level.length > 0; hops++) {
    level = level.filter((at) => seen.size < seen.add(stateOf(at)).size);
    for (const { ref } of level) if (!run.has(ref)) run.set(ref, hops);
    level = level.flatMap((from) => reach.edgesFrom(from.ref).flatMap((edge) => arrivals(from, edge)));
  }
  return run;
}

function upstreamOf(graph: GraphReader, goals: ReadonlySet<number>, run: ReadonlyMap<number, number>): NodeRow[] {
  const rows: NodeRow[] = [];
  const seen = new Set(goals);
  for (let refs = [...goals]; refs.length > 0 && rows.length < MAX_UPSTREAM; ) {
    const level = [...graph.byRefs(refs.slice(0, MAX_UPSTREAM - rows.length)).values()]
      .filter(({ ref, role }) => role !== "test" || goals.has(ref))
      .sort((a, b) => compareText(a.id, b.id));
    rows.push(...level);
    const kept = level.map(({ ref }) => ref);
    const found = [...membersAbove(graph, kept), ...classesRunning(graph, kept), ...graph.adjacent(kept, CALLERS)];
    refs = found.filter((ref) => !run.has(ref) && seen.size < seen.add(ref).size);
  }
  return rows;
}
