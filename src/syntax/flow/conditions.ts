import { type Condition, type FlowExpression, type FlowParameter, NOTHING, writesSeenBy } from "./flow.js";

export const OPAQUE: Condition = { is: "opaque" };
const MAX_STEPS = 8;

export const not = (of: Condition): Condition => (of === OPAQUE ? of : { is: "not", of });

export const combined = (is: "all" | "any", parts: readonly Condition[]): Condition =>
  parts.every((part) => part === OPAQUE) ? OPAQUE : { is, parts };

export const truthy = (value: FlowExpression): Condition => (parameterUnder(value) ? { is: "truthy", value } : OPAQUE);

export const startsWith = (value: FlowExpression, text: FlowExpression): Condition =>
  parameterUnder(value) ? { is: "prefix", value, text } : OPAQUE;

export function equal(left: FlowExpression, right: FlowExpression): Condition {
  const [value, text] = parameterUnder(left) ? [left, right] : [right, left];
  if (!parameterUnder(value)) return OPAQUE;
  return text === NOTHING ? not({ is: "present", value }) : { is: "equal", value, text };
}

/** What a name that is written once stands for, less its type. */
export function meaningOf(expression: FlowExpression): FlowExpression {
  let found = expression;
  for (let step = 0; step < MAX_STEPS; step++) {
    const writes = found.is === "name" ? writesSeenBy(found) : [];
    const next = found.is === "typed" ? found.value : writes.length === 1 ? writes[0]?.value : undefined;
    if (!next) break;
    found = next;
  }
  return found;
}

/** The parameter that `options.method.toLowerCase()` or `method ?? "GET"` starts from. */
function parameterUnder(expression: FlowExpression | undefined, depth = 0): FlowParameter | undefined {
  const found = expression && depth < MAX_STEPS ? meaningOf(expression) : undefined;
  if (found?.is === "member") return parameterUnder(found.of, depth + 1);
  if (found?.is === "either" && found.isFallback) return parameterUnder(found.options[0], depth + 1);
  if (found?.is === "call" && found.positional.length === 0) return parameterUnder(found.callee, depth + 1);
  return found?.is === "parameter" ? found : undefined;
}
