// Which arguments a call gives to a parameter.

import type { FlowCall, FlowExpression, FlowParameter, TableLiteral } from "../../syntax/flow/flow.js";
import { asStaticCall } from "../../syntax/flow/overloads.js";
import type { Evaluation } from "./evaluation.js";
import { gather } from "./gather.js";
import { type BoundExpression, type CallContext, ROOT, unknown, type Values } from "./values.js";

const ABSENT: FlowExpression = { is: "either", options: [] };

/** The items of a list or the arguments of a call, with each `...list` opened if it is one known list. */
export function opened(
  evaluator: Evaluation,
  items: readonly FlowExpression[],
  context: CallContext,
): readonly BoundExpression[] {
  return gather(items, (expression) => {
    const lists = expression.is === "spread" ? evaluator.values(expression.of, context) : undefined;
    return lists?.length === 1 && lists[0]?.is === "list" ? lists[0].items : [{ expression, context }];
  });
}

/** A negative index counts from the end. A spread of unknown length may reach any later position. */
export function argumentAt(
  evaluator: Evaluation,
  call: FlowCall,
  index: number,
  context: CallContext,
): BoundExpression | undefined {
  const all = opened(evaluator, call.positional, context);
  return all.at(index) ?? all.find(({ expression }) => expression.is === "spread");
}

export function valuesOfParameter(evaluator: Evaluation, parameter: FlowParameter, context: CallContext): Values {
  const { routine, index, name, fallback, gathers } = parameter;
  const { call: written, outer = ROOT, given, isGivenLast } = evaluator.frameOf(routine, context) ?? {};
  const call = written && asStaticCall(routine, written);
  const givenAt = isGivenLast ? routine.parameters.length - 1 : routine.takesError ? 1 : 0;
  if (given) return index === givenAt ? given : unknown(name);
  if (!call) return evaluator.frameworks.fixtureFor(parameter) ?? withoutCaller(evaluator, parameter, context);
  if (gathers === "named") {
    // What the other parameters take is left out, also where a `**spread` brings it.
    const taken = routine.parameters.flatMap((each): TableLiteral["entries"] =>
      each.gathers ? [] : [[each.name, ABSENT]],
    );
    return [{ is: "table", table: { is: "table", entries: [...call.named.entries, ...taken] }, context: outer }];
  }
  if (gathers) return [{ is: "list", items: opened(evaluator, call.positional, outer).slice(index) }];
  const named = call.named.entries.find(([key]) => key === name)?.[1];
  const argument = named ? { expression: named, context: outer } : argumentAt(evaluator, call, index, outer);
  if (argument) return evaluator.of(argument);
  const spread = evaluator.memberOf({ is: "table", table: call.named, context: outer }, name);
  return spread.length > 0
    ? spread
    : evaluator.values(fallback, context).filter(({ is }) => is !== "unknown" || fallback?.is !== "unknown");
}

function withoutCaller(
  evaluator: Evaluation,
  { routine, index, name, fallback }: FlowParameter,
  context: CallContext,
): Values {
  const { frameworks } = evaluator;
  // The function that `@route("/x")` makes is called with what is decorated.
  const decorated =
    index === 0 &&
    routine.parameters.length === 1 &&
    evaluator.frameOf(routine.scope.routine, context)?.call?.decorates;
  if (decorated) return evaluator.values(decorated, ROOT);
  const held = gather(evaluator.values(routine.heldAs, ROOT), (type) =>
    type.is === "external" && index === 0
      ? frameworks.instanceOf({ ...type, path: `${type.path}.parameter` }, routine, routine)
      : [],
  );
  if (held.length > 0) return held;
  if (frameworks.injects(name, routine.scope.flow.path)) return [{ is: "external", path: name }];
  // `function load(get = fetch)` makes a request, whatever its callers pass.
  const usual =
    fallback?.is === "name" ? evaluator.values(fallback, context).filter(({ is }) => is === "external") : [];
  return [...unknown(name, routine), ...usual];
}
