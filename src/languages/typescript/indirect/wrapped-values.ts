import { SyntaxKind as Kind } from "typescript/ast";
import type { Questions } from "../resolve/questions.js";
import { valueHeldBy } from "../syntax/aliases.js";
import {
  choicesOf,
  entryNamed,
  finalValueOf,
  isFunctionKind,
  isFunctionValue,
  loadedSpecifier,
  namingToken,
  type SyntaxNode,
  unwrap,
} from "../syntax/nodes.js";
import { type Application, applicationOf, resultsOf, wrappedByName, wrappedParametersOf } from "../syntax/wrappers.js";
import { writtenValuesOf } from "./written-values.js";

const MAX_NESTING = 12;
const COMPONENT_NAME = /^\p{Lu}.*\p{Ll}|^\p{Lu}$/u;

/**
 * The names, functions and loads that a declaration stands in for: `Chart` for `const Fast = memo(observer(Chart))`,
 * and `import("./chart")` for `lazy(() => import("./chart"))`.
 */
export function wrappedBy(declaration: SyntaxNode, questions: Questions): SyntaxNode[] {
  const ownName = (declaration.name ?? declaration.left?.name)?.text ?? "default";
  const isComponent = COMPONENT_NAME.test(ownName) || ownName === "default";

  function within(expression: SyntaxNode | undefined, steps: number): SyntaxNode[] {
    return choicesOf(expression).flatMap((value) => {
      const application = loadedSpecifier(value) ? undefined : applicationOf(value);
      if (!application) return value;
      const loads = application.lists.flat().flatMap(loadedByCallback);
      if (loads.length > 0 || steps === 0) return loads;
      return argumentsRunBy(application, steps).flatMap((each) => within(each, steps - 1));
    });
  }

  function argumentsRunBy(application: Application, steps: number): (SyntaxNode | undefined)[] {
    const { callee, lists } = application;
    const last = lists.at(-1) ?? [];
    const byName = wrappedByName(application);
    if (steps === 0 || !mayRunAny(application)) return [];
    const written = writtenValuesOf(callee, questions);
    const own = written.filter(({ kind, body }) => isFunctionKind(kind) && body);
    const namesake = last.find((each) => isFunctionValue(each) && each.name?.text === ownName);
    if (namesake) return [namesake];
    if (own.length > 0) return own.flatMap((each) => wrappedParametersOf(each)).map(([list, at]) => lists[list]?.[at]);
    if (byName) return [byName];
    // `const connector = connect(mapState)`
    const earlier = applicationOf(written[0]);
    if (earlier) return argumentsRunBy({ callee: earlier.callee, lists: [...earlier.lists, ...lists] }, steps - 1);
    // Whatever makes a component of a component most likely renders it.
    return isComponent && looksLikeComponent(last[0]) ? [last[0]] : [];
  }

  return within(valueHeldBy(declaration), MAX_NESTING);
}

/** Spares the compiler the calls that are given only literals and anonymous functions. */
function mayRunAny(application: Application | undefined): boolean {
  return !!application && (wrappedByName(application) !== undefined || application.lists.flat().some(mayBeRunnable));
}

function mayBeRunnable(argument: SyntaxNode): boolean {
  return choicesOf(argument).some(
    (value) =>
      namingToken(value) ??
      (isFunctionValue(value) || value.kind === Kind.ClassExpression ? value.name : mayRunAny(applicationOf(value))),
  );
}

function looksLikeComponent(argument: SyntaxNode | undefined): boolean {
  const value = unwrap(argument);
  const application = applicationOf(value);
  if (application) return looksLikeComponent(wrappedByName(application) ?? application.lists.at(-1)?.[0]);
  return COMPONENT_NAME.test((namingToken(value) ?? value?.name)?.text ?? "");
}

/** What a function such as `() => import("./chart").then((all) => all.Chart)` loads. It may stand in `{ loader }`. */
function loadedByCallback(argument: SyntaxNode): SyntaxNode[] {
  const entry = entryNamed(argument, "loader");
  const loader = entry?.kind === Kind.MethodDeclaration ? entry : finalValueOf(entry?.initializer ?? argument);
  return loader && isFunctionKind(loader.kind) && /\bimport\s*\(/.test(loader.getText())
    ? resultsOf(loader).flatMap(promisedBy)
    : [];
}

function promisedBy(expression: SyntaxNode | undefined): SyntaxNode[] {
  return choicesOf(expression).flatMap((value) => {
    if (loadedSpecifier(value) || namingToken(value)) return value;
    if (value.kind === Kind.AwaitExpression) return promisedBy(value.expression);
    if (value.kind !== Kind.CallExpression) return promisedBy(entryNamed(value, "default")?.initializer);
    const callee = unwrap(value.expression);
    const given = [...(value.arguments ?? [])];
    const method = callee?.name?.text;
    if (method === "then" && given[0]?.body) return resultsOf(given[0]).flatMap(promisedBy);
    if (method === "then" || method === "catch" || method === "finally") return promisedBy(callee?.expression);
    // `retry(() => import("./chart"))`
    return given.flatMap((each) => (loadedSpecifier(each) ? each : loadedByCallback(each)));
  });
}
