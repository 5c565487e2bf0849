import { nearestTo } from "../../languages/parsed/meaning.js";
import type { Evaluation } from "./evaluation.js";
import type { Value, Values } from "./values.js";

/** A variable of the module that a value is, or names as `"shop.urls"` does. Any other value stays as it is. */
export function variableOfModule(evaluator: Evaluation, value: Value, variable: string, from: string): Values {
  const module = value.is === "text" ? value.text : value.is === "external" && !value.object ? value.path : undefined;
  if (module === undefined) return [value];
  const tail = `.${module}`.replace(/\.+/g, ".");
  const { moduleNameOf } = evaluator.language;
  const found = evaluator.inputs
    .named(variable)
    .filter(({ path }) => path !== from && `.${moduleNameOf?.(path)}`.endsWith(tail));
  return nearestTo(from, found).flatMap((symbol) => evaluator.ofSymbol(symbol));
}
