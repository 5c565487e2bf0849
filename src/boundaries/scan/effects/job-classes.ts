// Classes as jobs and as events. A job may carry the name of a class, which its worker looks up, constructs and calls.
import { type FlowCall, type FlowExpression, literalOf, writesSeenBy } from "../../../syntax/flow/flow.js";
import type { Evaluator } from "../../evaluate/evaluator.js";
import { type Callable, needsOf, ROOT, type Value, type Values } from "../../evaluate/values.js";
import type { Handler } from "../../places.js";
import { memberHandlers, unwrapped } from "../handlers.js";
import { encloses, type MatchedCall } from "../matched-call.js";
import type { Effects } from "./effects.js";

export interface JobClass {
  readonly name: string;
  readonly methods: Readonly<Record<string, Handler>>;
}

/** The arguments of a call, with the values of those that are tables. */
const partsOf = (expression: FlowExpression): FlowExpression[] =>
  expression.is === "table" ? expression.entries.map(([, value]) => value) : [expression];

/** The classes whose names are among a call's arguments. One that its callers decide has no name yet. */
export function jobClassesIn(effects: Effects, { evaluator, call, context }: MatchedCall): (JobClass | undefined)[] {
  const jobOf = (value: Value): JobClass[] =>
    "symbol" in value && value.symbol && value.is !== "function"
      ? [{ name: value.symbol.name, methods: methodsOf(evaluator, value) }]
      : [];
  return call.positional.flatMap(partsOf).flatMap((part): (JobClass | undefined)[] => {
    const written = literalOf(part) ?? "";
    if (/^([A-Z][a-z\d]+){2,}$/.test(written)) {
      const [symbol, namesake] = evaluator.inputs.named(written).filter(({ kind }) => kind === "class");
      return symbol && !namesake ? jobOf({ is: "class", symbol }) : [];
    }
    if (part.is !== "member" || part.name !== "name") return [];
    if (part.of.is !== "member" || part.of.name !== "constructor")
      return evaluator.values(part.of, context).flatMap((value) => (value.is === "class" ? jobOf(value) : []));
    // In a base class, `this.constructor.name` is the name of whichever subclass the method is called on.
    const owner = part.of.of;
    const isOpen = owner.is === "self" && !context.self && !evaluator.frameOf(owner.routine, context);
    const values = isOpen ? [] : evaluator.values(owner, context);
    effects.need(isOpen ? [owner.routine] : values.map(needsOf));
    return isOpen ? [undefined] : values.flatMap(jobOf);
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

/** The handlers that `Mailer`, `[Mailer, "send"]` or a list of such stands for. */
export function methodsIn(evaluator: Evaluator, given: Value, usual = ""): Handler[] {
  if (given.is === "class") return memberHandlers(evaluator, given, usual);
  const [named] = given.is === "list" ? evaluator.itemOf(given, 1) : [];
  const items = given.is === "list" ? evaluator.itemOf(given, undefined) : [];
  return items.flatMap((item) => methodsIn(evaluator, item, named?.is === "text" ? named.text : usual));
}

/** The classes that a function's first parameter is declared with. */
export function parameterTypesOf(evaluator: Evaluator, callable: Callable): Values {
  return evaluator
    .routinesOf(callable)
    .flatMap(({ firstType }) => evaluator.values(firstType, ROOT))
    .filter(({ is }) => is === "class");
}
