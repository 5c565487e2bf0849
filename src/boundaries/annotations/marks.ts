// What the annotations of a class or a method mean to the frameworks, also by way of the project's own annotations.
import type { ClassShape, FlowCall, FlowExpression } from "../../syntax/flow/flow.js";
import type { Evaluator } from "../evaluate/evaluator.js";
import { methodsAmong } from "../evaluate/libraries/http-methods.js";
import { asText, type FrameworkObject, isKnown, ROOT, type Value, type Values } from "../evaluate/values.js";
import type { Mark } from "../frameworks/annotations.js";

const MAX_DEPTH = 4;

export function objectsMadeBy(evaluator: Evaluator, annotations: readonly FlowCall[], depth = 0): FrameworkObject[] {
  const { members } = evaluator;
  return (depth > MAX_DEPTH ? [] : annotations).flatMap((annotation) =>
    evaluator.values(annotation, ROOT).flatMap((value) => {
      const [shape] = value.is === "instance" ? members.classes.shapesOf(value.symbol) : [];
      if (!shape?.modifiers?.includes("annotation")) return members.objectsBehind(value);
      const composed = shape.decorators.map((inner) => withAliases(evaluator, inner, shape, annotation));
      return objectsMadeBy(evaluator, composed, depth + 1);
    }),
  );
}

export function markOf({ kind, settings }: FrameworkObject): Mark {
  // An unknown name has one value for each package that it might come from.
  const textsOf = (values: Values): string[] =>
    (values.some(isKnown) ? values.filter(isKnown) : values.slice(0, 1)).map((value) => asText(value).text);
  return {
    kind,
    settings: Object.fromEntries(Object.entries(settings).map(([name, values]) => [name, textsOf(values)])),
    methods: methodsAmong(settings.method ?? []),
  };
}

const identityOf = (value: Value): string | undefined =>
  value.is === "class" ? value.symbol.id : value.is === "external" ? value.path : undefined;

/** The `inner` annotation of the project's annotation `shape`, with what one `use` of that hands on to it. */
function withAliases(evaluator: Evaluator, inner: FlowCall, shape: ClassShape, use: FlowCall): FlowCall {
  const own = evaluator.values(inner.callee, ROOT).map(identityOf);
  const handed = [...shape.members].flatMap(([name, [element]]): [string, FlowExpression][] => {
    if (element?.is !== "routine") return [];
    const alias = objectsMadeBy(evaluator, element.decorators, MAX_DEPTH).find(
      ({ kind, settings }) => kind === "alias" && settings.annotation?.some((each) => own.includes(identityOf(each))),
    );
    const value = use.named.entries.find(([key]) => key === name)?.[1] ?? element.returns[0];
    const isEmpty = value?.is === "list" && value.items.length === 0;
    return alias && value && !isEmpty ? [[markOf(alias).settings.attribute?.[0] ?? name, value]] : [];
  });
  return handed.length > 0 ? { ...inner, named: { is: "table", entries: [...inner.named.entries, ...handed] } } : inner;
}
