// A generated client passes `{ url, method }` or `{ path, method }` to code that is too involved to follow. It counts if that code imports
// an HTTP client.

import type { FlowCall, FlowExpression } from "../../syntax/flow/flow.js";
import { CUE } from "../cues.js";
import type { Evaluator } from "../evaluate/evaluator.js";
import type { ScanInputs } from "../evaluate/inputs.js";
import type { CallContext } from "../evaluate/values.js";

const MAX_IMPORT_STEPS = 4;
const GENERATORS = /^@hey-api\/|openapi/;

/** Whether a call is in generated code, or goes to another file that leads to an HTTP client. */
export function leadsToTransport(evaluator: Evaluator, call: FlowCall, context: CallContext): boolean {
  const { inputs } = evaluator;
  const { path } = call.scope.flow;
  if (inputs.isGenerated(path)) return true;
  return namesIn(call.callee).some((name) => {
    const isGenerator = evaluator
      .values(name, context)
      .some((value) => value.is === "external" && GENERATORS.test(value.path));
    return (
      isGenerator ||
      inputs.targetsOf(name).some((target) => target.path !== path && reachesTransport(inputs, target.path))
    );
  });
}

function namesIn(expression: FlowExpression): Extract<FlowExpression, { is: "name" | "member" }>[] {
  if (expression.is === "either") return expression.options.flatMap(namesIn);
  if (expression.is === "member") return [expression, ...namesIn(expression.of)];
  return expression.is === "name" ? [expression] : [];
}

function reachesTransport(inputs: ScanInputs, start: string): boolean {
  const seen = new Set([start]);
  let frontier = [start];
  for (let step = 0; step <= MAX_IMPORT_STEPS; step++) {
    const imports = frontier.flatMap((path) => inputs.importsIn(path));
    if (frontier.some((path) => (inputs.source(path)?.cues ?? 0) & CUE.transport)) return true;
    if (imports.some(({ specifier, target }) => target === null && GENERATORS.test(specifier))) return true;
    frontier = imports.flatMap(({ target }) =>
      target !== null && !seen.has(target) && seen.add(target) ? target : [],
    );
  }
  return false;
}
