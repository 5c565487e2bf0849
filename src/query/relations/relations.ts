import { UsageError } from "../../model/errors.js";
import type { GraphReader, NodeRow } from "../../store/graph-reader.js";
import { type PossibleClients, possibleClientsOf } from "../boundaries/possible-clients.js";
import { degradation } from "../caveats.js";
import type { QueryContext } from "../context.js";
import { type Dependencies, dependenciesOf } from "../dependencies/used-by.js";
import { closure, declarationTwin, declaredWith, partsOf, sameSlotAs } from "../dispatch.js";
import { asRouteLabel } from "../endpoints.js";
import { type LookupResult, withoutSingleMatch } from "../lookup.js";
import { pathFilter } from "../path-filter.js";
import {
  type Finding,
  hasMore,
  type Node,
  type NoSingleMatch,
  type Paging,
  pageOf,
  type RelatedNode,
  toNode,
} from "../replies.js";
import { filesImportedBy, mismatchesBetween, withMismatches } from "../versions.js";
import { type CalledLocal, calledLocalsOf } from "./called-locals.js";
import { doubtAboutClients, doubtsAboutCallees } from "./certainty.js";
import { type Impact, impactOf } from "./impact-summary.js";
import { RELATIONS, type Relation } from "./names.js";
import { rankRelated } from "./order.js";
import { type OtherUses, otherUsesOf, usesLeftOf } from "./other-uses.js";
import { describe } from "./related-nodes.js";
import { type Reached, walkRelation } from "./walk.js";

export interface RelationsRequest extends Paging {
  readonly symbol: string;
  readonly to?: string | undefined;
  readonly file?: string | undefined;
  readonly depth: number;
  readonly kinds?: readonly (Relation | "dependencies" | "mentions" | "impact")[] | undefined;
  readonly path_glob?: string | undefined;
  readonly query?: string | undefined;
}

/** A list that was not asked for is absent, so that it cannot be mistaken for an empty one. */
export type Relations = OtherUses &
  Dependencies &
  PossibleClients & {
    readonly node: Node;
    readonly impact: Impact;
    /** For a dependency: how many sites each name within it has, by id. */
    readonly used_names?: Readonly<Record<string, number>>;
    readonly serves?: readonly string[];
    readonly called_locals?: readonly CalledLocal[];
    /** The clients that are tests. They are not in `remote`. */
    readonly test_clients?: readonly RelatedNode[];
    readonly test_clients_total?: number;
  } & {
    readonly [Name in Relation]?: readonly RelatedNode[];
  } & { readonly [Name in Relation as `${Name}_total`]?: number };

export const HOLDS_MEMBERS: ReadonlySet<string> = new Set([
  "class",
  "interface",
  "struct",
  "trait",
  "enum",
  "namespace",
  "variable",
  "type",
]);
const EVERY_DEPTH = 100;

export function relations(
  context: QueryContext,
  request: RelationsRequest,
  found: LookupResult,
): Finding<Relations | NoSingleMatch> {
  const { graph } = context;
  if (found.type === "several") return withoutSingleMatch(context, request.symbol, found, request);
  if (found.type === "none") {
    const finding = withoutSingleMatch(context, request.symbol, found, request);
    const route = asRouteLabel(request.symbol);
    const { truncated, ...left } = route
      ? possibleClientsOf(context, [route], request)
      : usesLeftOf(context, request.symbol, request);
    const users = ("mentions" in left && left.mentions?.map(({ file_path }) => file_path)) || [];
    const mismatches = mismatchesBetween(context.catalog, users, () => filesImportedBy(context, users));
    return withMismatches({ ...finding, body: { ...finding.body, ...left }, truncated }, mismatches);
  }
  const row = found.type === "symbol" ? found.row : found.type === "file" ? graph.byId(found.file.path) : undefined;
  if (!row) throw new UsageError(`${request.symbol} is not a symbol or a source file. Use info to see what is in it.`);

  const isFile = row.kind === "file";
  const inside = isFile || HOLDS_MEMBERS.has(row.kind) ? contentsOf(graph, row) : [];
  const { parts, standIns, walk } = walkerFrom(graph, row);
  const isShown = pathFilter(request.path_glob);

  const serves = context.boundaries.labelsServedBy(row.id);
  const lists: Record<string, unknown> = serves.length > 0 ? { serves } : {};
  const notes = found.type === "symbol" && found.note ? [found.note] : [];
  const shownPaths = [row.path];
  let truncated = false;
  const isAsked = (kind: Relation | "dependencies" | "mentions"): boolean =>
    !request.kinds?.length || request.kinds.includes(kind);
  const addList = (name: Relation | "test_clients", all: readonly Reached[]): void => {
    const places = graph.whereabouts(request.path_glob ? all.map(({ ref }) => ref) : []);
    const kept = request.path_glob ? all.filter(({ ref }) => isShown(places.get(ref)?.path ?? "")) : all;
    const page = pageOf(rankRelated(context, row, kept, request), request);
    lists[name] = describe(context, page, row.name);
    lists[`${name}_total`] = kept.length;
    truncated ||= hasMore(kept.length, request);
    shownPaths.push(...page.map(({ path }) => path));
    if (kept.length < all.length) notes.push(`path_glob hides ${all.length - kept.length} of ${all.length} ${name}.`);
  };
  for (const relation of RELATIONS.filter(isAsked)) {
    const all = walk(relation, request.depth);
    const tests = relation === "remote" ? testClientsAmong(graph, all) : new Set<Reached>();
    addList(relation, tests.size > 0 ? all.filter((entry) => !tests.has(entry)) : all);
    if (tests.size > 0) addList("test_clients", [...tests]);
    if (relation === "callees") notes.push(...doubtsAboutCallees(context, row));
    if (relation === "implementors" && all.length > 0) {
      const deeper = walk(relation, EVERY_DEPTH).filter(({ depth }) => depth > request.depth);
      const needed = Math.min(
        5,
        deeper.reduce((most, { depth }) => Math.max(most, depth), 0),
      );
      if (deeper.length > 0) notes.push(`Indirect implementors: ${deeper.length} more, shown with depth=${needed}.`);
    }
  }

  const locals = isAsked("callees") || isAsked("remote") ? calledLocalsOf(context, row) : [];
  if (locals.length > 0) lists.called_locals = locals;

  if (serves.length > 0 && (isAsked("remote") || isAsked("callers"))) {
    const { truncated: isCut, ...possible } = possibleClientsOf(context, serves, request);
    Object.assign(lists, possible);
    truncated ||= isCut;
    notes.push(doubtAboutClients(possible.possible_clients_total, isAsked("remote")));
  }

  if (isAsked("dependencies")) {
    const used = dependenciesOf(context, row, request);
    Object.assign(lists, used);
    truncated ||= hasMore(used.dependencies_total, request);
  }

  const other = otherUsesOf(context, row, request, isAsked);
  const isHidden = lists.callers_total === 0 && !isAsked("references") && walk("references", 1).length > 0;
  if (isHidden) notes.push("It is used as a value or type, which kinds=references lists.");
  const importers = isFile ? graph.adjacent([row.ref], { direction: "in", kinds: ["imports"] }) : [];
  const impact = impactOf(graph, [...parts, ...inside, ...standIns], importers);
  const name = isFile ? row.name.replace(/\..*/, "") : row.kind === "constructor" ? graph.ownerOf(row)?.name : row.name;
  const caveats = degradation(context, shownPaths, { name: name ?? "", family: row.family });
  const isUnsure = other.body.callers_certain && (caveats.degraded || isHidden);
  const finding = {
    body: { node: toNode(row), ...lists, ...other.body, ...(isUnsure ? { callers_certain: false } : {}), impact },
    truncated: truncated || other.truncated,
    degraded: caveats.degraded || other.degraded,
    notes: [...caveats.notes, ...notes, ...other.notes],
  };
  const others = (): string[] => [
    ...shownPaths,
    ...filesImportedBy(context, isAsked("callees") && graph.hasUnresolvedCalls(row) ? [row.path] : []),
  ];
  return withMismatches(finding, mismatchesBetween(context.catalog, [row.path], others));
}

interface Walker {
  /** The node itself, and the other parts of a partial type. */
  readonly parts: readonly number[];
  /** What a caller may name in its place. */
  readonly standIns: readonly number[];
  walk(relation: Relation, depth: number): Reached[];
}

/** Finds what each list of a node's relations holds. */
export function walkerFrom(graph: GraphReader, row: NodeRow): Walker {
  const isFile = row.kind === "file";
  const parts = partsOf(graph, row);
  const start = [...parts, ...(isFile ? contentsOf(graph, row) : declaredWith(graph, row))];
  const twin = declarationTwin(graph, row);
  const standIns = [...(twin && !start.includes(twin.ref) ? [twin.ref] : []), ...sameSlotAs(graph, row)];
  const own = new Set(isFile || parts.length > 1 ? start : []);
  const walk = (relation: Relation, depth: number): Reached[] =>
    walkRelation(graph, relation, start, standIns, relation === "references" ? 1 : depth).filter(
      // A body leads to its prototype, and that back to the body.
      ({ ref }) => !own.has(ref) && !(ref === row.ref && (relation === "implementors" || relation === "bases")),
    );
  return { parts, standIns, walk };
}

export function testClientsAmong(graph: GraphReader, peers: readonly Reached[]): Set<Reached> {
  const clients = peers.filter(({ links }) => links[0]?.step.direction === "in");
  const places = graph.whereabouts(clients.map(({ ref }) => ref));
  return new Set(clients.filter(({ ref }) => places.get(ref)?.role === "test"));
}

/** The symbols in a file, or those that a symbol owns at any depth. */
function contentsOf(graph: GraphReader, row: NodeRow): number[] {
  if (row.kind === "file") return graph.symbolsIn(row.path).map(({ ref }) => ref);
  return [...closure([row.ref], (frontier) => graph.ownedBy(frontier))];
}
