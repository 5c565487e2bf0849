// What all kinds of procedure share: where a fact comes from, and which symbol handles it.
import type { Routine } from "../../syntax/flow/flow.js";
import type { Evaluator } from "../evaluate/evaluator.js";
import type { FrameworkObject, Values } from "../evaluate/values.js";
import type { Handler } from "../places.js";
import { foundAt } from "../scan/effects/effects.js";
import { handlerOf, handlersIn, unwrapped } from "../scan/handlers.js";
import type { MatchedCall } from "../scan/matched-call.js";
import { type ProcedureSource, protocolOf } from "./facts.js";

export function sourceOf(matched: MatchedCall, subject?: FrameworkObject): ProcedureSource {
  return { ...foundAt(matched, subject), protocol: protocolOf(matched.match.framework) };
}

/** A nameless function counts as the entry that holds it, even if other symbols share its line. */
export function resolversOf(evaluator: Evaluator, values: Values, key: string | undefined): Handler[] {
  const entryAround = ({ scope, line, name }: Routine): Handler | undefined =>
    evaluator.inputs
      .symbolsIn(scope.flow.path)
      .findLast((symbol) => !name && symbol.name === key && symbol.line <= line && line <= symbol.endLine);
  return unwrapped(evaluator, values).flatMap((value) => {
    const entry = value.is === "function" && value.routine && entryAround(value.routine);
    return entry ? handlerOf(entry) : handlersIn(evaluator, [value]);
  });
}

/** The values, with what it returns in the place of each function. */
export function resultsOf(evaluator: Evaluator, values: Values): Values {
  return values.flatMap((value) => {
    if (value.is !== "function") return value;
    return evaluator
      .routinesOf(value)
      .flatMap(({ returns }) => returns.flatMap((each) => evaluator.values(each, value.context)));
  });
}
