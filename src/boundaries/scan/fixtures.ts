// A test runner can fill a test's parameter with what the fixture of that name gives.
import { getOrCreate, groupBy } from "../../model/collections.js";
import { childOf, folderOf, foldersUpFrom, nameOf } from "../../model/paths.js";
import { type Flow, type FlowCall, type FlowParameter, literalOf, type Routine } from "../../syntax/flow/flow.js";
import type { Evaluator } from "../evaluate/evaluator.js";
import { ROOT, unknown, type Values } from "../evaluate/values.js";
import type { FixtureRules } from "../frameworks/framework.js";
import { patternFor } from "./rulebook.js";

/** Nothing, unless the function is a test or a fixture, and a fixture has the parameter's name. */
export function filledByFixture(
  evaluator: Evaluator,
  rules: FixtureRules,
  parameter: FlowParameter,
): Values | undefined {
  const { inputs } = evaluator;
  const { routine, name } = parameter;
  const { flow } = routine.scope;
  const markOf = ({ decorators }: Routine): FlowCall | undefined =>
    decorators.find(({ callee }) =>
      evaluator
        .values(callee, ROOT)
        .some((value) => value.is === "external" && patternFor(rules.decorator).test(value.path)),
    );
  if (inputs.source(flow.path)?.role !== "test" || !(rules.takers.test(routine.name ?? "") || markOf(routine)))
    return undefined;
  const fixturesIn = (home: Flow): Routine[] =>
    (decoratedIn(home).get(name) ?? []).filter((each) => each !== routine && markOf(each));
  // A class's fixture is for its own tests, and comes before the file's.
  const own = fixturesIn(flow).filter(({ scope }) => scope === routine.scope || !scope.parent);
  let found = [own.find(({ scope }) => scope === routine.scope) ?? own.at(-1) ?? []].flat();
  // The look-up is noted, so that a new fixture of this name is seen wherever it appears.
  const named = inputs.named(name).filter(({ path }) => path !== flow.path && inputs.source(path)?.role === "test");
  for (const folder of foldersUpFrom(folderOf(flow.path))) {
    const path = childOf(folder, rules.sharedIn);
    if (found.length === 0 && path !== flow.path && inputs.source(path))
      found = fixturesIn(inputs.flow(path)).slice(-1);
  }
  // Any other module may be imported for its fixtures, or loaded as a plugin.
  const others = named.filter(({ path }) => !path.endsWith(rules.sharedIn) && !rules.takers.test(nameOf(path)));
  if (found.length === 0)
    found = [...new Set(others.map(({ path }) => path))].flatMap((path) => fixturesIn(inputs.flow(path)));
  if (found.length > 0) {
    for (const { scope } of found) evaluator.entered.add(scope.flow.path);
    const values = found.flatMap(({ returns }) => returns.flatMap((result) => evaluator.values(result, ROOT)));
    return values.length > 0 ? values : unknown(name);
  }
  const type = Object.hasOwn(rules.builtIn, name) ? rules.builtIn[name] : undefined;
  return type ? evaluator.frameworks.instanceOf({ is: "external", path: type }, routine, undefined) : undefined;
}

const decorated = new WeakMap<Flow, Map<string | undefined, Routine[]>>();

/** By their own names, or those that a decorator gives them, as `@fixture(name="client")` does. */
function decoratedIn(flow: Flow): Map<string | undefined, Routine[]> {
  return getOrCreate(decorated, flow, () =>
    groupBy(
      new Set(flow.calls.flatMap(({ decorates }) => (decorates?.is === "routine" ? decorates : []))),
      ({ name, decorators }) =>
        literalOf(decorators.flatMap(({ named }) => named.entries).find(([key]) => key === "name")?.[1]) ?? name,
    ),
  );
}
