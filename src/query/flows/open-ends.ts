// Where the known calls end, when none of them leads to the goal.
import { conventionsOf } from "../../languages/registry.js";
import { groupBy, memoized } from "../../model/collections.js";
import { compareText } from "../../model/graph.js";
import { foldersUpFrom } from "../../model/paths.js";
import { escapeRegExp } from "../../model/words.js";
import type { FlowEdge } from "../../store/flow-reader.js";
import type { NodeRow } from "../../store/graph-reader.js";
import { fitOfUnlinked, labelOfUnlinked } from "../boundaries/addresses.js";
import type { QueryContext } from "../context.js";
import { dynamicUsesOf } from "../dynamic-uses.js";
import { accountOfSymbol } from "../mentions.js";
import { callsOfOwnValues } from "../relations/called-locals.js";
import { structuralAmong } from "./overrides.js";
import type { Reach } from "./reach.js";
import type { Sides } from "./sides.js";

/** A site that the start reaches, and past which the graph knows nothing. */
export interface OpenEnd {
  readonly file_path: string;
  readonly line: number;
  readonly text: string;
  readonly node_id: string;
  /** `value` is a call of a parameter, a variable or a field with no known code, and `address` a link or a redirect to a handler. */
  readonly why: "unresolved" | "dynamic" | "unlinked" | "value" | "interface" | "mention" | "address";
  /** What is known of the address of a request or a message. */
  readonly label?: string;
  /** The id of what it could mean: the goal, or something that leads there. */
  readonly may_reach?: string;
}

interface Site extends Pick<OpenEnd, "why" | "label"> {
  readonly source: number;
  readonly line: number;
  readonly word?: string;
  /** Its place in the list of what leads to the goal. */
  readonly leadsTo?: number | undefined;
}

/** Of so many, the name is looked for in the text too. */
const MAX_SEARCHED = 12;
const MAX_MENTIONS = 200;
/** So many other ends are shown beside those that could mean the goal. */
const MAX_OTHERS = 2;
/** So many of the functions that run are read, for the calls of their parameters and variables. */
const MAX_READ = 200;
/** A callback may stand so many lines below the call that it is given to. */
const ARGUMENT_LINES = 3;
const RANKS: readonly OpenEnd["why"][] = [
  "unlinked",
  "dynamic",
  "value",
  "unresolved",
  "interface",
  "mention",
  "address",
];

/** Those that could mean the goal or one of its callers come first, and then those in the folders nearest to it. */
export function openEndsOf(
  context: QueryContext,
  reach: Reach,
  { run, upstream }: Sides,
  most: number,
): { readonly open_ends: readonly OpenEnd[]; readonly open_ends_total: number } {
  const hasDynamicUses = context.flows.hasDynamicUsesIn(run);
  const sites = [
    ...namedSites(context, reach, run, upstream),
    ...calledValues(context, reach, run, upstream),
    ...requests(context, run, upstream),
    ...context.flows.dynamicCallsIn(run.keys()).map(({ source, line }): Site => ({ source, line, why: "dynamic" })),
    ...upstream.flatMap((row, leadsTo) => [
      ...(hasDynamicUses ? dynamicUsesOf(context, row, { skipsBlindCalls: true }) : []).map(
        ({ source, line }): Site => ({ source, line, why: "dynamic", leadsTo }),
      ),
      ...(leadsTo < MAX_SEARCHED ? mentionsOf(context, row).map((site) => ({ ...site, leadsTo })) : []),
    ]),
  ].filter(({ source }) => run.has(source));
  const places = context.graph.whereabouts(new Set([...reach.starts, ...sites.map(({ source }) => source)]));
  const startsInTests = [...reach.starts].some((ref) => places.get(ref)?.role === "test");
  const closenessOf = memoized(
    (path: string): number => foldersUpFrom(path).filter((each) => upstream[0]?.path.startsWith(each)).length,
  );
  const ranked = sites
    .flatMap((site) => {
      const place = places.get(site.source);
      return place && (startsInTests || place.role !== "test") ? { site, place } : [];
    })
    .sort(
      ({ site: a, place: one }, { site: b, place: other }) =>
        (a.leadsTo ?? upstream.length) - (b.leadsTo ?? upstream.length) ||
        RANKS.indexOf(a.why) - RANKS.indexOf(b.why) ||
        closenessOf(other.path) - closenessOf(one.path) ||
        (run.get(a.source) ?? 0) - (run.get(b.source) ?? 0) ||
        compareText(one.path, other.path) ||
        a.line - b.line,
    );
  const lines = [...groupBy(ranked, ({ site, place }) => `${site.line} ${place.path}`).values()].map(([best]) => best);
  // A function that calls `socket.setopt` ten times is one open end.
  const all = [...groupBy(lines, ({ site }) => `${site.source} ${site.word ?? site.line}`).values()];
  const pointed = all.filter(([{ site }]) => site.leadsTo !== undefined).length;
  return {
    open_ends: all.slice(0, Math.min(most, pointed > 0 ? pointed + MAX_OTHERS : most)).map(([{ site, place }]) => {
      const meant = upstream[site.leadsTo ?? -1];
      return {
        file_path: place.path,
        line: site.line,
        text: context.lineText(place.path, site.line, site.word ?? ""),
        node_id: place.id,
        why: site.why,
        ...(site.label ? { label: site.label } : {}),
        ...(meant ? { may_reach: meant.id } : {}),
      };
    }),
    open_ends_total: all.length,
  };
}

/** Unresolved calls, calls on a type that a class may fit without saying so, and the addresses of handlers. */
function namedSites(
  context: QueryContext,
  reach: Reach,
  run: ReadonlyMap<number, number>,
  upstream: readonly NodeRow[],
): Site[] {
  const byName = new Map(upstream.map(({ name }, at) => [name, at] as const).reverse());
  const byRef = new Map(upstream.map(({ ref }, at) => [ref, at]));
  const methods = upstream.flatMap(({ kind, name }) => (kind === "method" ? name : []));
  const namesakes = context.dependents
    .membersNamed(methods)
    .flatMap(({ ref }) => (reach.isCalled(ref) && !byRef.has(ref) ? ref : []));
  const structural = new Map(structuralAmong(context, namesakes).map(({ ref, name }) => [ref, byName.get(name)]));
  return [
    ...context.flows.unresolvedIn(run.keys()).map(({ source, line, name }): Site => {
      return { source, line, word: name, why: "unresolved", leadsTo: byName.get(name) };
    }),
    ...[...run.keys()].flatMap((ref) =>
      reach.edgesFrom(ref).flatMap(({ source, line, target, isAddress }): Site | [] => {
        if (isAddress) return byRef.has(target) ? { source, line, why: "address", leadsTo: byRef.get(target) } : [];
        return structural.has(target) ? { source, line, why: "interface", leadsTo: structural.get(target) } : [];
      }),
    ),
  ];
}

/** After `bus.listen(save)`, a value that `listen` or another member of its class calls may be `save`. */
function calledValues(
  context: QueryContext,
  reach: Reach,
  run: ReadonlyMap<number, number>,
  upstream: readonly NodeRow[],
): Site[] {
  const { graph } = context;
  const takers = new Map(
    upstream
      .slice(0, MAX_SEARCHED)
      .flatMap((row, at) => takersOf(context, row).map((ref) => [ref, at] as const))
      .reverse(),
  );
  // The call of a getter that is generated from a field leads to that field too, and only reads it.
  const isOpen = ({ kind, target, targetKind }: FlowEdge): boolean =>
    kind === "calls" &&
    targetKind === "field" &&
    reach.edgesFrom(target).length + reach.delegatesOf(target).length === 0 &&
    ![...graph.byRefs([target]).values()].some((field) => conventionsOf(field).calls.accessorsOf?.(field).length);
  const ofTakers = [...takers.keys(), ...graph.ownedBy(takers.keys())].filter((ref) => run.has(ref));
  const rows = graph.byRefs([...new Set([...ofTakers, ...run.keys()])].slice(0, MAX_READ));
  return [...rows.values()].flatMap((row) => {
    const edges = reach.edgesFrom(row.ref);
    const isKnown = (line: number): boolean => edges.some((edge) => edge.kind === "calls" && edge.line === line);
    const locals = /^(function|method|constructor)$/.test(row.kind) ? callsOfOwnValues(context, row) : [];
    const leadsTo = takers.get(row.ref) ?? takers.get(row.owner ?? -1);
    return [...edges.filter(isOpen), ...locals.filter(({ line }) => !isKnown(line))].map(({ line }): Site => {
      return { source: row.ref, line, why: "value", leadsTo };
    });
  });
}

/** What a function is handed to, with the classes of those. */
function takersOf({ graph, accounts, flows }: QueryContext, { ref }: NodeRow): number[] {
  return accounts
    .handOvers([ref])
    .slice(0, MAX_SEARCHED)
    .flatMap(({ path, line }) => {
      const calls = flows
        .edgesFrom([graph.around(path, line)?.ref ?? 0], [])
        .filter((edge) => edge.kind === "calls" && edge.line <= line && edge.line >= line - ARGUMENT_LINES);
      const last = Math.max(...calls.map((edge) => edge.line));
      const called = graph.byRefs(calls.flatMap((edge) => (edge.line === last ? edge.target : [])));
      return [...called.values()].flatMap((row) => [row.ref, row.owner ?? row.ref]);
    });
}

function requests(context: QueryContext, run: ReadonlyMap<number, number>, upstream: readonly NodeRow[]): Site[] {
  const unlinked = context.links.unlinked();
  const refs = new Map(context.graph.byIds(unlinked.map(({ node }) => node)).map(({ id, ref }) => [id, ref]));
  const served = upstream.map(({ id }) => context.boundaries.labelsServedBy(id));
  return unlinked.flatMap((request): Site | [] => {
    const source = refs.get(request.node);
    if (source === undefined || !run.has(source)) return [];
    const at = served.findIndex((labels) => labels.some((label) => fitOfUnlinked(request, label)));
    const label = labelOfUnlinked(request);
    return { source, line: request.line, why: "unlinked", label, leadsTo: at < 0 ? undefined : at };
  });
}

/** Such as `{{ order.total }}` in a template, or a job's name in a string. */
function mentionsOf(context: QueryContext, row: NodeRow): Site[] {
  if (row.kind === "file" || row.kind === "constructor" || row.kind === "field") return [];
  return accountOfSymbol(context, row)
    .mentions.filter(({ mayBeUse }) => mayBeUse)
    .slice(0, MAX_MENTIONS)
    .flatMap(({ file, line, name, kind }): Site | [] => {
      // A string that means a function ends in its name, which `"logconf.test.json"` does not.
      const endsString = new RegExp(`${escapeRegExp(name)}["'\`]`).test(context.linesOf(file.path)[line - 1] ?? "");
      if (kind === "string" && !endsString) return [];
      const source = context.graph.around(file.path, line)?.ref;
      return source === undefined ? [] : { source, line, word: name, why: "mention" };
    });
}
