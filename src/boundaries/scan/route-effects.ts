// The routes and mounts that a call adds.

import { supportFor } from "../../languages/registry.js";
import { EMPTY, type FrameworkObject, needsOf, ROOT, type Value } from "../evaluate/values.js";
import { ROOT_PATH } from "../facts.js";
import type { MountRule, RouteRule } from "../frameworks/framework.js";
import type { Selector } from "../frameworks/selector.js";
import type { Handler } from "../places.js";
import { inherits, type ServedAction, servedByView, servedByViewSet } from "./django-views.js";
import { type Effects, foundAt } from "./effects.js";
import { handlerOf, handlersIn, memberHandlers, objectsAmong, unwrapped } from "./handlers.js";
import { actionNamedBy } from "./laravel-actions.js";
import { MatchedCall } from "./matched-call.js";
import { fileIdOf, sharedIdOf } from "./objects.js";
import { patternFor } from "./rulebook.js";

export function addRoutes(
  effects: Effects,
  matched: MatchedCall,
  rule: RouteRule,
  subject: FrameworkObject | undefined,
): void {
  const { evaluator, call } = matched;
  const { namesActions, keepsRootSlash } = matched.match.framework;
  const given = namesActions
    ? matched
        .values(rule.handler)
        .flatMap((value) => actionNamedBy(evaluator, value, subject?.settings.controller ?? [], call.scope.flow.path))
    : // In `[auth, handler]`, only the last is the handler.
      evaluator.items(
        matched
          .values(rule.handler)
          .map((value) => (value.is === "list" ? { ...value, items: value.items.slice(-1) } : value)),
      );
  effects.need(given.filter(({ is }) => is === "unknown").map(needsOf));
  const methods = effects.methodsOf(matched, rule.method);
  const served = unwrapped(evaluator, given).flatMap((value) => servedBy(matched, rule, value, methods));
  if (served.length === 0) return;
  const on = effects.pathOf(matched, subject);
  const [namespace = ""] = namespacesOf(matched, rule.namespace);
  const [ownName] = matched.names(rule.name);
  for (const head of classPrefixesOf(matched, rule)) {
    for (const written of matched.texts(rule.path)) {
      // A path may start with its method and a host: `GET example.com/orders`.
      const [, ownMethod, path = ""] = effects.textOf(written).match(/^(?:([A-Z]+) +[^/]*)?(.*)$/s) ?? [];
      for (const { method, tail, handler, nameFrom } of served) {
        const whole = [head, rule.nestsByDots ? path.replaceAll(".", "/{id}/") : path, tail].filter(Boolean).join("/");
        const servesSubtree = rule.servesSubtree && path.endsWith("/");
        const name = nameFrom ? nameFrom(ownName) : ownName;
        effects.facts.push({
          is: "route",
          ...foundAt(matched, subject),
          on,
          path: whole === "/" && !keepsRootSlash ? "" : whole,
          method: ownMethod ?? method,
          handler,
          servesSubtree,
          name: name && namespace + name,
        });
      }
    }
  }
}

const namespacesOf = (matched: MatchedCall, selector: Selector | undefined): string[] =>
  matched.names(selector).map((name) => name + matched.match.framework.namespaceSign);

function servedBy(matched: MatchedCall, rule: RouteRule, value: Value, methods: readonly string[]): ServedAction[] {
  const { evaluator } = matched;
  const each = (handlers: readonly Handler[], allowed: readonly string[], tail = "") =>
    handlers.flatMap((handler) => allowed.map((method) => ({ method, tail, handler })));
  if (value.is !== "class" && value.is !== "instance") return each(handlersIn(evaluator, [value]), methods);
  const own = handlerOf(value.symbol);
  if (rule.actions) {
    const named = (selector: Selector | undefined): string[] =>
      matched.texts(selector).flatMap(({ text }) => text || []);
    const [only, except] = [named(rule.only), named(rule.except)];
    const served = Object.entries(rule.actions).flatMap(([member, action]) => {
      if (except.includes(member) || (only.length > 0 && !only.includes(member))) return [];
      const [verbs = "", tail] = action.split(" ");
      const handlers = memberHandlers(evaluator, value, member);
      const isInherited = handlers.length === 0 && rule.inheritsActions && inherits(evaluator, value, member);
      return each(isInherited ? [own] : handlers, verbs.split(","), tail);
    });
    return rule.inheritsActions ? servedByViewSet(matched, value, served) : served;
  }
  if (matched.match.framework.hasViewClasses) return servedByView(matched, value);
  const { handlerMethod } = evaluator.language;
  return handlerMethod ? each(memberHandlers(evaluator, value, handlerMethod), methods) : [];
}

function classPrefixesOf(matched: MatchedCall, { within }: RouteRule): string[] {
  const { evaluator, call, match } = matched;
  const { decorates, scope } = call;
  if (!within || decorates?.is !== "routine") return [""];
  const shape = scope.flow.shapes.find(({ start, end }) => start <= decorates.start && decorates.end <= end);
  const marks = (shape?.decorators ?? []).filter(({ callee }) =>
    evaluator.values(callee, ROOT).some((value) => value.is === "external" && patternFor(within.call).test(value.path)),
  );
  const prefixes = marks.flatMap((mark) => {
    const own = new MatchedCall(evaluator, match, mark, ROOT, undefined);
    const versions = own.texts(within.version).map(({ text }) => (/^\d/.test(text) ? `v${text}/` : ""));
    return own.texts(within.prefix).flatMap(({ text }) => versions.map((version) => version + text));
  });
  return prefixes.length > 0 ? prefixes : [""];
}

export function addMounts(
  effects: Effects,
  matched: MatchedCall,
  rule: MountRule,
  subject: FrameworkObject | undefined,
): void {
  const given = matched.items(rule.child);
  const objects = objectsAmong(matched.evaluator, given).filter(
    ({ id }) => id !== subject?.id || rule.child === "this",
  );
  const children = rule.child ? objects : [{ id: sharedIdOf(matched.match.framework), via: undefined }];
  effects.need(objects.map((object) => object.needs));
  if (children.length === 0) return;
  const isPlain = rule.child === undefined || rule.child === "this";
  const on = isPlain ? ROOT_PATH : effects.pathOf(matched, subject);
  // In `app.use(cors(), router)`, the first argument is no prefix.
  const isMiddleware =
    rule.child === "rest" && matched.items(rule.prefix).every((value) => value.madeBy && value.is !== "text");
  const namespaces = rule.namespace ? namespacesOf(matched, rule.namespace) : undefined;
  for (const written of isMiddleware ? [EMPTY] : matched.texts(rule.prefix)) {
    const prefix = effects.textOf(written);
    const replaces = rule.replaces === true && matched.values(rule.prefix).length > 0;
    for (const { id, via } of children)
      effects.facts.push({
        is: "mount",
        ...foundAt(matched, subject),
        on,
        prefix,
        child: { id, via },
        replaces,
        namespaces,
      });
  }
}

export function addFileMounts(
  effects: Effects,
  matched: MatchedCall,
  enters: Selector,
  subject: FrameworkObject | undefined,
): void {
  for (const value of matched.items(enters)) {
    const tail = value.is === "text" ? value.text.replace(/^.*(⟧|\.\.)\/?/, "") : "";
    if (supportFor(tail)?.id !== matched.match.framework.family) continue;
    const on = effects.pathOf(matched, subject);
    effects.facts.push({
      is: "mount",
      ...foundAt(matched, subject),
      on,
      prefix: "",
      child: { id: fileIdOf(tail) },
      replaces: true,
    });
  }
}
