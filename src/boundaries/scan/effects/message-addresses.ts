// What narrows a topic down: the emitter or the signal that carries it, and whom it is about.
import { NOTHING } from "../../../syntax/flow/flow.js";
import { type FrameworkObject, needsOf, ROOT, type Value } from "../../evaluate/values.js";
import { holeFor } from "../../facts.js";
import type { Addressing, Protocol } from "../../frameworks/message-rules.js";
import type { Selector } from "../../frameworks/selector.js";
import type { MessageFact } from "../../message-facts.js";
import type { MatchedCall } from "../matched-call.js";
import { carrierOfObject, carriersCalledOn, holderOf } from "./carriers.js";
import type { Effects } from "./effects.js";
import { parameterTypesOf } from "./job-classes.js";

export const protocolOf = ({ match }: MatchedCall): Protocol => match.framework.role as Protocol;
export const orNone = <Item>(items: readonly Item[]): readonly (Item | undefined)[] =>
  items.length > 0 ? items : [undefined];

export function addressesOf(
  effects: Effects,
  matched: MatchedCall,
  rule: Addressing,
  subject: FrameworkObject | undefined,
): Partial<MessageFact>[] {
  const { isGuess } = rule;
  const carried = rule.signal
    ? matched.items(rule.signal).flatMap((value) => signalIn(effects, matched, value))
    : rule.isOwn && subject
      ? carriersCalledOn(effects, matched, subject).map((carrier) => ({ carrier }))
      : [{}];
  const groups = orNone(rule.group ? groupsOf(matched, rule.group) : []);
  return carried.flatMap((each) => groups.map((group) => ({ ...each, group, isGuess })));
}

/** A signal of the project is named for its variable. One of a dependency, or one with a name, goes by that. */
export function signalIn(effects: Effects, matched: MatchedCall, value: Value): Partial<MessageFact>[] {
  effects.need([needsOf(value)]);
  const { topicOfImport } = protocolOf(matched);
  if (value.is === "text") return [{ topic: topicOfImport?.(value.text) ?? value.text }];
  if (value.is === "function")
    return parameterTypesOf(matched.evaluator, value).flatMap((type) => signalIn(effects, matched, type));
  if (value.is === "class" || value.is === "instance")
    return [{ topic: value.symbol.name, carrier: { kinds: [value.symbol.id], origins: [], isAssumed: false } }];
  if (value.is !== "external") return [];
  const { object, path } = value;
  if (!object) return topicOfImport ? [{ topic: topicOfImport(path) }] : [];
  const [named] = object.settings.name ?? [];
  if (named?.is === "text") return [{ topic: named.text }];
  const topic = object.madeAt && holderOf(object.madeAt)?.name;
  return topic ? [{ topic, carrier: carrierOfObject(object) }] : [];
}

/** A class stands for its name. Where the call says nothing, the decorator of the class around it may. */
function groupsOf(matched: MatchedCall, selector: Selector): string[] {
  const { evaluator, call } = matched;
  const written = selector
    .split("|")
    .map((name) => call.positional[Number(name)] ?? call.named.entries.find(([key]) => key === name)?.[1]);
  // `sender=None` names nobody, while an unknown sender may be anybody.
  const given = written.includes(NOTHING) ? [] : matched.items(selector);
  const marks =
    given.length > 0 || !selector.startsWith("@")
      ? []
      : call.scope.flow.shapes
          .filter(({ start, end }) => start < call.at && call.at <= end)
          .flatMap(({ decorators }) => decorators.flatMap((decorator) => evaluator.values(decorator, ROOT)));
  const marked = marks.flatMap((mark) => (mark.is === "external" && mark.object?.settings[selector.slice(1)]) || []);
  return [...new Set([...given, ...marked].filter(({ is }) => is !== "table").map(groupNameOf))];
}

function groupNameOf(value: Value): string {
  if (value.is === "class") return value.symbol.name;
  if (value.is === "text") return value.text;
  // A dependency's class has a capital. `settings.AUTH_USER_MODEL` may name any.
  return (value.is === "external" && value.path.match(/\.([A-Z][a-z]\w*)$/)?.[1]) || holeFor("");
}
