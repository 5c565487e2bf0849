// Routers that hold procedures by name, and the clients that are typed by them.
import type { Evaluator } from "../evaluate/evaluator.js";
import { type FrameworkObject, needsOf, ROOT, type Value, type Values } from "../evaluate/values.js";
import type { ClientRule } from "../frameworks/procedure-rules.js";
import type { Selector } from "../frameworks/selector.js";
import type { Effects } from "../scan/effects/effects.js";
import type { MatchedCall } from "../scan/matched-call.js";
import { resolversOf, resultsOf, sourceOf } from "./findings.js";

const MAX_DEPTH = 12;

const holderOf = ({ id, via }: FrameworkObject): string => (via ? `${id}\0${via}` : id);
/** A router's own table of procedures, `router._def.record`, stands for the router. No other member does. */
const objectIn = (value: Value): FrameworkObject | undefined =>
  value.is === "external" && /^$|^_def\.\w+$/.test(value.path) ? value.object : undefined;

export function addEntries(effects: Effects, matched: MatchedCall, entries: Selector, router: FrameworkObject): void {
  const { evaluator } = matched;
  const common = { ...sourceOf(matched, router), holder: holderOf(router) };
  const taken = new Set<string>();
  const add = (value: Value, keys: readonly string[], depth: number): void => {
    const name = keys.join(".");
    const object = objectIn(value);
    effects.need([needsOf(value)]);
    if (depth > MAX_DEPTH) return;
    if (object?.settings.handler) {
      for (const handler of resolversOf(evaluator, object.settings.handler, keys.at(-1)))
        effects.facts.push({ is: "offers", ...common, name, handler });
    } else if (object?.settings.loader) {
      for (const loaded of loadedBy(evaluator, object.settings.loader)) add(loaded, keys, depth + 1);
    } else if (object) {
      effects.facts.push({ is: "includes", ...common, name, child: holderOf(object) });
    } else if (value.is === "table" || value.is === "module") {
      const { table, context } =
        value.is === "table" ? value : { table: evaluator.inputs.flow(value.path).exports, context: ROOT };
      // A later entry takes the place of an earlier one. One without a key is spread.
      for (const [key, held] of table.entries.toReversed()) {
        const path = key === undefined ? keys : [...keys, key];
        if (key !== undefined && taken.has(path.join("."))) continue;
        taken.add(path.join("."));
        for (const inner of evaluator.values(held, context)) add(inner, path, depth + 1);
      }
    }
  };
  for (const value of matched.items(entries)) add(value, [], 0);
}

/** What `() => import("./user").then((m) => m.router)` gives. A module stands for its only export. */
function loadedBy(evaluator: Evaluator, loaders: Values): Values {
  const { members } = evaluator;
  return resultsOf(evaluator, loaders).flatMap((value) =>
    value.is === "module" ? members.namesIn(value).flatMap((name) => members.of(value, name)) : value,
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
