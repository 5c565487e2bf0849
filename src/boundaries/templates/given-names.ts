// Follows the name of a template or a route out of wrappers, to the code that gives it.
import { type FlowCall, type FlowExpression, type FlowScope, type Routine, UNKNOWN } from "../../syntax/flow/flow.js";
import type { Evaluator } from "../evaluate/evaluator.js";
import { ROOT, type Text } from "../evaluate/values.js";
import { hasHole } from "../facts.js";
import type { EdgeOrigin } from "../places.js";
import { encloses } from "../scan/matched-call.js";

const MAX_WRAPPERS = 4;

export interface GivenName {
  readonly name: string;
  readonly origin: EdgeOrigin;
}

/** A stand-in for a call, where code has none. */
export function callAt(scope: FlowScope, line: number, ...positional: FlowExpression[]): FlowCall {
  const named = { is: "table", entries: [] } satisfies FlowCall["named"];
  return { is: "call", callee: UNKNOWN, positional, named, typeArgument: undefined, line, at: -line, scope };
}

export function namesGiven(
  evaluator: Evaluator,
  textsNow: () => readonly Text[],
  from: FlowCall,
  tried: readonly Routine[] = [],
): GivenName[] {
  const { inputs } = evaluator;
  const { scope, line } = from;
  const { path } = scope.flow;
  // A template's own text is no name, and nor is a format.
  const texts = textsNow().filter(({ text }) => text !== "" && !/[\n<{]|%\(/.test(text));
  const origin = { symbol: inputs.ownerAt(path, line, scope.routine)?.id ?? path, path, line };
  const own = texts.map(({ text }) => ({ name: text, origin }));
  const routine = texts
    .flatMap(({ needs }) => needs)
    .find((each): each is Routine => each?.is === "routine" && !tried.includes(each));
  if (!routine || tried.length >= MAX_WRAPPERS || texts.some(({ text }) => !hasHole(text))) return own;
  const asCalledBy = (call: FlowCall, start: FlowCall): GivenName[] =>
    evaluator.choosing([[routine, { call, outer: ROOT }]], () =>
      namesGiven(evaluator, textsNow, start, [...tried, routine]),
    );
  const deeper = inputs
    .callersOf(routine, false)
    .flatMap((caller) => asCalledBy(caller, encloses(routine, from) ? caller : from));
  // Many callers give the same name.
  if (deeper.length > 0) return [...new Map(deeper.map((given) => [JSON.stringify(given), given])).values()];
  // A framework calls a view, whose parameters then have their defaults.
  const byDefault = asCalledBy(callAt(scope, line), from);
  return byDefault.length > 0 ? byDefault : own;
}
