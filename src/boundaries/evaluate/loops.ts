// In `for (const [path, handler] of routes) app.get(path, handler)`, each row is evaluated apart, to keep its pair
// together.

import { type FlowCall, type FlowExpression, writesSeenBy } from "../../syntax/flow/flow.js";
import type { Evaluator } from "./evaluator.js";
import type { CallContext } from "./values.js";

const MAX_DEPTH = 12;

/** A context for each turn of the loop whose variable a call uses, or else the one that is given. */
export function turnsOf(evaluator: Evaluator, call: FlowCall, context: CallContext): CallContext[] {
  const item = loopItemIn(call, 0, new Set());
  const values = item ? evaluator.thoroughly(() => evaluator.values(item, context)) : [];
  return item && values.length > 1 ? values.map((value) => ({ ...context, turn: { item, value } })) : [context];
}

function loopItemIn(expression: FlowExpression, depth: number, seen: Set<FlowExpression>): FlowExpression | undefined {
  if (depth > MAX_DEPTH || seen.has(expression)) return undefined;
  seen.add(expression);
  for (const part of partsOf(expression)) {
    if (part.is === "item" && part.index === undefined && !part.key) return part;
    const found = loopItemIn(part, depth + 1, seen);
    if (found) return found;
  }
  return undefined;
}

function partsOf(expression: FlowExpression): readonly FlowExpression[] {
  switch (expression.is) {
    case "name":
      return writesSeenBy(expression).map(({ value }) => value);
    case "call":
      return [...expression.positional, expression.named, expression.callee];
    case "member":
    case "spread":
      return [expression.of];
    case "item":
      return expression.key ? [expression.key, expression.of] : [expression.of];
    case "table":
      return expression.entries.map(([, value]) => value);
    case "joined":
      return expression.parts.filter((part) => typeof part !== "string");
    default:
      return [];
  }
}
