import { settingsFamilyOf } from "../languages/registry.js";
import { compareText } from "../model/graph.js";
import { holdsWord } from "../model/words.js";
import type { QueryContext } from "../query/context.js";
import { type Node, toNode } from "../query/replies.js";
import type { FileChange } from "./compare/changes.js";
import { runnableTests } from "./select-tests/runnable-tests.js";
import { selectTests } from "./select-tests/select-tests.js";
import type { Reason } from "./trails/reasons.js";
import { type Cause, further } from "./trails/trails.js";
import { causedBy, type Tracing, traceCodeChange, traceRoutes } from "./walk/code-changes.js";
import { isTemplate } from "./walk/mentions/readers.js";
import { inWords, traceData, traceSettings } from "./walk/other-changes.js";
import { Routers } from "./walk/routes/routers.js";
import { Sources } from "./walk/sources.js";
import { UnlinkedDependents } from "./walk/unlinked-dependents.js";
import { type AffectedNode, Walk } from "./walk/walk.js";

// These shapes are the public JSON, hence the snake case.

/** `from` is the changed symbol or file that it depends on, `depth` steps away. */
export interface Dependence {
  readonly from: string;
  readonly depth: number;
  readonly inferred?: true;
}

export interface AffectedRoute {
  readonly label: string;
  readonly side: "handler" | "client";
  readonly node_id: string;
  readonly inferred?: true;
}

export interface Doubt {
  readonly file_path: string;
  readonly reason: string;
}

export interface DiffImpact {
  /** Direct users first, then the certain ones, and of those the nearest. */
  readonly affected: readonly (Node & Dependence)[];
  readonly routes: readonly AffectedRoute[];
  readonly tests: readonly ({ readonly file_path: string } & Dependence & Reason)[];
  readonly testsInProject: number;
  readonly doubts: readonly Doubt[];
  readonly isDegraded: boolean;
}

const dependence = ({ origin, depth, inferred }: Cause): Dependence => ({
  from: origin,
  depth,
  ...(inferred ? { inferred } : {}),
});
const byCertainty = (a: Cause, b: Cause): number => Number(a.inferred) - Number(b.inferred) || a.depth - b.depth;
/** The callers of a renamed function have no edge left, and must not come after all that is certain at any depth. */
const directFirst = (a: Cause, b: Cause): number => Number(a.depth > 1) - Number(b.depth > 1) || byCertainty(a, b);

/** All that depends on some changes, and the tests among it. */
export function diffImpact(context: QueryContext, changes: readonly FileChange[]): DiffImpact {
  const sources = new Sources(context);
  const routers = new Routers(context, sources);
  const tests = runnableTests(context, sources);
  const walk = new Walk(context, sources, routers, tests);
  const walking = { context, sources, routers, walk, tests };
  const tracing: Tracing = { ...walking, unlinked: new UnlinkedDependents(walking) };
  const doubts = changes.flatMap((change) => {
    const reason = trace(tracing, change);
    return reason ? { file_path: change.path, reason } : [];
  });
  const unread = traceUnreadUsers(tracing, changes);
  walk.run(tracing.unlinked);
  const unnamed = [...tracing.unlinked.readers.unnamed].map(([path, folder]) => ({
    file_path: path,
    reason: `it names something affected and no code names it, so all tests ${inWords(folder)} are included`,
  }));

  const reached = [...walk.reached.values()].sort(
    (a, b) => directFirst(a.cause, b.cause) || compareText(a.row.path, b.row.path) || a.row.line - b.row.line,
  );
  const routes = routesOf(tracing);
  const selected = selectTests(tracing, changes);
  const isSelected = new Set(selected.map(({ path }) => path));
  const families = new Set(changes.map(({ family }) => family));
  return {
    affected: reached
      .filter(
        ({ row, cause }) => cause.depth > 0 && (isSelected.has(row.path) || tests.get(row.path)?.isInline !== false),
      )
      .map(({ row, cause }) => ({ ...toNode(row), ...dependence(cause) })),
    routes,
    tests: selected.map(({ path, cause, ...reason }) => ({ file_path: path, ...dependence(cause), ...reason })),
    testsInProject: tests.size,
    doubts: [...doubts, ...unread, ...unnamed],
    isDegraded:
      unread.length > 0 ||
      context.catalog.faultsIn(changes.map(({ path }) => path)).length > 0 ||
      [...context.catalog.outages().keys()].some((family) => families.has(family)),
  };
}

/** Starts the walk for one file, and gives the reason why its outcome is not certain, if there is one. */
function trace(tracing: Tracing, change: FileChange): string | undefined {
  const { context, walk, tests } = tracing;
  const { path, family, outer, status } = change;
  const settingsFamily = settingsFamilyOf(path);
  if (settingsFamily) return traceSettings(tracing, path, settingsFamily);
  // A file with no grammar has symbols only by a SCIP index, and nothing says which of them changed.
  if (!family && context.catalog.file(path)?.family) walk.reachSymbolsIn(path, causedBy(path));
  if (!family) return traceData(tracing, path);
  if (isTemplate(path)) tracing.unlinked.readers.reachThrough(path, causedBy(path), false);
  if (outer) traceCodeChange(tracing, change, outer);
  const routeDoubt = outer && traceRoutes(tracing, change, outer);
  const outage = context.catalog.outages().get(family);
  if (outage) {
    walk.selectFolder("", family, further(causedBy(path), true));
    return `${outage}, so all ${family} tests are included`;
  }
  const row = context.graph.byId(path);
  const [fault] = context.catalog.faultsIn([path]);
  if (row && (fault || !outer)) {
    walk.reachSymbolsIn(path, further(causedBy(path), true));
    walk.load(path, causedBy(path, true));
    return `${fault?.message ?? "it could not be compared by symbols"}, so all tests that import it are included`;
  }
  const isImported = row && context.dependents.usesOf([row.ref], ["imports"]).length > 0;
  // Code in a folder of fixtures is some test's input.
  if (/(^|\/)(testdata|(__)?fixtures?(__)?)\//i.test(path) && !isImported && !tests.has(path))
    return traceData(tracing, path);
  const skipped = context.catalog.file(path)?.skipped;
  if (row || status === "deleted" || (status === "added" && !skipped) || change.previousPath) return routeDoubt;
  tracing.unlinked.readers.selectNearestTests(path, family, further(causedBy(path), true));
  return `it is not indexed (${skipped ?? "excluded, or not in the working tree"}), so the tests nearest to it are included`;
}

/** A file that defeated its parser or its engine may use a changed symbol without an edge to show it. */
function traceUnreadUsers({ context, sources, walk }: Tracing, changes: readonly FileChange[]): Doubt[] {
  const faults = [...context.catalog.faultsOf("syntax"), ...context.catalog.faultsOf("engine")];
  return faults.flatMap(({ path, family, message }) => {
    if (changes.some((change) => change.path === path)) return [];
    const text = sources.text(path);
    const used = changes
      .flatMap((change) => (change.family === family ? change.symbols : []))
      .find(({ name }) => holdsWord(text, name));
    if (!used) return [];
    walk.load(path, further(causedBy(used.id), true));
    return {
      file_path: path,
      reason: `it holds "${used.name}" and was not fully analysed (${message}), so it counts as affected`,
    };
  });
}

/** The routes and topics that anything affected serves, and those that a changed symbol sends to, nearest first. */
function routesOf({ context, walk }: Tracing): AffectedRoute[] {
  const code = [...walk.reached.values()].filter(({ row }) => row.role !== "test");
  const served = context.dependents.endpointsOf(code.map(({ row }) => row.id)).filter(({ serves }) => serves);
  const sent = context.dependents.labelsSentBy(code.flatMap(({ row, cause }) => (cause.depth === 0 ? row.ref : [])));
  const routes = [...served, ...sent].map((route) => ({ ...route, ...(walk.reached.get(route.ref) as AffectedNode) }));
  return routes
    .sort((a, b) => byCertainty(a.cause, b.cause))
    .map(({ label, serves, row, cause }) => ({
      label,
      side: serves ? "handler" : "client",
      node_id: row.id,
      ...(cause.inferred ? { inferred: true } : {}),
    }));
}
