// What a call sends to, or sets up to receive from, a broker or a service.

import { writesSeenBy } from "../../syntax/flow/flow.js";
import { type FrameworkObject, needsOf, type Value, type Values } from "../evaluate/values.js";
import type { Rule } from "../frameworks/framework.js";
import type { Protocol, ReceiveRule } from "../frameworks/message-rules.js";
import type { Selector } from "../frameworks/selector.js";
import type { MessageFact } from "../message-facts.js";
import type { Handler } from "../places.js";
import { type Effects, foundAt } from "./effects.js";
import { handlersIn } from "./handlers.js";
import { encloses, type MatchedCall } from "./matched-call.js";

const protocolOf = ({ match }: MatchedCall): Protocol => match.framework.role as Protocol;

export function addMessages(
  effects: Effects,
  matched: MatchedCall,
  { sends, receives, handles, binds }: Rule,
  subject: FrameworkObject | undefined,
): void {
  const add = (is: MessageFact["is"], more: Pick<MessageFact, "topic"> & Partial<MessageFact>): void => {
    effects.facts.push({
      ...more,
      is,
      ...foundAt(matched, subject),
      protocol: protocolOf(matched).name,
      object: subject?.id,
      origin: effects.origin(),
    });
  };
  const names = (selector: Selector | undefined): string[] => namesOf(effects, matched, selector);
  if (sends) {
    const handlers = handlersIn(matched.evaluator, matched.items(sends.handler));
    const [scope] = names(sends.scope);
    for (const topic of names(sends.topic))
      for (const key of names(sends.key))
        for (const handler of handlers.length > 0 ? handlers : [undefined])
          add("sends", { topic, key, scope, handler });
  }
  for (const handler of handles ? receiversOf(effects, matched, handles) : []) add("handles", { topic: "", handler });
  for (const queue of binds ? names(binds.queue) : [])
    for (const topic of names(binds?.exchange))
      for (const key of names(binds?.key)) add("binds", { topic, key, queue });
  for (const received of receives ? receivedBy(effects, matched, receives) : []) add("receives", received);
}

function receivedBy(
  effects: Effects,
  matched: MatchedCall,
  rule: ReceiveRule,
): (Pick<MessageFact, "topic"> & Partial<MessageFact>)[] {
  const { evaluator } = matched;
  const topics = namesOf(effects, matched, rule.topic);
  const [scope] = namesOf(effects, matched, rule.scope);
  if (!rule.members) {
    const handlers = receiversOf(effects, matched, rule.handler);
    const common = { scope, isPattern: rule.isPattern, key: rule.key && namesOf(effects, matched, rule.key)[0] };
    const listed = rule.table ? receivedBy(effects, matched, { members: rule.table }) : [];
    const given = topics.flatMap((topic) =>
      (handlers.length > 0 ? handlers : [undefined]).map((handler) => ({ topic, handler })),
    );
    return [...given, ...listed].map((each) => ({ ...each, ...common }));
  }
  const holders = matched.items(rule.members);
  effects.need(holders.filter(({ is }) => is === "unknown").map(needsOf));
  const members = holders.flatMap((holder) => {
    const own = holder.is === "function" ? [[nameOf(holder), [holder]] as const] : [];
    const held = evaluator.members.namesIn(holder).map((name) => [name, evaluator.members.of(holder, name)] as const);
    return [...own, ...held].flatMap(([name, values]) =>
      handlersIn(evaluator, values).map((handler) => ({ name, handler })),
    );
  });
  return members.flatMap(({ name, handler }) =>
    rule.topic ? topics.map((topic) => ({ topic, key: name, scope, handler })) : { topic: name, handler },
  );
}

function receiversOf(effects: Effects, matched: MatchedCall, selector: Selector | undefined): Handler[] {
  const values = matched.items(selector);
  effects.need(values.filter(({ is }) => is === "unknown").map(needsOf));
  const given = values.filter(({ is }) => is === "function");
  const relayed = (given.length > 0 ? given : matched.values("enclosing")).flatMap((value) =>
    relayedBy(matched, value),
  );
  effects.need(relayed.map(needsOf));
  const handlers = handlersIn(matched.evaluator, relayed);
  return handlers.length > 0 ? handlers : handlersIn(matched.evaluator, values);
}

/** The names of topics, tasks or services. A function or a generated stub stands for its own name. */
function namesOf(effects: Effects, matched: MatchedCall, selector: Selector | undefined): string[] {
  const { namesFunctions, topicOfImport } = protocolOf(matched);
  const names = matched.items(selector).flatMap((value) => {
    if (value.is === "function") return namesFunctions ? nameOf(value) : [];
    return value.is === "external" && topicOfImport ? topicOfImport(value.path) : [];
  });
  return names.length > 0 ? names : matched.texts(selector).map((each) => effects.textOf(each));
}

/**
 * In `function listen(handle) { subscribe("x", (m) => handle(m)) }`, the real handler is what is passed as `handle`.
 */
function relayedBy({ evaluator, call: subscription }: MatchedCall, value: Value): Values {
  if (value.is !== "function" || !value.routine) return [];
  const { routine, context } = value;
  return routine.scope.flow.calls.flatMap((call) => {
    if (call.callee.is !== "name" || !encloses(routine, call)) return [];
    const isGiven = writesSeenBy(call.callee).some(({ value: written }) => {
      const held = written.is === "typed" ? written.value : written;
      return held.is === "parameter" && encloses(held.routine, subscription);
    });
    return isGiven ? evaluator.values(call.callee, context) : [];
  });
}

const nameOf = (value: Extract<Value, { is: "function" }>): string => value.symbol?.name ?? value.routine?.name ?? "";
