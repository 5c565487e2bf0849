import { nearestTo } from "../../../languages/parsed/meaning.js";
import type { Evaluator } from "../../evaluate/evaluator.js";
import type { Value, Values } from "../../evaluate/values.js";

/** The method that `[Orders::class, 'show']` or `'Orders@show'` names, or `'show'` in a group with a `controller`. */
export function actionNamedBy(evaluator: Evaluator, value: Value, controller: Values, path: string): Values {
  const methodOf = (classes: Values, name: Value | undefined): Values =>
    name?.is === "text" ? classes.flatMap((each) => evaluator.members.of(each, name.text)) : classes;
  if (value.is === "list") {
    const [classes = [], names = []] = value.items.map((item) => evaluator.of(item));
    return methodOf(classes, names[0]);
  }
  if (value.is === "table")
    return evaluator.members
      .of(value, "uses")
      .flatMap((used) => (used.is === "table" ? [] : actionNamedBy(evaluator, used, controller, path)));
  if (value.is !== "text") return [value];
  const [owner = "", method] = value.text.split(/@|::/);
  if (method === undefined && controller.length > 0) return methodOf(controller, value);
  const tail = `/${owner.replaceAll("\\", "/")}.php`.toLowerCase();
  const named = evaluator.inputs.named(owner.slice(owner.lastIndexOf("\\") + 1)).filter(({ kind }) => kind === "class");
  const exact = named.filter((symbol) => `/${symbol.path}`.toLowerCase().endsWith(tail));
  const classes = nearestTo(path, exact.length > 0 ? exact : named).flatMap((symbol) => evaluator.ofSymbol(symbol));
  return classes.length === 1 ? methodOf(classes, method === undefined ? undefined : { ...value, text: method }) : [];
}
