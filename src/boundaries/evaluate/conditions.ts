// Decides the conditions of branches, as far as the arguments of the calls being followed do.
import { meaningOf } from "../../syntax/flow/conditions.js";
import { type Condition, FALSE, type FlowExpression, NOTHING, type Write } from "../../syntax/flow/flow.js";
import { hasHole } from "../facts.js";
import { argumentAt } from "./arguments.js";
import type { Evaluation } from "./evaluation.js";
import { type CallContext, ROOT, type Values } from "./values.js";

type Truth = boolean | undefined;

export const mayHold = (evaluator: Evaluation, guards: readonly Condition[], context: CallContext): boolean =>
  guards.every((guard) => truthOf(evaluator, guard, context) !== false);

/** Of writes, newest first, drops those that a later one is sure to replace, as `if (id) url += id` does if given an id. */
export function lastingWrites(evaluator: Evaluation, writes: readonly Write[], context: CallContext): readonly Write[] {
  if (writes.length < 2) return writes;
  const replaces = (later: Write, earlier: Write): boolean => {
    const further = later.guards.filter((guard) => !earlier.guards.includes(guard));
    return further.length > 0 && further.every((guard) => truthOf(evaluator, guard, context) === true);
  };
  return writes.filter((write, at) => !writes.slice(0, at).some((later) => replaces(later, write)));
}

export function truthOf(evaluator: Evaluation, condition: Condition, context: CallContext): Truth {
  switch (condition.is) {
    case "opaque":
      return undefined;
    case "not": {
      const inner = truthOf(evaluator, condition.of, context);
      return inner === undefined ? undefined : !inner;
    }
    case "all":
    case "any": {
      const decisive = condition.is === "any";
      const truths = condition.parts.map((part) => truthOf(evaluator, part, context));
      return truths.includes(decisive) ? decisive : agreed(truths);
    }
    case "truthy":
    case "present":
      return isGiven(evaluator, condition.value, condition.is, context);
    case "equal":
    case "prefix": {
      const [values = [], texts = []] = [condition.value, condition.text].map((side) =>
        textsOf(evaluator.values(side, context)),
      );
      const compare = condition.is === "equal" ? isEqual : hasStart;
      return agreed(values.flatMap((value) => texts.map((text) => (hasHole(text) ? undefined : compare(value, text)))));
    }
  }
}

const agreed = (truths: readonly Truth[]): Truth =>
  truths.every((truth) => truth === truths[0]) ? truths[0] : undefined;
const textsOf = (values: Values): string[] => values.map((value) => (value.is === "text" ? value.text : "⟦⟧"));
const isEqual = (value: string, text: string): Truth =>
  hasHole(value) ? hasStart(value, text) && undefined : value === text;

function hasStart(value: string, start: string): Truth {
  const [known = ""] = value.split("⟦");
  return known.startsWith(start) || (hasHole(value) && start.startsWith(known) ? undefined : false);
}

/** An optional parameter that a call fills is taken to hold something. */
function isGiven(
  evaluator: Evaluation,
  written: FlowExpression,
  test: "truthy" | "present",
  context: CallContext,
  isOptional = false,
): Truth {
  const expression = meaningOf(written);
  // Only what is written in the call counts: a variable that starts as null may have been set since.
  if (written === NOTHING || written === FALSE) return written === FALSE && test === "present";
  if (expression.is === "parameter" && !expression.gathers) {
    const { routine, index, name, fallback = NOTHING } = expression;
    const { call, outer = ROOT } = evaluator.frameOf(routine, context) ?? {};
    if (!call) return expression.fallback ? undefined : isOptional || undefined;
    if (call.named.entries.some(([key]) => key === undefined)) return undefined;
    const named = call.named.entries.find(([key]) => key === name)?.[1];
    const argument = named ? { expression: named, context: outer } : argumentAt(evaluator, call, index, outer);
    if (argument?.expression.is === "spread") return undefined;
    return argument
      ? isGiven(evaluator, argument.expression, test, argument.context, isOptional || expression.fallback === NOTHING)
      : isGiven(evaluator, fallback, test, context);
  }
  if (written.is === "table" || written.is === "list") return true;
  if (written.is === "joined" || expression.is === "member") {
    const values = evaluator.values(written, context);
    const isLeftOut =
      expression.is === "member" &&
      values.length === 0 &&
      evaluator.values(expression.of, context).every(({ is }) => is === "table");
    if (isLeftOut && !isOptional) return false;
    const truth = agreed(
      textsOf(values).map((text) => (/^(⟦[^⟧]*⟧)+$/.test(text) ? undefined : test === "present" || !/^0?$/.test(text))),
    );
    if (truth !== undefined && (written.is === "joined" || !isOptional)) return truth;
  }
  return isOptional || undefined;
}
