// `export const RATE = parseRate()` runs `parseRate` as its file loads. If that throws, every importer of the file fails,
// and not only the users of `RATE`.
import { conventionsOf } from "../../languages/registry.js";
import { escapeRegExp } from "../../model/words.js";
import { classesRunning } from "../../query/dispatch.js";
import type { Use } from "../../store/dependents-reader.js";
import type { NodeRow } from "../../store/graph-reader.js";
import { type Cause, further } from "../trails/trails.js";
import type { AffectedNode, Walking } from "./walk.js";

const FUNCTIONS = /^(function|method|constructor)$/;
/** What follows one of these runs later, if at all. */
const CLOSURE = /=>|\b(function|func|fn|lambda)\b/;

/** Finds the initializers and decorators that call some changed functions, directly or through other functions. */
export function traceInitializers(walking: Walking, changed: readonly AffectedNode[]): void {
  const { context, sources, walk } = walking;
  const { graph, dependents } = context;
  const causes = new Map(changed.flatMap(({ row, cause }) => (FUNCTIONS.test(row.kind) ? [[row.ref, cause]] : [])));
  let next = [...causes.keys()];
  const visit = (ref: number, cause: Cause): void => {
    if (!causes.has(ref)) next.push(ref);
    causes.set(ref, causes.get(ref) ?? cause);
  };
  while (next.length > 0) {
    for (const { ref, kind } of graph.byRefs(next).values())
      for (const type of kind === "constructor" ? classesRunning(graph, [ref]) : [])
        visit(type, causes.get(ref) as Cause);
    const uses = dependents.usesOf(next, ["calls", "references"]).filter(({ inferred }) => !inferred);
    const users = graph.byRefs(uses.map(({ source }) => source));
    next = [];
    for (const use of uses) {
      const user = users.get(use.source);
      if (!user?.family || user.kind === "file") continue;
      const cause = further(causes.get(use.target) as Cause);
      const decorates = use.isCall
        ? isDecorator(walking, user, use)
        : /^\s*@[\w.]+$/.test(sources.line(user.path, use.line));
      if (!use.isCall && !decorates) continue;
      if (FUNCTIONS.test(user.kind) && !decorates) visit(user.ref, cause);
      else if (decorates || isAtOnce(walking, user, use)) {
        if (runsWithFile(walking, user, decorates)) walk.load(user.path, further(cause, true));
        else if (user.owner !== null) walk.reach(user.owner, further(cause, true));
      }
    }
  }
}

/** In `@Get() list() { return all(); }`, the call is the method's own. */
function isDecorator({ sources }: Walking, { path, name }: NodeRow, { line }: Use): boolean {
  const text = sources.line(path, line);
  return /^\s*@/.test(text) && !CLOSURE.test(text) && !new RegExp(` ${escapeRegExp(name)}\\(.*\\{`).test(text);
}

const isAtOnce = ({ sources }: Walking, user: NodeRow, { line }: Use): boolean =>
  !sources
    .lines(user.path)
    .slice(user.line - 1, line)
    .some((text) => CLOSURE.test(text));

/** Otherwise it runs with its owner, as the initializer of an object's field does. */
function runsWithFile({ context }: Walking, user: NodeRow, decorates: boolean): boolean {
  const { modules, calls } = conventionsOf(user);
  for (let at = context.graph.ownerOf(user); at; at = context.graph.ownerOf(at))
    if (FUNCTIONS.test(at.kind)) return false;
  if ((!modules.runsOnLoading && !calls.onLoading) || modules.componentFiles?.test(user.path)) return false;
  return user.kind !== "field" || decorates || !!calls.setsFieldsOnce || /\bstatic\b/.test(user.signature);
}
