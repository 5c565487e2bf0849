// What the two ends of a flow stand for.

import { conventionsOf } from "../../languages/registry.js";
import { groupBy } from "../../model/collections.js";
import { UsageError } from "../../model/errors.js";
import type { DependencySite } from "../../store/dependency-table.js";
import type { FlowEdge } from "../../store/flow-reader.js";
import type { NodeRow } from "../../store/graph-reader.js";
import type { QueryContext } from "../context.js";
import { dependenciesNamed, dependencyNode, isDependencyId, sitesOf } from "../dependencies/naming.js";
import { closure, declarationTwin, partsOf } from "../dispatch.js";
import { asRouteLabel } from "../endpoints.js";
import { type LookupResult, lookUp } from "../lookup.js";
import { calledLocalsOf } from "../relations/called-locals.js";
import { HOLDS_MEMBERS } from "../relations/relations.js";
import { type Node, toNode } from "../replies.js";
import { overridesOf } from "./overrides.js";

export interface End {
  readonly node: Node;
  /** The symbols that were named: one, or all the handlers of a topic. A dependency has none. */
  readonly rows: readonly NodeRow[];
  /** With their members. For a dependency, the nodes that use it. */
  readonly refs: readonly number[];
  /** A dependency's sites, by the node that holds them. */
  readonly sites?: ReadonlyMap<number, readonly DependencySite[]>;
  /** Whether the library that runs this start may call a method of a class which one of its members names. */
  mayRunHook?(member: number, hook: NodeRow): boolean;
  readonly note?: string | undefined;
}

export type NoEnd = Extract<LookupResult, { type: "several" | "none" }>;

export function endNamed(context: QueryContext, text: string, file: string | undefined): End | NoEnd {
  const { graph } = context;
  const found: LookupResult = isDependencyId(text)
    ? { type: "none", suggestions: [] }
    : lookUp(context, text, file, false);
  if (found.type === "none") return dependencyNamed(context, text) ?? found;
  if (found.type === "several") {
    const [first, ...others] = found.candidates;
    if (!first?.label || others.some(({ label }) => label !== first.label)) return found;
    const rows = found.candidates.flatMap(({ id }) => graph.byId(id) ?? []);
    const note = `${first.label} stands for ${rows.length} symbols.`;
    return { node: first, rows, refs: rows.flatMap((row) => withMembers(context, row)), note };
  }
  const row = found.type === "symbol" ? found.row : found.type === "file" ? graph.byId(found.file.path) : undefined;
  if (!row) throw new UsageError(`${text} is not a symbol or a source file. Use info to see what is in it.`);
  const [method] = asRouteLabel(text)?.split(" ") ?? [];
  if (method && row.kind === "class") return inheritedHandler(context, row, method);
  const note = found.type === "symbol" ? found.note : undefined;
  return { node: toNode(row), rows: [row], refs: withMembers(context, row), note };
}

/**
 * As for `POST /orders` in a view set that inherits its `create` from a library. That reads the class's fields and calls
 * its hooks. Members with routes of their own do not run, nor do their helpers, nor the hooks of other methods.
 */
function inheritedHandler(context: QueryContext, view: NodeRow, method: string): End {
  const { graph, boundaries } = context;
  const runs = (hook: NodeRow): boolean | undefined => {
    const [, methods] = conventionsOf(hook).calls.requestHooks?.find(([names]) => names.test(hook.name)) ?? [];
    return methods && (method === "ANY" || methods.includes(method));
  };
  const isCalled = ({ ref }: NodeRow): boolean =>
    graph.countByFile(graph.adjacent([ref], { direction: "in", kinds: ["calls"] })).some(({ role }) => role !== "test");
  const types = [
    view.ref,
    ...closure([view.ref], (refs) => graph.adjacent(refs, { direction: "out", kinds: ["extends"] })),
  ];
  const all = types.flatMap((type) =>
    [...graph.byRefs(graph.ownedBy([type])).values()].sort((a, b) => a.line - b.line),
  );
  const members = [...groupBy(all, ({ name }) => name).values()]
    .map(([nearest]) => nearest)
    .filter((member) => boundaries.labelsServedBy(member.id).length === 0 && (runs(member) ?? !isCalled(member)));
  const refs = [view, ...members].map(({ ref }) => ref);
  return {
    node: toNode(view),
    rows: [view],
    refs,
    mayRunHook: (member, hook) => !refs.includes(member) || runs(hook) !== false,
    note: `${view.name} inherits the handler of this route from a dependency, so paths start at the members that it uses.`,
  };
}

function withMembers({ graph }: QueryContext, row: NodeRow): number[] {
  const owned = HOLDS_MEMBERS.has(row.kind) ? closure(partsOf(graph, row), (refs) => graph.ownedBy(refs)) : [];
  const members = row.kind === "file" ? graph.symbolsIn(row.path) : [...graph.byRefs(owned).values()];
  const twin = declarationTwin(graph, row);
  return [row, ...members.sort((a, b) => a.line - b.line), ...(twin ? [twin] : [])].map(({ ref }) => ref);
}

function dependencyNamed(context: QueryContext, text: string): End | NoEnd | undefined {
  const [only, ...others] = dependenciesNamed(context, text);
  if (!only) return undefined;
  if (others.length > 0) return { type: "several", candidates: [only, ...others].map(dependencyNode) };
  const uses = sitesOf(context, only).filter(({ kind, handsOn }) => kind === "calls" || handsOn);
  const sites = groupBy(uses, ({ source }) => source);
  return { node: dependencyNode(only), rows: [], refs: [...sites.keys()], sites };
}

/**
 * The ways out of a start that no edge shows. A method stands for its overrides too. And a nested function may call a
 * value that the function around it made, as `save` after `const { save } = useSave("/orders")`.
 */
export function waysOutOf(context: QueryContext, { rows, refs }: End): FlowEdge[] {
  const { graph } = context;
  const plain = { kind: "calls", direct: false, handsOn: false, isAddress: false } as const;
  const overridden = new Set(overridesOf(context, refs).map(({ called }) => called));
  const declarations = [...graph.byRefs(overridden).values()].map(({ ref, kind, line }): FlowEdge => {
    return { ...plain, source: ref, target: ref, targetKind: kind, line, inferred: false, label: null };
  });
  const locals = rows.flatMap((row) =>
    calledLocalsOf(context, row).flatMap(({ lines, made_at }) =>
      (made_at?.callees ?? []).flatMap(({ id, label = null, lines: madeAt }) => {
        const callee = graph.byId(id);
        const edge = callee && { ...plain, source: row.ref, target: callee.ref, targetKind: callee.kind, label };
        return edge ? [...madeAt, ...lines].map((line): FlowEdge => ({ ...edge, line, inferred: true })) : [];
      }),
    ),
  );
  return [...declarations, ...locals];
}
