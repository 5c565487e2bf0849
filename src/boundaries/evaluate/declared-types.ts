// A value that is not known counts as some instance of its declared type.
import type { FlowExpression } from "../../syntax/flow/flow.js";
import type { Evaluation } from "./evaluation.js";
import { gather } from "./gather.js";
import { type CallContext, needsOf, ROOT, type Value, type Values } from "./values.js";

type Typed = Extract<FlowExpression, { is: "typed" }>;

export function valuesOfTyped(evaluator: Evaluation, typed: Typed, context: CallContext): Values {
  const values = evaluator.values(typed.value, context);
  // A part of a dependency that no rule knows, such as a context's content, may still be the project's object.
  const isForeign = (value: Value): boolean => value.is === "external" && !value.object && !value.variable;
  if (!values.every((value) => value.is === "unknown" || isForeign(value))) return values;
  if (values.length === 0 && typed.value.is === "parameter") return values;
  const needs = values.map(needsOf).find(Boolean);
  const aliased = (type: Value): Values =>
    type.is === "class" && type.symbol.kind === "type" && evaluator.mayRead(type.symbol.path)
      ? evaluator.valuesOfAll(evaluator.inputs.definitionsOf(type.symbol), ROOT)
      : [type];
  const instances = gather(gather(evaluator.values(typed.type, ROOT), aliased), (type): Values => {
    if (type.is === "class") {
      const { symbol } = type;
      const fits = values.some(isForeign) ? symbol.kind === "class" : symbol.kind !== "type" && symbol.kind !== "enum";
      return fits ? [{ is: "instance", symbol, context: ROOT, needs }] : [];
    }
    if (type.is !== "external" || values.some(isForeign)) return [];
    // `typeof router` and `ReturnType<typeof makeRouter>` stand for any object that is made there.
    if (type.object) return [{ ...type, object: { ...type.object, via: undefined } }];
    return evaluator.frameworks.instanceOf(type, typed.type, needs);
  });
  const madeBy = values[0]?.madeBy;
  return instances.length > 0 ? instances.map((value) => (madeBy ? { ...value, madeBy } : value)) : values;
}
