// Which of a method's overloads a call can mean, and what an extension method is given.
import type { FlowCall, Routine } from "./flow.js";

/** The call with its receiver as the first argument, if that is how it reaches an extension method. */
export function asStaticCall(routine: Routine, call: FlowCall): FlowCall {
  const { callee } = call;
  if (routine.extensionIn === undefined || callee.is !== "member") return call;
  const isOnClass = "name" in callee.of && callee.of.name === routine.extensionIn;
  return isOnClass ? call : { ...call, positional: [callee.of, ...call.positional] };
}

/** Overloads are told apart by the number of their parameters. Where a language has none, any call fits. */
export function takesArgumentsOf(routine: Routine, call: FlowCall): boolean {
  const { modifiers, parameters } = routine;
  if (!modifiers || call.positional.some(({ is }) => is === "spread")) return true;
  const { positional, named } = asStaticCall(routine, call);
  const count = positional.length + named.entries.filter(([key]) => parameters.some(({ name }) => name === key)).length;
  const required = parameters.filter(({ fallback, gathers }) => !fallback && !gathers).length;
  return count >= required && (count <= parameters.length || parameters.some(({ gathers }) => gathers));
}
