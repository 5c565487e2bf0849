// Templates that code names for someone else to render, as in `template_name = "shop/cart.html"`.
import type { ClassShape, FlowCall, FlowExpression, FlowScope } from "../../syntax/flow/flow.js";
import { MAX_ANCESTORS } from "../evaluate/classes.js";
import type { Evaluator } from "../evaluate/evaluator.js";
import { asText, ROOT, type Text } from "../evaluate/values.js";
import type { TemplateAttributes } from "../frameworks/templates/engine.js";
import type { TemplateFinding } from "./facts.js";
import { callAt, namesGiven } from "./given-names.js";

type Rendering = Extract<TemplateFinding, { origin: unknown }>;

/** `top` is the scope of the file, and `calls` are those in it that no rule speaks of. */
export function attributesIn(
  evaluator: Evaluator,
  attributes: TemplateAttributes,
  top: FlowScope,
  calls: readonly FlowCall[],
): TemplateFinding[] {
  const { names, certain } = attributes;
  const asArguments = calls.flatMap((call) =>
    call.named.entries.flatMap(([key = "", value]) => {
      if (!names.test(key)) return [];
      const isCertain =
        certain.names.test(key) && "name" in call.callee && certain.callees.test(call.callee.name ?? "");
      return rendered(evaluator, value, call, isCertain);
    }),
  );
  return [...asArguments, ...top.flow.shapes.flatMap((shape) => membersOf(evaluator, attributes, shape, top))];
}

function membersOf(
  evaluator: Evaluator,
  attributes: TemplateAttributes,
  shape: ClassShape,
  top: FlowScope,
): TemplateFinding[] {
  const { names, certain, implied } = attributes;
  const { flow, members } = shape;
  const naming = [...members].filter(([name]) => names.test(name));
  const [held] = members.get(implied?.member ?? "") ?? [];
  const owner = naming.length > 0 || held ? evaluator.inputs.symbolOf(shape) : undefined;
  if (!owner) return [];
  const { ancestors, bases } = evaluator.thoroughly(() => ancestryOf(evaluator, shape));
  const found = naming.flatMap(([member, values]) => {
    const isCertain = certain.names.test(member) && bases.some((base) => certain.bases.test(base));
    return values.flatMap((value) => {
      if (value.is === "routine")
        return value.returns.flatMap((each) =>
          rendered(evaluator, each, callAt({ ...top, routine: value }, value.line), isCertain),
        );
      const assigned = flow.assignments.find((each) => each.value === value)?.target;
      if (assigned?.of.is === "self")
        return rendered(evaluator, value, callAt({ ...top, routine: assigned.of.routine }, assigned.line), isCertain);
      const line = flow.definitions.get(member)?.find((each) => each.value === value)?.line ?? shape.line;
      // The class renders it, and not its field.
      const origin = { symbol: owner.id, path: flow.path, line };
      return rendered(evaluator, value, callAt(top, line), isCertain).map((each) => ({ ...each, origin }));
    });
  });
  if (ancestors.some((each) => [...each.members.keys()].some((name) => certain.names.test(name)))) return found;
  const origin = { symbol: owner.id, path: flow.path, line: shape.line };
  const byCustom = evaluator
    .values(held, ROOT)
    .flatMap((value) => (value.is === "class" && implied?.nameOf(bases, value.symbol)) || []);
  return [...found, ...byCustom.map((name) => ({ does: "renders", name, origin, isGuess: true }) as const)];
}

function rendered(evaluator: Evaluator, name: FlowExpression, from: FlowCall, isCertain: boolean): Rendering[] {
  const textsNow = (): Text[] => evaluator.items(evaluator.values(name, ROOT)).map(asText);
  return evaluator
    .thoroughly(() => namesGiven(evaluator, textsNow, from))
    .map((given) => ({ does: "renders", ...given, isGuess: !isCertain }));
}

/** A class with those above it in the project, and the paths of their bases outside. */
function ancestryOf(evaluator: Evaluator, shape: ClassShape): { ancestors: ClassShape[]; bases: string[] } {
  const ancestors = new Set([shape]);
  const bases: string[] = [];
  for (const { bases: written } of ancestors) {
    for (const base of written.flatMap((each) => evaluator.values(each, ROOT))) {
      if (base.is === "external") bases.push(base.path);
      if (base.is !== "class" || ancestors.size > 4 * MAX_ANCESTORS) continue;
      for (const above of evaluator.members.classes.shapesOf(base.symbol)) ancestors.add(above);
    }
  }
  return { ancestors: [...ancestors], bases };
}
