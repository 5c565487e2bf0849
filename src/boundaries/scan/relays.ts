// A generated client hands `{ url, method }` to a core that is too involved to follow. It is enough to know where that ends.

import type { Call, Expression } from "../../syntax/flow/flow.js";
import { CUE } from "../cues.js";
import type { Evaluator } from "../evaluate/evaluator.js";
import type { Project } from "../evaluate/inputs.js";
import type { Context } from "../evaluate/values.js";

const MAX_IMPORT_STEPS = 4;
const GENERATORS = /^@hey-api\/|openapi/;

/** Whether a call is in generated code, or goes to another file that leads to an HTTP client. */
export function leadsToTransport(evaluator: Evaluator, call: Call, context: Context): boolean {
  const { project } = evaluator;
  const { path } = call.scope.flow;
  if (project.isGenerated(path)) return true;
  return namesIn(call.callee).some((name) => {
    const isGenerator = evaluator
      .values(name, context)
      .some((value) => value.is === "outside" && GENERATORS.test(value.path));
    return (
      isGenerator ||
      project.targetsOf(name).some((target) => target.path !== path && reachesTransport(project, target.path))
    );
  });
}

function namesIn(expression: Expression): Extract<Expression, { is: "name" | "member" }>[] {
  if (expression.is === "either") return expression.options.flatMap(namesIn);
  if (expression.is === "member") return [expression, ...namesIn(expression.of)];
  return expression.is === "name" ? [expression] : [];
}

function reachesTransport(project: Project, start: string): boolean {
  const seen = new Set([start]);
  let frontier = [start];
  for (let step = 0; step <= MAX_IMPORT_STEPS; step++) {
    const imports = frontier.flatMap((path) => project.importsIn(path));
    if (frontier.some((path) => (project.source(path)?.cues ?? 0) & CUE.transport)) return true;
    if (imports.some(({ specifier, target }) => target === null && GENERATORS.test(specifier))) return true;
    frontier = imports.flatMap(({ target }) =>
      target !== null && !seen.has(target) && seen.add(target) ? target : [],
    );
  }
  return false;
}
