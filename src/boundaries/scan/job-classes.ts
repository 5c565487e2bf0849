// A job may carry the name of a class, which its worker looks up, constructs and calls.
import { type FlowCall, type FlowExpression, writesSeenBy } from "../../syntax/flow/flow.js";
import type { Evaluator } from "../evaluate/evaluator.js";
import { needsOf, type Value, type Values } from "../evaluate/values.js";
import type { Handler } from "../places.js";
import type { Effects } from "./effects.js";
import { memberHandlers, unwrapped } from "./handlers.js";
import { encloses, type MatchedCall } from "./matched-call.js";

export interface JobClass {
  readonly name: string;
  readonly methods: Readonly<Record<string, Handler>>;
}

/** The `Mail` of `Mail.name`, and the `this` of `this.constructor.name`. */
function namedBy(expression: FlowExpression): FlowExpression[] {
  if (expression.is === "table") return expression.entries.flatMap(([, value]) => namedBy(value));
  if (expression.is !== "member" || expression.name !== "name") return [];
  const { of } = expression;
  return [of.is === "member" && of.name === "constructor" ? { is: "list", items: [of.of] } : of];
}

/** The classes whose names are among a call's arguments. One that its callers decide has no name yet. */
export function jobClassesIn(effects: Effects, { evaluator, call, context }: MatchedCall): (JobClass | undefined)[] {
  return call.positional.flatMap(namedBy).flatMap((expression) => {
    const [self] = expression.is === "list" ? expression.items : [];
    if (self?.is === "self" && !context.self && !evaluator.frameOf(self.routine, context)) {
      effects.need([self.routine]);
      return undefined;
    }
    const values = evaluator.values(self ?? expression, context);
    if (self) effects.need(values.map(needsOf));
    return values.flatMap((value) =>
      value.is === "class" || (self && value.is === "instance")
        ? { name: value.symbol.name, methods: methodsOf(evaluator, value) }
        : [],
    );
  });
}

function methodsOf(evaluator: Evaluator, value: Value): JobClass["methods"] {
  const names = [...new Set(evaluator.members.namesIn(value))];
  return Object.fromEntries(
    names.flatMap((name) => memberHandlers(evaluator, value, name).map((handler) => [name, handler])),
  );
}

/** The first method that a worker calls on what it looks up: `run` in `const job = new jobs[name](); job.run()`. */
export function methodCalledBy(evaluator: Evaluator, workers: Values): string | undefined {
  const routines = unwrapped(evaluator, workers).flatMap((value) =>
    value.is === "function" ? evaluator.routinesOf(value) : [],
  );
  const isOnLookedUp = ({ callee }: FlowCall): boolean => callee.is === "member" && isLookedUp(callee.of, 0);
  const [first] = routines.flatMap((routine) =>
    routine.scope.flow.calls.filter((call) => encloses(routine, call) && isOnLookedUp(call)),
  );
  return first?.callee.is === "member" ? first.callee.name : undefined;
}

function isLookedUp(expression: FlowExpression, depth: number): boolean {
  if (depth > 6) return false;
  if (expression.is === "name") return writesSeenBy(expression).some(({ value }) => isLookedUp(value, depth + 1));
  if (expression.is === "typed") return isLookedUp(expression.value, depth + 1);
  if (expression.is !== "call") return expression.is === "item";
  const { callee } = expression;
  return callee.is === "member" ? callee.name === "get" : isLookedUp(callee, depth + 1);
}
