// `relations` with `to`: how control gets from one symbol to another.

import { UsageError } from "../../model/errors.js";
import { counted } from "../../model/words.js";
import type { NodeRow } from "../../store/graph-reader.js";
import { degradation, some, where } from "../caveats.js";
import type { QueryContext } from "../context.js";
import { withSites } from "../dependencies/used-by.js";
import { withoutSingleMatch } from "../lookup.js";
import { pathFilter } from "../path-filter.js";
import { calledFromOutside } from "../relations/outside-users.js";
import type { RelationsRequest } from "../relations/relations.js";
import { type Finding, type Node, type NoSingleMatch, pageOf, type RelatedNode, toNode } from "../replies.js";
import { mismatchesBetween, withMismatches } from "../versions.js";
import { type End, endNamed, type NoEnd, waysOutOf } from "./ends.js";
import { type OpenEnd, openEndsOf } from "./open-ends.js";
import { Reach } from "./reach.js";
import { type FlowPath, shortestPaths } from "./shortest.js";
import { type Sides, sidesOf } from "./sides.js";
import { type Arrival, COST, type HopKind, Steps } from "./steps.js";

/** A node of a path. Its `lines` are in the node before it, and the first has none. */
export interface Hop extends RelatedNode {
  readonly by?: HopKind;
  readonly test?: true;
}

export interface Flows {
  readonly node: Node;
  readonly to: Node;
  readonly paths: readonly (readonly Hop[])[];
  /** With no path: where the known calls end, and the best path that runs the other way, if one does. */
  readonly open_ends?: readonly OpenEnd[];
  readonly open_ends_total?: number;
  readonly reverse_path?: readonly Hop[];
}

interface Outcome {
  readonly reach: Reach;
  readonly steps: Steps;
  readonly paths: readonly Hop[][];
  /** That of the best path. */
  readonly cost: number;
}

const MAX_PATHS = 5;
const MAX_OPEN_ENDS = 8;
/** How many of the nodes that were walked have their files checked for faults. */
const MAX_CHECKED = 5000;

export function flows(context: QueryContext, request: RelationsRequest, to: string): Finding<Flows | NoSingleMatch> {
  const unmatched = (parameter: string, text: string, found: NoEnd): Finding<NoSingleMatch> => {
    const finding = withoutSingleMatch(context, text, found, request);
    return { ...finding, notes: [`That is the name given as "${parameter}".`, ...finding.notes] };
  };
  const start = endNamed(context, request.symbol, request.file);
  if ("type" in start) return unmatched("symbol", request.symbol, start);
  if (start.sites) throw new UsageError(`The code of ${start.node.id} is not indexed, so a path can only end there.`);
  const goal = endNamed(context, to, undefined);
  if ("type" in goal) return unmatched("to", to, goal);

  const search = pathsBetween(context, start, goal, request, MAX_PATHS);
  const { paths } = search;
  const ends = { node: start.node, to: goal.node };
  const notes = [
    start.note,
    goal.note,
    request.path_glob && `Only paths within ${request.path_glob} were looked for.`,
  ].filter((note) => typeof note === "string");
  if (paths.length === 0) {
    const finding = withoutPath(context, start, goal, search, request);
    return { ...finding, body: { ...ends, ...finding.body }, notes: [...finding.notes, ...notes] };
  }
  const page = pageOf(paths, request);
  const passed = page.flat().map(({ file_path }) => file_path);
  const caveats = degradation(context, passed);
  const doubts = [
    paths.every((path) => path.some(({ inferred }) => inferred)) &&
      "Each path has a hop that is a guess: read its line.",
    paths.every(([first, ...rest]) => !first?.test && rest.slice(0, -1).some(({ test }) => test)) &&
      "Each path leads through test code; none is known outside tests.",
  ].filter((note) => note !== false);
  const finding = {
    body: { ...ends, paths: page },
    truncated: request.offset - 1 + page.length < paths.length,
    degraded: caveats.degraded,
    notes: [...doubts, ...caveats.notes, ...notes],
  };
  return withMismatches(
    finding,
    mismatchesBetween(context.catalog, passed, () => passed),
  );
}

function pathsBetween(
  context: QueryContext,
  start: End,
  goal: End,
  { path_glob }: RelationsRequest,
  most: number,
): Outcome {
  // Where one end holds the other, as a class does its method, it stands for the rest of its members.
  const without = (own: End, other: End): Set<number> => {
    const taken = new Set(other.refs.length < own.refs.length && !goal.sites ? other.refs : []);
    return new Set(own.refs.filter((ref) => !taken.has(ref)));
  };
  const [starts, goals] = [without(start, goal), without(goal, start)];
  const users = goal.sites ? [...starts].filter((ref) => goals.has(ref)) : [];
  for (const ref of users) goals.delete(ref);
  const extra = waysOutOf(context, start).filter(({ source }) => starts.has(source));
  const reach = new Reach(context, starts, goals, extra);
  const steps = new Steps(context, goals, pathFilter(path_glob), start);
  const direct = users.map((ref): FlowPath => ({ start: ref, steps: [], cost: 0 }));
  const found = [...direct, ...shortestPaths(reach, steps, most)].slice(0, most);
  const paths = found.map((path) => {
    const hops = describePath(context, reach, steps, path);
    const sites = goal.sites?.get(path.steps.at(-1)?.ref ?? path.start);
    return sites ? [...hops, { ...withSites(context, goal.node, sites), depth: hops.length }] : hops;
  });
  return { reach, steps, paths, cost: found[0]?.cost ?? Number.POSITIVE_INFINITY };
}

function describePath(context: QueryContext, reach: Reach, steps: Steps, path: FlowPath): Hop[] {
  const nodeOf = (row: NodeRow): Node & Pick<Hop, "test"> => ({
    ...toNode(row),
    ...(row.role === "test" ? { test: true } : {}),
  });
  const hops = path.steps.map((step, at): Hop => {
    const { edge, delegate, by, inferred } = step;
    const from: Arrival = path.steps[at - 1] ?? { ref: path.start };
    const [source, called, row] = [steps.rowOf(edge.source), steps.rowOf(edge.target), steps.rowOf(step.ref)];
    const alike = reach.edgesFrom(edge.source).filter((other) => {
      const same = other.target === edge.target && other.label === edge.label && steps.take(from, other, delegate);
      return same && same.by === by && same.inferred === inferred;
    });
    const lines = [...new Set(alike.map(({ line }) => line))].sort((a, b) => a - b);
    return {
      ...nodeOf(row),
      lines,
      line_texts: lines.map((line) => context.lineText(source.path, line, called.name)),
      depth: at + 1,
      ...(by ? { by } : {}),
      ...(delegate && row.owner !== called.ref ? { via: called.id } : {}),
      ...(edge.label === null ? {} : { label: edge.label }),
      ...(inferred ? { inferred: true } : {}),
    };
  });
  return [{ ...nodeOf(steps.rowOf(path.start)), lines: [], line_texts: [], depth: 0 }, ...hops];
}

function withoutPath(
  context: QueryContext,
  start: End,
  goal: End,
  { reach, steps }: Outcome,
  request: RelationsRequest,
): Finding<Omit<Flows, "node" | "to">> {
  const sides = sidesOf(context.graph, reach, steps);
  const open = openEndsOf(context, reach, sides, Math.min(request.limit, MAX_OPEN_ENDS));
  const back = goal.sites ? undefined : pathsBetween(context, goal, start, request, 1);
  const reverse = back && back.cost < COST.test ? back.paths[0] : undefined;
  const walked = context.graph.countByFile([...sides.run.keys()].slice(0, MAX_CHECKED)).map(({ path }) => path);
  const caveats = degradation(context, walked, { name: goal.node.name, family: goal.rows[0]?.family });
  const places = open.open_ends.map(({ file_path, line }) => where({ path: file_path, line }));
  const end = places.length > 0 ? `at ${some(places)}` : `in ${farthestOf(context, sides)}`;
  const served = context.dependents.endpointsOf(sides.upstream.map(({ id }) => id)).filter(({ serves }) => serves);
  const labels = sides.upstream.flatMap(({ ref }) => served.flatMap((each) => (each.ref === ref ? each.label : [])));
  const notes = [
    `No path is known, which does not prove that there is none. The known calls reach ${counted(sides.run.size - reach.starts.size, "symbol")}, and end ${end}.`,
    ...goal.rows.slice(0, 1).flatMap((row) => waysInto(context, row)),
    labels.length > 0 && `${goal.node.name} is reached from ${some([...new Set(labels)])}.`,
    back && (reverse ? "A path runs the other way." : "None is known the other way."),
  ].filter((note) => typeof note === "string");
  return {
    body: { paths: [], ...open, ...(reverse ? { reverse_path: reverse } : {}) },
    truncated: false,
    degraded: caveats.degraded,
    notes: [...notes, ...caveats.notes],
  };
}

function farthestOf({ graph }: QueryContext, { run }: Sides): string {
  const farthest = [...run.values()].at(-1);
  const refs = [...run].flatMap(([ref, hops]) => (hops === farthest ? ref : []));
  return some([...graph.whereabouts(refs).values()].map(({ id }) => id).sort());
}

/** How the goal may be reached without a call, as a middleware is. */
function waysInto(context: QueryContext, row: NodeRow): string[] {
  if (row.kind !== "function" && row.kind !== "method") return [];
  const places = [...new Set(context.accounts.handOvers([row.ref]).map(where))];
  if (places.length > 0)
    return [`${row.name} is handed on as a value at ${some(places)}, and may be called from there.`];
  const outside = calledFromOutside({ context, row, owner: context.graph.ownerOf(row) });
  return outside ? [`As for ${row.name}: ${outside[0]?.toLowerCase()}${outside.slice(1)}`] : [];
}
