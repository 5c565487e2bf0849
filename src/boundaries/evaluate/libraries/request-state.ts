// What middleware leaves in a request's context for the handlers: `c.set("api", x)` for `c.var.api` and `c.get("api")`,
// or `res.locals.api = x`. The middleware is looked for in the handler's file and in those that it imports.
import { meaningOf } from "../../../syntax/flow/conditions.js";
import { type Flow, type FlowCall, type FlowExpression, literalOf, type Member } from "../../../syntax/flow/flow.js";
import type { Evaluation } from "../evaluation.js";
import { isKnown, ROOT, type Values } from "../values.js";

const CONTEXT = /^(c|ctx|context|event|req|request|res|response)$/;

function isContext(expression: FlowExpression): boolean {
  return expression.is === "name" && CONTEXT.test(expression.name) && meaningOf(expression).is === "parameter";
}

function isState(evaluator: Evaluation, expression: FlowExpression): boolean {
  return (
    expression.is === "member" &&
    evaluator.language.requestState?.test(expression.name) === true &&
    isContext(expression.of)
  );
}

const keyOf = ({ callee, positional }: FlowCall, method: string): string | undefined =>
  callee.is === "member" && callee.name === method && isContext(callee.of) ? literalOf(positional[0]) : undefined;

/** Nothing, unless the expression reads such a value and a framework's object is put there. */
export function requestStateOf(evaluator: Evaluation, read: Member | FlowCall): Values | undefined {
  const { inputs, language } = evaluator;
  const name = read.is === "call" ? keyOf(read, "get") : isState(evaluator, read.of) ? read.name : undefined;
  if (!name || !language.requestState) return undefined;
  const { path } = read.is === "call" ? read.scope.flow : read.flow;
  const writesIn = ({ calls, assignments }: Flow): FlowExpression[] => [
    ...calls.flatMap((call) => (keyOf(call, "set") === name ? call.positional.slice(1) : [])),
    ...assignments.flatMap(({ target, value }) => (target.name === name && isState(evaluator, target.of) ? value : [])),
  ];
  const objects = [path, ...inputs.importsIn(path).flatMap(({ target }) => target ?? [])]
    .flatMap((file) => (evaluator.mayRead(file) ? writesIn(inputs.flow(file)) : []))
    .flatMap((value) => evaluator.values(value, ROOT))
    .filter((value) => value.is === "external" && isKnown(value));
  return objects.length > 0 ? objects : undefined;
}
