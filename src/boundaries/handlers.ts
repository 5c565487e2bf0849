// Which symbol a value stands for, when a framework is given it as a handler.
import { nearestTo } from "../languages/parsed/meaning.js";
import type { Evaluator } from "./evaluator.js";
import type { Handler } from "./facts.js";
import type { Routine } from "./flow/flow.js";
import type { Thing, Value, Values } from "./values.js";

const MAX_WRAPPERS = 5;

export const handlerOf = ({ id, path, line }: Handler): Handler => ({ id, path, line });

/** Looks through calls that wrap a function, a class or a router, such as middleware. A factory stands for what it makes. */
export function unwrapped(evaluator: Evaluator, values: Values, depth = 0): Values {
  return values.flatMap((value) => {
    if (!value.madeBy || depth > MAX_WRAPPERS) return value;
    const { call, context } = value.madeBy;
    for (const argument of call.positional.toReversed()) {
      const inner = unwrapped(evaluator, evaluator.values(argument, context), depth + 1).filter(
        (each) =>
          each.is === "function" ||
          each.is === "class" ||
          (each.is === "instance" && evaluator.project.membersOf(each.symbol, "ServeHTTP").length > 0) ||
          (each.is === "outside" && each.thing?.framework.role === "server"),
      );
      if (inner.length > 0) return inner;
    }
    if (value.is === "function" && (value.symbol || value.routine.name)) return value;
    const factories = evaluator.values(call.callee, context).filter(({ is }) => is === "function");
    return factories.length > 0 ? factories : value;
  });
}

export function thingsIn(evaluator: Evaluator, values: Values): Thing[] {
  return unwrapped(evaluator, values)
    .flatMap((value) => [value, ...evaluator.members.decoratedAs(value)])
    .flatMap((value) => (value.is === "outside" && value.thing) || []);
}

/** A function without a symbol is part of the one around it. */
export function handlersIn(evaluator: Evaluator, values: Values): Handler[] {
  const ownerOf = (routine: Routine): Handler => {
    const { path } = routine.scope.flow;
    const symbol = evaluator.project.symbolOf(routine) ?? evaluator.project.ownerAt(path, routine.line, routine);
    return symbol ? handlerOf(symbol) : { id: path, path, line: 1 };
  };
  return unwrapped(evaluator, values).flatMap((value) =>
    value.is !== "function" ? [] : value.symbol ? handlerOf(value.symbol) : ownerOf(value.routine),
  );
}

export function memberHandlers(evaluator: Evaluator, value: Value, name: string): Handler[] {
  return handlersIn(evaluator, evaluator.members.of(value, name));
}

/** PHP names a method as `[Orders::class, 'show']` or `'Orders@show'`, or by itself where the class is understood. */
export function asPhpCallable(evaluator: Evaluator, value: Value, understood: Values, path: string): Values {
  const methodOf = (classes: Values, name: Value | undefined): Values =>
    name?.is === "text" ? classes.flatMap((each) => evaluator.members.of(each, name.text)) : classes;
  if (value.is === "list") {
    const [classes = [], names = []] = value.items.map((item) => evaluator.of(item));
    return methodOf(classes, names[0]);
  }
  if (value.is === "table")
    return evaluator.members
      .of(value, "uses")
      .flatMap((used) => (used.is === "table" ? [] : asPhpCallable(evaluator, used, understood, path)));
  if (value.is !== "text") return [value];
  const [owner = "", method] = value.text.split(/@|::/);
  if (method === undefined && understood.length > 0) return methodOf(understood, value);
  const tail = `/${owner.replaceAll("\\", "/")}.php`.toLowerCase();
  const named = evaluator.project
    .named(owner.slice(owner.lastIndexOf("\\") + 1))
    .filter(({ kind }) => kind === "class");
  const exact = named.filter((symbol) => `/${symbol.path}`.toLowerCase().endsWith(tail));
  const classes = nearestTo(path, exact.length > 0 ? exact : named).flatMap((symbol) => evaluator.ofSymbol(symbol));
  return classes.length === 1 ? methodOf(classes, method === undefined ? undefined : { ...value, text: method }) : [];
}
