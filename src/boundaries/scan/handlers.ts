// Which symbol a value stands for, when a framework is given it as a handler.

import type { Routine } from "../../syntax/flow/flow.js";
import type { Evaluator } from "../evaluate/evaluator.js";
import type { FrameworkObject, Value, Values } from "../evaluate/values.js";
import type { Handler } from "../places.js";

const MAX_WRAPPERS = 5;

export const handlerOf = ({ id, path, line }: Handler): Handler => ({ id, path, line });

/**
 * Looks through wrappers: `auth(handler)` gives `handler`. If `makeHandler()` returns a nameless function, it gives
 * `makeHandler`.
 */
export function unwrapped(evaluator: Evaluator, values: Values, depth = 0): Values {
  const { handlerMethod } = evaluator.language;
  return values.flatMap((value) => {
    if (!value.madeBy || depth > MAX_WRAPPERS) return value;
    const { call, context } = value.madeBy;
    // In `chain(handler, ...middleware)`, the spread holds no handler.
    for (const argument of call.positional.filter(({ is }) => is !== "spread").toReversed()) {
      const inner = unwrapped(evaluator, evaluator.values(argument, context), depth + 1).filter(
        (each) =>
          each.is === "function" ||
          each.is === "class" ||
          (each.is === "instance" &&
            handlerMethod &&
            evaluator.inputs.membersOf(each.symbol, handlerMethod).length > 0) ||
          evaluator.members.objectsBehind(each).some(({ framework }) => framework.role === "server"),
      );
      if (inner.length > 0) return inner;
    }
    if (value.is === "function" && (value.symbol || value.routine.name)) return value;
    const factories = evaluator.values(call.callee, context).filter(({ is }) => is === "function");
    return factories.length > 0 ? factories : value;
  });
}

export function objectsAmong(evaluator: Evaluator, values: Values): FrameworkObject[] {
  return unwrapped(evaluator, values).flatMap((value) =>
    value.is === "class" ? [] : evaluator.members.objectsBehind(value),
  );
}

/** The symbols of the functions among some values. One without a symbol counts as the symbol around it. */
export function handlersIn(evaluator: Evaluator, values: Values): Handler[] {
  const ownerOf = (routine: Routine): Handler => {
    const { path } = routine.scope.flow;
    const symbol = evaluator.inputs.symbolOf(routine) ?? evaluator.inputs.ownerAt(path, routine.line, routine);
    return symbol ? handlerOf(symbol) : { id: path, path, line: 1 };
  };
  return unwrapped(evaluator, values).flatMap((value) =>
    value.is !== "function" ? [] : value.symbol ? handlerOf(value.symbol) : ownerOf(value.routine),
  );
}

export function memberHandlers(evaluator: Evaluator, value: Value, name: string): Handler[] {
  return handlersIn(evaluator, evaluator.members.of(value, name));
}
