import type { SymbolRow } from "../../store/source-reader.js";
import type { ClassShape, Flow, FlowCall, FlowExpression, Routine, TableLiteral } from "../../syntax/flow/flow.js";
import type { Evaluation } from "./evaluation.js";
import {
  type CallContext,
  entering,
  type Instance,
  isKnown,
  needsOf,
  preferKnown,
  ROOT,
  unknown,
  type Value,
  type Values,
} from "./values.js";

export const MAX_ANCESTORS = 6;
const MAX_SPREADS = 30;

/** Looks members up on values: tables, modules, and instances with all that their classes inherit. */
export class Members {
  private readonly fieldsInProgress = new Set<readonly FlowExpression[]>();
  private readonly tablesInProgress: TableLiteral[] = [];
  private readonly exportsInProgress = new Set<string>();
  private readonly plainContexts = new Map<string, Map<Routine | undefined, CallContext>>();

  constructor(private readonly evaluator: Evaluation) {}

  of(value: Value, name: string): Values {
    switch (value.is) {
      case "external": {
        if (name === "default") return [value];
        const isVariable = this.evaluator.language.environment?.test(value.path);
        const variable = isVariable ? `$${name}` : value.variable && `${value.variable}.${name}`;
        return [{ ...value, path: value.path ? `${value.path}.${name}` : name, variable }];
      }
      case "table":
        return this.inTable(value.table, value.context, name);
      case "module":
        return this.exported(value.path, name);
      case "class":
        return this.of({ is: "instance", symbol: value.symbol, context: ROOT }, name);
      case "instance": {
        const written = value.table ? this.inTable(value.table, value.context, name) : [];
        const found = written.length > 0 ? written : this.inClass(value.symbol, this.inside(value), name, 0);
        return found.some(isKnown) || found.some(needsOf) ? found : unknown(name, value.needs);
      }
      case "function":
        // A decorator may have replaced the function with an object, such as a task.
        return this.decoratedAs(value).flatMap((made) => this.of(made, name));
      case "text":
        // `Topic.ORDERS.value` is the same text as `Topic.ORDERS`.
        return name === "value" ? [value] : [];
      case "list":
        return [];
      case "unknown":
        return unknown(value.hint, value.needs);
    }
  }

  /** The objects that a function's decorators make. */
  decoratedAs(value: Value): Values {
    const { evaluator } = this;
    const decorators =
      value.is === "function" ? evaluator.routinesOf(value).flatMap((routine) => routine.decorators) : [];
    return decorators
      .flatMap((call) => evaluator.values(call, ROOT))
      .filter((made) => made.is === "external" && made.object);
  }

  /** The names under which a value holds anything. */
  namesIn(value: Value, depth = 0): string[] {
    const { evaluator } = this;
    if (depth > MAX_ANCESTORS) return [];
    if (value.is === "module")
      return this.namesIn({ is: "table", table: evaluator.inputs.flow(value.path).exports, context: ROOT }, depth);
    if (value.is === "table") {
      return value.table.entries.flatMap(
        ([key, held]) =>
          key ?? evaluator.values(held, value.context).flatMap((inner) => this.namesIn(inner, depth + 1)),
      );
    }
    if (value.is !== "class" && value.is !== "instance") return [];
    const inherited = evaluator.inputs.above(value.symbol, "extends").flatMap((symbol) => evaluator.ofSymbol(symbol));
    return [
      ...evaluator.inputs.membersOf(value.symbol).map(({ name }) => name),
      ...inherited.flatMap((base) => this.namesIn(base, depth + 1)),
    ];
  }

  exported(path: string, name: string): Values {
    const { evaluator, exportsInProgress } = this;
    const key = `${name} ${path}`;
    if (!evaluator.mayRead(path) || exportsInProgress.has(key)) return unknown(name);
    exportsInProgress.add(key);
    const { exports } = evaluator.inputs.flow(path);
    const own = this.inTable(exports, ROOT, name);
    const found =
      own.length > 0 || name === "default"
        ? own
        : this.inTable(exports, ROOT, "default").flatMap((whole) => this.of(whole, name));
    exportsInProgress.delete(key);
    return found;
  }

  assignedIn(flow: Flow, name: string): FlowExpression[] {
    return flow.assignments.filter(({ target }) => target.name === name).map(({ value }) => value);
  }

  shapesOf(symbol: SymbolRow): ClassShape[] {
    const { evaluator } = this;
    return evaluator.mayRead(symbol.path)
      ? evaluator.inputs.definitionsOf(symbol).filter((each) => each.is === "shape")
      : [];
  }

  /** The result of `new Client(url)`, with the arguments bound to its own or an inherited constructor. */
  constructed(symbol: SymbolRow, call: FlowCall, outer: CallContext): Instance {
    const initializer = this.initializerOf(symbol, 0);
    const context = initializer ? entering(ROOT, initializer, { call, outer }) : outer;
    return { is: "instance", symbol, context, ...(initializer ? {} : { table: call.named }) };
  }

  receiverOf(routine: Routine, type: FlowExpression, context: CallContext): Values {
    const { evaluator } = this;
    const { call, outer = ROOT } = evaluator.frameOf(routine, context) ?? {};
    const given = call?.callee.is === "member" ? evaluator.values(call.callee.of, outer) : [];
    const instances = given.filter(({ is }) => is === "instance" || is === "table");
    if (instances.length > 0) return instances;
    if (context.self) return [context.self];
    return evaluator
      .values(type, type.is === "table" ? context : ROOT)
      .map((value) => (value.is === "class" ? { is: "instance", symbol: value.symbol, context } : value));
  }

  /**
   * The context of an instance's members. Instances known only by type share one, so their fields are evaluated once.
   */
  private inside(self: Instance & Value): CallContext {
    if (self.context !== ROOT || self.table || self.madeBy) return { ...self.context, self };
    const alike = this.plainContexts.get(self.symbol.id) ?? new Map<Routine | undefined, CallContext>();
    const context = alike.get(self.needs) ?? { ...ROOT, self };
    this.plainContexts.set(self.symbol.id, alike.set(self.needs, context));
    return context;
  }

  private inTable(table: TableLiteral, context: CallContext, name: string): Values {
    const { evaluator, tablesInProgress } = this;
    const { entries } = table;
    // A table can be spread into itself, by way of a variable that it is assigned to.
    if (tablesInProgress.length > MAX_SPREADS) return [];
    tablesInProgress.push(table);
    const found: Value[] = [];
    for (const [key, held] of entries.toReversed()) {
      if (key !== undefined && key !== name) continue;
      const values = evaluator.values(held, context);
      found.push(
        ...(key === name
          ? values
          : values.flatMap((spread) =>
              spread.is === "table" && tablesInProgress.includes(spread.table) ? [] : this.of(spread, name),
            )),
      );
      if (key === name || found.some(isKnown)) break;
    }
    tablesInProgress.pop();
    // In `{ url: "/x", ...options }`, the unknown `options` is kept only if a caller could supply it.
    return found.some(isKnown) ? found.filter((value) => isKnown(value) || needsOf(value)) : found;
  }

  private inClass(symbol: SymbolRow, context: CallContext, name: string, depth: number): Values {
    const { evaluator } = this;
    const { inputs } = evaluator;
    if (depth > MAX_ANCESTORS) return [];
    const members = inputs.membersOf(symbol, name);
    // In a language without getters a method is just a function, so its file need not be read.
    const isPlainMethod = members[0]?.kind === "method" && !evaluator.language.hasGetters;
    const [shape] = isPlainMethod ? [] : this.shapesOf(symbol);
    const declared = shape?.members.get(name) ?? [];
    if (shape && declared.length > 0) {
      const isStruct = symbol.kind === "struct";
      const all = [...declared, ...(isStruct ? this.assignedIn(shape.flow, name) : [])];
      // Each look-up has a context of its own, so the evaluator cannot tell that a field is assigned from itself.
      if (this.fieldsInProgress.has(declared)) return [];
      this.fieldsInProgress.add(declared);
      const values = all.flatMap((held) => evaluator.values(held, context));
      this.fieldsInProgress.delete(declared);
      return preferKnown(values);
    }
    if (members.length > 0) return members.flatMap((member) => evaluator.ofSymbol(member));
    return this.basesOf(symbol).flatMap((base) => {
      if (base.is === "external") {
        const objects = evaluator.frameworks.instanceOf(base, shape ?? { is: "unknown" }, undefined);
        return objects.flatMap((object) => this.of(object, name));
      }
      if (base.is !== "class") return [];
      const initializer = shape?.superCall && this.initializerOf(base.symbol, 0);
      const inner = initializer ? entering(context, initializer, { call: shape.superCall, outer: context }) : context;
      return this.inClass(base.symbol, { ...inner, self: context.self }, name, depth + 1);
    });
  }

  private basesOf(symbol: SymbolRow): Values {
    const { evaluator } = this;
    const [shape] = this.shapesOf(symbol);
    if (shape) return shape.bases.flatMap((base) => evaluator.values(base, ROOT));
    return evaluator.inputs.above(symbol, "extends").flatMap((base) => evaluator.ofSymbol(base));
  }

  private initializerOf(symbol: SymbolRow, depth: number): Routine | undefined {
    const own = this.shapesOf(symbol)[0]?.initializer;
    if (own || depth > MAX_ANCESTORS) return own;
    return this.basesOf(symbol)
      .map((base) => (base.is === "class" ? this.initializerOf(base.symbol, depth + 1) : undefined))
      .find(Boolean);
  }
}
