// Finds the calls of a function, also where the graph has no edge for them.

import type { SymbolRow } from "../../store/source-reader.js";
import { meaningOf } from "../../syntax/flow/conditions.js";
import {
  type FlowCall,
  type FlowExpression,
  type Member,
  type Routine,
  type Self,
  UNKNOWN,
} from "../../syntax/flow/flow.js";
import { takesArgumentsOf } from "../../syntax/flow/overloads.js";
import type { Evaluator } from "../evaluate/evaluator.js";
import { type Callable, type CallContext, isKnown, ROOT, type Value, type Values } from "../evaluate/values.js";

/** The symbols that may hand a function on, as a hook or a factory does. */
const MAX_HOLDERS = 40;
const MAX_NESTING = 3;

export class Callers {
  private readonly known = [new Map<Routine, FlowCall[]>(), new Map<Routine, FlowCall[]>()] as const;

  constructor(private readonly evaluator: Evaluator) {}

  /** The callers in the graph, and other calls whose callee evaluates to the function. */
  of(routine: Routine, inTestsToo: boolean): FlowCall[] {
    const { evaluator } = this;
    const { inputs } = evaluator;
    const known = this.known[inTestsToo ? 1 : 0];
    const before = known.get(routine);
    if (before) return before;
    const sure = new Set([...inputs.callersOf(routine, inTestsToo), ...this.callsOfWrapper(routine, inTestsToo)]);
    const isMeant = (call: FlowCall): boolean =>
      this.calleesAt(call, routine).length > 0 || this.isGivenToComponents(routine, call);
    const others = evaluator.afresh(() =>
      [...inputs.possibleCallersOf(routine), ...this.callsWhereHanded(routine, inTestsToo)].filter(
        (call) => !sure.has(call) && takesArgumentsOf(routine, call) && isMeant(call),
      ),
    );
    const all = [...new Set([...sure, ...others])];
    known.set(routine, all);
    return all;
  }

  /** `<List load={store.fetchPage}>` and `useTable(store.fetchPage)` count as calls with unknown arguments. */
  bindingsOf(method: Routine): FlowCall[] {
    const { inputs } = this.evaluator;
    const symbol = inputs.symbolOf(method);
    const sites = (symbol ? inputs.sitesUsing(symbol.id) : []).filter(
      ({ path, isCall }) => !isCall && inputs.source(path)?.role !== "test",
    );
    return sites.flatMap(({ path, line }) =>
      inputs.flow(path).calls.flatMap((call) =>
        [...call.positional, call.named]
          .flatMap((argument) => (argument.is === "table" ? argument.entries.map(([, value]) => value) : argument))
          .filter((given) => given.is === "member" && given.name === method.name && given.line === line)
          .map(
            (callee): FlowCall => ({
              ...call,
              callee,
              line,
              positional: [{ is: "spread", of: UNKNOWN }],
              named: { is: "table", entries: [] },
            }),
          ),
      ),
    );
  }

  /** For a constructor: the calls that can have made the object which `chain` works on, and not one of a sibling class. */
  constructing(routine: Routine, chain: readonly FlowCall[], calls: FlowCall[]): FlowCall[] {
    const { evaluator } = this;
    const { classes } = evaluator.members;
    const shape = routine.scope.flow.shapes.find(({ initializer }) => initializer === routine);
    const base = shape && evaluator.inputs.symbolOf(shape);
    if (!base) return calls;
    const classesOf = (expression: FlowExpression): SymbolRow[] =>
      evaluator
        .thoroughly(() => evaluator.values(expression, ROOT))
        .flatMap((value) => (value.is === "instance" || value.is === "class" ? value.symbol : []));
    const receivers = chain
      .flatMap(({ callee }) => (callee.is === "member" ? classesOf(callee.of) : []))
      .filter((each) => each.id !== base.id && classes.isKindOf(each, base));
    const areRelated = (made: SymbolRow): boolean =>
      receivers.some((each) => classes.isKindOf(made, each) || classes.isKindOf(each, made));
    return receivers.length === 0
      ? calls
      : calls.filter((call) => classesOf(selfOf(call)?.type ?? call.callee).some(areRelated));
  }

  /** The function as a call sees it. Its context says what the functions around it were given. */
  calleesAt({ callee }: FlowCall, routine: Routine): Callable[] {
    const { evaluator } = this;
    return evaluator.thoroughly(() =>
      evaluator.values(callee, ROOT).flatMap((value) => (this.isIt(value, routine) ? value : [])),
    );
  }

  /** Whether a call of a closure shows which call of the factory around it made it. */
  showsFactory(call: FlowCall, closure: Routine, factory: Routine): boolean {
    return this.calleesAt(call, closure).some(({ context }) => context.frames.has(factory));
  }

  /** Whether `this.method()` reaches an override, for the receiver being tried, and not the method that makes `inner`. */
  isOverriddenAt(call: FlowCall, inner: FlowCall | undefined): boolean {
    const { evaluator } = this;
    if (!inner || call.callee.is !== "member" || call.callee.of.is !== "self") return false;
    const { name } = call.callee;
    let method = inner.scope.routine;
    while (method && method.name !== name) method = method.scope.routine;
    if (!method) return false;
    return evaluator.thoroughly(() => {
      const reached = evaluator
        .values(call.callee, ROOT)
        .map((value) => (value.is === "function" ? evaluator.routinesOf(value) : []));
      return reached.length > 0 && reached.every((routines) => routines.length > 0 && !routines.includes(method));
    });
  }

  /** Whether a method is called on something other than `this`, itself or by way of the methods that call it. */
  isCalledFromOutside(routine: Routine, seen = new Set<Routine>()): boolean {
    if (seen.has(routine)) return false;
    seen.add(routine);
    return this.of(routine, false).some((call) => {
      const self = selfOf(call);
      return !self || this.isCalledFromOutside(self.routine, seen);
    });
  }

  /** After `Vue.prototype.load = load`, `this.load()` calls it in any component that has no `load` of its own. */
  private isGivenToComponents(routine: Routine, call: FlowCall): boolean {
    const { evaluator } = this;
    const { inputs, language } = evaluator;
    const symbol = language.componentMembers && selfOf(call) && inputs.symbolOf(routine);
    if (!symbol || evaluator.values(call.callee, ROOT).some(isKnown)) return false;
    const isShared = ({ of }: Member): boolean =>
      of.is === "member" &&
      language.componentMembers?.test(of.name) === true &&
      evaluator.values(of.of, ROOT).every(({ is }) => is === "external" || is === "unknown");
    return inputs
      .sitesUsing(symbol.id)
      .flatMap(({ path, isCall }) => (isCall ? [] : inputs.flow(path).assignments))
      .filter(({ target }) => target.name === symbol.name && isShared(target))
      .some(({ value }) => evaluator.values(value, ROOT).some((each) => this.isIt(each, routine)));
  }

  /** With `const get = withRetry((path) => …)`, the calls of `get` are those of the function inside. */
  private callsOfWrapper(routine: Routine, inTestsToo: boolean): FlowCall[] {
    const { inputs } = this.evaluator;
    const [holder] = routine.name ? [] : inputs.symbolsAt(routine.scope.flow.path, routine.line);
    const wraps = (held: FlowExpression): boolean => {
      const call = meaningOf(held);
      return call.is === "call" && call.positional.includes(routine);
    };
    if (!holder || !inputs.definitionsOf(holder).some(wraps)) return [];
    return inputs
      .callsWhereCalled(holder, inTestsToo)
      .filter(({ callee }) => "name" in callee && callee.name === holder.name);
  }

  private isIt(value: Value, routine: Routine): value is Callable {
    if (value.is !== "function") return false;
    const { symbol } = value;
    return symbol
      ? symbol.path === routine.scope.flow.path && this.evaluator.routinesOf(value).includes(routine)
      : value.routine === routine;
  }

  /** A function with no symbol of its own is called in its file, or where the symbols that hold or return it are used. */
  private callsWhereHanded(routine: Routine, inTestsToo: boolean): FlowCall[] {
    const { inputs } = this.evaluator;
    const own = inputs.symbolOf(routine);
    if (own && !routine.scope.routine) return [];
    const { path } = routine.scope.flow;
    const paths = new Set([path]);
    const holders = new Map<string, SymbolRow>();
    const consider = (file: string, line: number): void => {
      for (const symbol of inputs.symbolsAt(file, line))
        if (symbol !== own && holders.size < MAX_HOLDERS && this.holds(this.evaluator.ofSymbol(symbol), routine, 0))
          holders.set(symbol.id, symbol);
    };
    consider(path, routine.line);
    for (const { id } of holders.values()) {
      for (const site of inputs.sitesUsing(id)) {
        if (!inTestsToo && inputs.source(site.path)?.role === "test") continue;
        paths.add(site.path);
        consider(site.path, site.line);
      }
    }
    const names = new Set([routine.name, ...[...holders.values()].map(({ name }) => name)]);
    const mayBeIt = ({ callee }: FlowCall): boolean => {
      const meant = meaningOf(callee);
      // In `(retries ? withRetry(send) : send)(url)`, the callee has no name.
      if (callee.is === "either" || callee.is === "call") return true;
      const isMade = routine.name === undefined ? meant.is === "call" : meant.is === "member" && names.has(meant.name);
      return (
        (isMade && holders.size > 0) || ((callee.is === "name" || callee.is === "member") && names.has(callee.name))
      );
    };
    return [...paths].flatMap((file) => inputs.flow(file).calls.filter(mayBeIt));
  }

  private holds(values: Values, routine: Routine, depth: number): boolean {
    const { evaluator } = this;
    const within = (expression: FlowCall["callee"], context: CallContext): boolean =>
      depth < MAX_NESTING && this.holds(evaluator.values(expression, context), routine, depth + 1);
    return values.some((value) => {
      if (value.is === "table") return value.table.entries.some(([, held]) => within(held, value.context));
      if (value.is !== "function") return false;
      if (this.isIt(value, routine)) return true;
      return (
        depth === 0 && evaluator.routinesOf(value).some(({ returns }) => returns.some((each) => within(each, ROOT)))
      );
    });
  }
}

/** The receiver of `this.method()` or `super.method()`. */
export function selfOf({ callee }: FlowCall): Self | undefined {
  const receiver = callee.is === "member" ? callee.of : (callee.is === "name" && callee.receiver) || callee;
  return receiver.is === "self" ? receiver : receiver.is === "super" ? receiver.self : undefined;
}
