import { memoized } from "../../model/collections.js";
import type { FlowCall, Routine } from "../../syntax/flow/flow.js";
import { argumentAt } from "../evaluate/arguments.js";
import type { Evaluator } from "../evaluate/evaluator.js";
import { gather } from "../evaluate/gather.js";
import { methodsAmong } from "../evaluate/libraries/http-methods.js";
import { variableOfModule } from "../evaluate/named-modules.js";
import {
  asText,
  type Callable,
  type CallContext,
  concatenate,
  EMPTY,
  entering,
  type FrameworkObject,
  isKnown,
  objectOf,
  preferKnown,
  type Text,
  text,
  unknown,
  type Value,
  type Values,
} from "../evaluate/values.js";
import { hasHole } from "../facts.js";
import type { Selector } from "../frameworks/selector.js";
import type { RuleMatch } from "./rulebook.js";

const alternativesIn = memoized((selector: Selector) => selector.split("|").map((each) => each.split("&")));

/** One call that a rule applies to, from which its selectors pick. */
export class MatchedCall {
  constructor(
    readonly evaluator: Evaluator,
    readonly match: RuleMatch,
    readonly call: FlowCall,
    readonly context: CallContext,
    readonly receiver: FrameworkObject | undefined,
  ) {}

  within(context: CallContext): MatchedCall {
    return new MatchedCall(this.evaluator, this.match, this.call, context, this.receiver);
  }

  /** The values that a selector picks. Unlike `items`, it does not flatten lists. */
  values(selector: Selector | undefined): Values {
    for (const parts of selector === undefined ? [] : alternativesIn(selector)) {
      const values = this.evaluator.thoroughly(() => gather(parts, (part) => this.follow(part)));
      if (values.length > 0) return values;
    }
    return [];
  }

  items(selector: Selector | undefined): Values {
    return this.evaluator.thoroughly(() => this.evaluator.items(this.values(selector)));
  }

  /** The picked values that may be strings, or the empty string if there are none. */
  texts(selector: Selector | undefined): Text[] {
    const strings = this.items(selector).filter(mayBeText);
    const needy = strings.filter((value) => value.is === "unknown" && value.needs);
    const texts = [...new Set([...needy, ...preferKnown(strings)])].map(asText);
    return texts.length > 0 ? texts : [EMPTY];
  }

  /** The picked strings that are known whole. A function or a class stands for its own name. */
  names(selector: Selector | undefined): string[] {
    const names = this.items(selector).flatMap((value) => {
      if (value.givenName) return value.givenName;
      if (value.is === "function") return value.symbol?.name ?? value.routine?.name ?? [];
      if (value.is === "class") return value.symbol.name;
      return value.is === "text" && value.text !== "" && !hasHole(value.text) ? value.text : [];
    });
    return [...new Set(names)];
  }

  /** Follows steps such as `module.@controllers` from some values. */
  along(values: Values, steps: string): Values {
    return steps.split(".").reduce((reached, step) => this.step(reached, step), values);
  }

  private follow(alternative: string): Values {
    if (alternative.startsWith("=")) return [text(alternative.slice(1))];
    const parts = alternative.split("+");
    if (parts.length > 1) {
      const values = parts.map((part) => this.follow(part));
      return values.every(({ length }) => length > 0) ? concatenate(values) : [];
    }
    const [start = "", ...steps] = alternative.split(".");
    return steps.reduce((values, step) => this.step(values, step), this.start(start));
  }

  private step(values: Values, step: string): Values {
    const { evaluator, match, call } = this;
    if (/^\d/.test(step))
      return values.flatMap((list) => (list.is === "list" ? evaluator.itemOf(list, Number(step)) : []));
    if (step === "joined")
      return values.flatMap((list) =>
        list.is === "list"
          ? concatenate(list.items.flatMap((item, at) => [at > 0 ? "/" : "", evaluator.of(item)]))
          : [],
      );
    if (step === "result")
      return values.flatMap((value) => (value.is === "function" ? resultsOf(evaluator, value) : value));
    if (step === "built")
      return values.flatMap((value) => (value.is === "function" ? resultsOf(evaluator, value, [EMPTY]) : value));
    return gather(evaluator.items(values), (value): Values => {
      if (step === "#base")
        return evaluator.members.objectsBehind(value).flatMap(({ base }) => (isKnown(base) && base.text ? base : []));
      if (step === "verb") return methodsAmong([value]).map(text);
      if (step === "string") return mayBeText(value) ? [value] : [];
      if (step.startsWith(":")) return variableOfModule(evaluator, value, step.slice(1), call.scope.flow.path);
      if (step === "text") return value.is === "text" ? [value] : [];
      // An unknown value stays as it is: in `wrap(handler).name`, its `madeBy` may still lead to what is wanted.
      if (value.is === "unknown") return step.startsWith("@") && !value.needs ? [] : [value];
      if (step === "each") return evaluator.itemOf(value, undefined);
      if (step === "*") return evaluator.members.namesIn(value).map(text);
      if (step.startsWith("@"))
        return evaluator.members.objectsBehind(value).flatMap((object) => settingOf(object, step.slice(1)));
      return evaluator.members.of(value, step.startsWith("$") ? (match.groups[step.slice(1)] ?? "") : step);
    });
  }

  private start(name: string): Values {
    const { evaluator, call, context, receiver } = this;
    const of = (...expressions: (FlowCall["callee"] | undefined)[]): Values =>
      gather(expressions, (each) => evaluator.values(each, context));
    const at = (index: number): Values => {
      const argument = argumentAt(evaluator, call, index, context);
      return argument ? evaluator.of(argument) : [];
    };
    const group = this.match.groups[name.slice(1)];
    if (name.startsWith("$")) return group === undefined ? [] : [text(group)];
    if (name.startsWith("@")) return receiver?.settings[name.slice(1)] ?? [];
    if (name.startsWith("then:")) {
      for (let later = call.next; later; later = later.next)
        if (later.callee.is === "member" && later.callee.name === name.slice(5)) return of(...later.positional);
      return [];
    }
    if (name.startsWith("after:")) {
      const all = of(...call.positional);
      const at = all.findIndex((value) => value.is === "text" && value.text === name.slice(6));
      return at < 0 ? [] : all.slice(at + 1);
    }
    switch (name) {
      case "later":
        return call.next?.callee.is === "member" && /^(post|put|patch|delete)$/.test(call.next.callee.name)
          ? [text(call.next.callee.name)]
          : [];
      case "unknown":
        return unknown();
      case "named":
        return of(call.named);
      case "last":
        return at(-1);
      case "rest":
        return of(...call.positional);
      case "this":
        return receiver ? [objectOf(receiver)] : [];
      case "receiver":
        return call.callee.is === "member" ? of(call.callee.of) : [];
      case "type":
        return of(call.typeArgument);
      case "decorated":
        // A function that returns the decorator is used in its place.
        return of(call.decorates ?? call.appliedTo ?? evaluator.frameOf(call.scope.routine, context)?.call?.decorates);
      case "enclosing":
        return of(call.scope.routine);
      default:
        return /^\d/.test(name)
          ? at(Number(name))
          : evaluator.members.of({ is: "table", table: call.named, context }, name);
    }
  }
}

/** With `given`, that is its first argument. */
const resultsOf = (evaluator: Evaluator, callable: Callable, given?: Values): Values =>
  evaluator
    .routinesOf(callable)
    .flatMap((routine) =>
      evaluator.valuesOfAll(routine.returns, given ? entering(callable.context, routine, { given }) : callable.context),
    );

/** Of a request that a function is given, its callers know the rest. */
const settingOf = ({ settings, needs, framework }: FrameworkObject, name: string): Values =>
  settings[name] ?? (needs && framework.role === "client" ? unknown("", needs) : []);

function mayBeText(value: Value): boolean {
  if (value.is === "external") return value.object ? "name" in value.object.settings : true;
  return value.is === "text" || value.is === "unknown";
}

export function encloses(routine: Routine, call: FlowCall): boolean {
  for (let at = call.scope.routine; at; at = at.scope.routine) if (at === routine) return true;
  return false;
}
