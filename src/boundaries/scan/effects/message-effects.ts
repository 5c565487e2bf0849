// What a call sends to, or sets up to receive from, a broker, a service or an emitter.

import { writesSeenBy } from "../../../syntax/flow/flow.js";
import { variableOfModule } from "../../evaluate/named-modules.js";
import { type FrameworkObject, needsOf, ROOT, type Value, type Values } from "../../evaluate/values.js";
import { hasHole, holeFor } from "../../facts.js";
import type { Rule } from "../../frameworks/framework.js";
import type { Addressing, ReceiveRule, SendRule } from "../../frameworks/message-rules.js";
import type { Selector } from "../../frameworks/selector.js";
import type { MessageFact } from "../../message-facts.js";
import type { Handler } from "../../places.js";
import { handlersIn } from "../handlers.js";
import { encloses, type MatchedCall } from "../matched-call.js";
import { type Effects, foundAt } from "./effects.js";
import { jobClassesIn, methodCalledBy, methodsIn } from "./job-classes.js";
import { addressesOf, orNone, protocolOf, signalIn } from "./message-addresses.js";

type Finding = Pick<MessageFact, "topic"> & Partial<MessageFact>;

export function addMessages(
  effects: Effects,
  matched: MatchedCall,
  { sends, receives, handles, binds }: Rule,
  subject: FrameworkObject | undefined,
): void {
  // Only a broker that routes makes up names. Elsewhere a nameless queue comes from a type, `ReturnType<typeof make>`.
  const [name] = subject?.settings.name ?? [];
  if (name?.is === "text" && name.text.startsWith("unnamed ") && !protocolOf(matched).route) return;
  const add = (is: MessageFact["is"], findings: readonly Finding[], rule?: Addressing): void => {
    const common = { is, ...foundAt(matched, subject), protocol: protocolOf(matched).name, object: subject?.id };
    const origin = effects.origin();
    for (const address of rule ? addressesOf(effects, matched, rule, subject) : [{}])
      for (const finding of findings) effects.facts.push({ ...finding, ...address, ...common, origin });
  };
  const names = (selector: Selector | undefined): string[] => namesOf(effects, matched, selector);
  // In `notify(socket, "paid")`, the message comes from whoever gave the topic, so that is followed anew.
  if (sends) add("sends", sentBy(effects, matched.context.self ? matched : matched.within(ROOT), sends), sends);
  if (receives) add("receives", receivedBy(effects, matched, receives), receives);
  if (handles) {
    const key = jobNameIn(matched, handles.key);
    add(
      "handles",
      receiversOf(effects, matched, handles.handler).map((handler) => ({ topic: "", key, handler })),
    );
  }
  for (const queue of binds ? names(binds.queue) : [])
    for (const topic of names(binds?.exchange))
      add(
        "binds",
        names(binds?.key).map((key) => ({ topic, key, queue })),
      );
}

function sentBy(effects: Effects, matched: MatchedCall, rule: SendRule): Finding[] {
  const { evaluator } = matched;
  const [scope] = namesOf(effects, matched, rule.scope);
  if (rule.task) {
    const given = matched.items(rule.task);
    effects.need(given.map(needsOf));
    const handlers = handlersIn(
      evaluator,
      given.flatMap((value) => loaded(matched, value)),
    );
    return handlers.map((handler) => ({ topic: handler.id.replace(/.*[#.]/, ""), handler }));
  }
  const handlers = orNone(handlersIn(evaluator, matched.items(rule.handler)));
  const keys = rule.job
    ? jobsOf(effects, matched, rule.job)
    : namesOf(effects, matched, rule.key).map((key) => ({ key }));
  const forwarded = rule.forwards && {
    names: matched.texts("0").map(({ text }) => text),
    callbacks: handlersIn(evaluator, matched.items("last")),
  };
  return namesOf(effects, matched, rule.topic).flatMap((topic) =>
    keys.flatMap((key) => handlers.map((handler) => ({ topic, ...key, scope, handler, forwarded }))),
  );
}

/** The function that a path such as `"shop.mail.send"` names. Any other value stays as it is. */
function loaded({ evaluator }: MatchedCall, value: Value): Values {
  if (value.is !== "text") return [value];
  const [, module, name] = value.text.match(/^([\w.]+)[.:](\w+)$/) ?? [];
  return module && name ? variableOfModule(evaluator, { ...value, text: module }, name, "") : [];
}

/** The names of the jobs that a call adds to a queue. */
function jobsOf(effects: Effects, matched: MatchedCall, selector: Selector): Partial<MessageFact>[] {
  const classes = jobClassesIn(effects, matched);
  if (classes.length > 0) return classes.map((each) => ({ key: each?.name ?? holeFor(""), methods: each?.methods }));
  // A lone argument is the job's data, and has no name before it.
  const mayBeName = matched.call.positional.length > 1;
  const texts = matched
    .texts(selector)
    .filter(({ text, needs }) => !hasHole(text) || (mayBeName && needs.some(Boolean)));
  return orNone(texts).map((each) => ({ key: each ? effects.textOf(each) : "" }));
}

/** A number in the place of a job's name says how many jobs run at once. */
const jobNameIn = (matched: MatchedCall, selector: Selector | undefined): string | undefined =>
  matched.texts(selector).find(({ text }) => !hasHole(text) && !/^\d*$/.test(text))?.text;

function receivedBy(effects: Effects, matched: MatchedCall, rule: ReceiveRule): Finding[] {
  const { evaluator } = matched;
  const topics = namesOf(effects, matched, rule.topic);
  const [scope] = namesOf(effects, matched, rule.scope);
  if (rule.pairs)
    return matched
      .values(rule.pairs)
      .flatMap((list) => evaluator.itemOf(list, undefined))
      .flatMap((pair) => {
        const handlers = evaluator.itemOf(pair, 1).flatMap((given) => methodsIn(evaluator, given, rule.method));
        return evaluator
          .itemOf(pair, 0)
          .flatMap((signal) => signalIn(effects, matched, signal))
          .flatMap((address) => handlers.map((handler) => ({ topic: "", ...address, handler })));
      });
  if (!rule.members) {
    const methods = rule.method
      ? matched.values(rule.handler).flatMap((given) => methodsIn(evaluator, given, rule.method))
      : [];
    const handlers = orNone(methods.length > 0 ? methods : receiversOf(effects, matched, rule.handler));
    const key = rule.job ? jobNameIn(matched, rule.job) : rule.key && namesOf(effects, matched, rule.key)[0];
    const calls = rule.job && methodCalledBy(evaluator, matched.items(rule.handler));
    const listed = rule.table ? receivedBy(effects, matched, { members: rule.table }) : [];
    const given = topics.flatMap((topic) => handlers.map((handler) => ({ topic, handler })));
    return [...given, ...listed].map((each) => ({ ...each, scope, isPattern: rule.isPattern, key, calls }));
  }
  const holders = matched.items(rule.members);
  effects.need(holders.filter(({ is }) => is === "unknown").map(needsOf));
  const { prefix = "" } = rule;
  return holders
    .flatMap((holder) => functionsIn(matched, holder, rule.depth ?? 1))
    .flatMap(({ name, handler }): Finding[] => {
      if (!name.startsWith(prefix)) return [];
      return rule.topic
        ? topics.map((topic) => ({ topic, key: name, scope, handler }))
        : [{ topic: name.slice(prefix.length), scope, handler }];
    });
}

/** A function, or those that an object, a class or a module holds. Deeper ones have dotted names. */
function functionsIn(matched: MatchedCall, holder: Value, depth: number): { name: string; handler: Handler }[] {
  const { evaluator } = matched;
  const named = (name: string, values: Values) => handlersIn(evaluator, values).map((handler) => ({ name, handler }));
  if (holder.is === "function") return named(nameOf(holder), [holder]);
  return evaluator.members.namesIn(holder).flatMap((name) => {
    const values = evaluator.members.of(holder, name);
    const inner = depth > 1 ? values.filter(({ is }) => is !== "function") : [];
    const deeper = inner.flatMap((value) => functionsIn(matched, value, depth - 1));
    return [...named(name, values), ...deeper.map((each) => ({ ...each, name: `${name}.${each.name}` }))];
  });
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
    if (value.is === "instance" && namesFunctions) effects.need([value.needs]);
    if (value.is === "class" || value.is === "instance")
      return namesFunctions && !topicOfImport ? value.symbol.name : [];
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
