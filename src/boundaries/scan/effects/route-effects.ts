// The routes that a call adds.

import { asText, type FrameworkObject, needsOf, preferKnown, ROOT, type Value } from "../../evaluate/values.js";
import { holeFor } from "../../facts.js";
import type { RouteRule } from "../../frameworks/framework.js";
import type { Selector } from "../../frameworks/selector.js";
import type { Handler } from "../../places.js";
import { handlerOf, handlersIn, memberHandlers, unwrapped } from "../handlers.js";
import type { MatchedCall } from "../matched-call.js";
import { classIdOf } from "../objects.js";
import { inherits, type ServedAction, servedByView, servedByViewSet } from "./django-views.js";
import { type Effects, foundAt } from "./effects.js";
import { actionNamedBy } from "./laravel-actions.js";

export function addRoutes(
  effects: Effects,
  matched: MatchedCall,
  rule: RouteRule,
  subject: FrameworkObject | undefined,
): void {
  const { evaluator, call } = matched;
  const { namesActions, keepsRootSlash, isOrdered, ignoresCase, basePath } = matched.match.framework;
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
  if (served.length === 0) {
    // In a decorator of the project's, the callers that give the path also say what is decorated.
    const { routine } = call.scope;
    if (!call.decorates && (rule.handler === "decorated" || routine?.scope.routine))
      for (const path of matched.texts(rule.path)) effects.need(path.needs);
    return;
  }
  const on = effects.pathOf(matched, subject);
  const namespace = namespacesOf(matched, rule.namespace).join("");
  const [ownName] = matched.names(rule.name);
  for (const { id, head, version } of controllersOf(matched, rule)) {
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
          on: id ? { ...on, id, usualParent: on.id } : on,
          path: whole === "/" && !keepsRootSlash ? "" : whole,
          method: ownMethod ?? method,
          handler,
          servesSubtree,
          isOrdered,
          ignoresCase,
          basePath,
          version,
          name: name && namespace + name,
        });
      }
    }
  }
}

export const namespacesOf = (matched: MatchedCall, selector: Selector | undefined): string[] =>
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
      const nameFrom = (base = ""): string => `${base.split("/").at(-1)}.${member}`;
      return each(isInherited ? [own] : handlers, verbs.split(","), tail).map((action) =>
        rule.namesByAction ? { ...action, nameFrom } : action,
      );
    });
    return rule.inheritsActions ? servedByViewSet(matched, value, served) : served;
  }
  if (matched.match.framework.hasViewClasses) return servedByView(matched, value);
  const { handlerMethod } = evaluator.language;
  return handlerMethod ? each(memberHandlers(evaluator, value, handlerMethod), methods) : [];
}

interface Controller {
  readonly id?: string;
  readonly head: string;
  readonly version?: string | undefined;
}

/** The classes whose decorator gives a method its prefix: its own, or else those that inherit it. */
function controllersOf({ evaluator, call }: MatchedCall, { isInController }: RouteRule): Controller[] {
  const { decorates, scope } = call;
  if (!isInController || decorates?.is !== "routine") return [{ head: "" }];
  const { members, inputs } = evaluator;
  const shape = scope.flow.shapes.find(({ start, end }) => start <= decorates.start && decorates.end <= end);
  const own = shape && inputs.symbolOf(shape);
  const [ownVersions] = members
    .objectsBehind({ is: "function", routine: decorates, context: ROOT })
    .flatMap(({ settings }) => (settings.version ? [settings.version] : []));
  const found = (own ? [own, ...members.classes.descendantsOf(own)] : []).flatMap((symbol) => {
    const isOverridden = symbol !== own && inputs.membersOf(symbol, decorates.name).length > 0;
    const marks = isOverridden
      ? []
      : members.objectsBehind({ is: "class", symbol }).filter(({ kind }) => kind === "controller");
    return marks.flatMap(({ settings }) => {
      const versions = (ownVersions ?? settings.version)?.map((value) => (value.is === "text" ? value.text : "")) ?? [
        undefined,
      ];
      const heads = preferKnown(settings.prefix ?? []).flatMap((value) =>
        value.is === "table" ? [] : asText(value).text,
      );
      return (heads.length > 0 ? heads : [""]).flatMap((head) =>
        versions.map((version) => ({ id: classIdOf(symbol), head, version })),
      );
    });
  });
  // A decorator of the project's that cannot be followed may give any prefix.
  const hasOwnMark = shape?.decorators.some(({ callee }) =>
    evaluator.values(callee, ROOT).some(({ is }) => is === "function"),
  );
  return found.length > 0 ? found : [{ head: hasOwnMark ? holeFor("") : "" }];
}
