// Routers that hold procedures by name, and the clients that are typed by them.
import type { FlowExpression } from "../../syntax/flow/flow.js";
import type { Evaluator } from "../evaluate/evaluator.js";
import { type CallContext, type FrameworkObject, needsOf, ROOT, type Value, type Values } from "../evaluate/values.js";
import type { ClientRule } from "../frameworks/procedure-rules.js";
import type { Selector } from "../frameworks/selector.js";
import type { Effects } from "../scan/effects.js";
import type { MatchedCall } from "../scan/matched-call.js";
import { resolversOf, sourceOf } from "./findings.js";

const MAX_DEPTH = 8;

const holderOf = ({ id, via }: FrameworkObject): string => (via ? `${id}\0${via}` : id);
const objectIn = (value: Value): FrameworkObject | undefined => (value.is === "external" ? value.object : undefined);

export function addEntries(effects: Effects, matched: MatchedCall, entries: Selector, router: FrameworkObject): void {
  const { evaluator } = matched;
  const common = { ...sourceOf(matched, router), holder: holderOf(router) };
  const add = (value: Value, keys: readonly string[]): void => {
    const name = keys.join(".");
    const object = objectIn(value);
    effects.need([needsOf(value)]);
    if (keys.length > MAX_DEPTH) return;
    if (object?.settings.handler) {
      for (const handler of resolversOf(evaluator, object.settings.handler, keys.at(-1)))
        effects.facts.push({ is: "offers", ...common, name, handler });
    } else if (object?.settings.loader) {
      for (const loaded of object.settings.loader.flatMap((loader) => loadedBy(evaluator, loader))) add(loaded, keys);
    } else if (object) {
      effects.facts.push({ is: "includes", ...common, name, child: holderOf(object) });
    } else if (value.is === "table" || value.is === "module") {
      for (const key of new Set(evaluator.members.namesIn(value)))
        for (const held of evaluator.members.of(value, key)) add(held, [...keys, key]);
    }
  };
  for (const value of matched.items(entries)) add(value, []);
}

/** What `() => import("./user").then((m) => m.router)` gives. A module stands for its only export. */
function loadedBy(evaluator: Evaluator, loader: Value): Values {
  if (loader.is !== "function") return [];
  const settled = (result: FlowExpression, context: CallContext): Values => {
    if (result.is !== "call" || result.callee.is !== "member" || result.callee.name !== "then")
      return evaluator.values(result, context);
    const call = { ...result, positional: [result.callee.of] };
    return evaluator.values(result.positional[0], context).flatMap((next) => evaluator.called(next, call, context));
  };
  return evaluator
    .routinesOf(loader)
    .flatMap(({ returns }) => returns.flatMap((result) => settled(result, loader.context)))
    .flatMap((value) =>
      value.is === "module"
        ? evaluator.members.namesIn(value).flatMap((name) => evaluator.members.of(value, name))
        : value,
    );
}

export function addInvocations(
  effects: Effects,
  matched: MatchedCall,
  rule: ClientRule,
  client: FrameworkObject | undefined,
): void {
  const routers = matched.values(rule.router).flatMap((value) => aliasedBy(matched.evaluator, value, 0));
  const known = routers.flatMap((value) => objectIn(value) ?? []).map(holderOf);
  // A router that a dependency declares is another project's.
  if (known.length === 0 && routers.some((value) => value.is === "external" && !value.mayBeInternal)) return;
  for (const { text: name } of matched.texts(rule.name))
    for (const holder of known.length > 0 ? known : [undefined])
      effects.facts.push({
        is: "invokes",
        ...sourceOf(matched, client),
        name,
        holder,
        isGuess: holder === undefined,
        origin: effects.origin(),
      });
}

/** The value behind `type AppRouter = typeof appRouter`. */
function aliasedBy(evaluator: Evaluator, value: Value, depth: number): Values {
  if (value.is !== "class" || value.symbol.kind !== "type" || depth > MAX_DEPTH) return [value];
  return evaluator.inputs
    .definitionsOf(value.symbol)
    .flatMap((definition) => evaluator.values(definition, ROOT))
    .flatMap((inner) => aliasedBy(evaluator, inner, depth + 1));
}
