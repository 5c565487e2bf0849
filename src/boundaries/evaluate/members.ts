import { getOrCreate, groupBy } from "../../model/collections.js";
import type { SymbolRow } from "../../store/source-reader.js";
import type {
  ClassShape,
  Flow,
  FlowCall,
  FlowExpression,
  Routine,
  Self,
  TableLiteral,
} from "../../syntax/flow/flow.js";
import { takesArgumentsOf } from "../../syntax/flow/overloads.js";
import { Classes, MAX_ANCESTORS } from "./classes.js";
import type { Evaluation } from "./evaluation.js";
import { gather } from "./gather.js";
import {
  type BoundCall,
  type CallContext,
  entering,
  type FrameworkObject,
  type Instance,
  isKnown,
  type Need,
  needsOf,
  preferKnown,
  ROOT,
  routineOf,
  unknown,
  type Value,
  type Values,
} from "./values.js";

const MAX_SPREADS = 30;
const assignments = new WeakMap<Flow, Map<string, Flow["assignments"]>>();

/** One of an instance's classes, and the call whose arguments its constructor gets. */
interface Level {
  readonly symbol: SymbolRow;
  readonly context: CallContext;
  readonly made: BoundCall | undefined;
}

/** Looks members up on values: tables, modules, and instances with all that their classes inherit. */
export class Members {
  private readonly fieldsInProgress = new Set<readonly FlowExpression[]>();
  private readonly exportsInProgress = new Set<string>();
  private readonly plainContexts = new Map<string, Map<Need | undefined, CallContext>>();

  readonly classes: Classes;

  constructor(private readonly evaluator: Evaluation) {
    this.classes = new Classes(evaluator);
  }

  of(value: Value, name: string): Values {
    switch (value.is) {
      case "external": {
        // A cell such as `ref(client)` stands for what it holds, and so does its `value`.
        const isWhole = value.object && value.path === "" && this.evaluator.language.sameMembers?.test(name);
        if (name === "default" || isWhole) return [value];
        const { object, mayBeInternal, madeBy, givenName } = value;
        const isVariable = this.evaluator.language.environment?.test(value.path);
        const variable = isVariable ? `$${name}` : value.variable && `${value.variable}.${name}`;
        return [
          {
            is: "external",
            path: value.path ? `${value.path}.${name}` : name,
            object,
            variable,
            mayBeInternal,
            madeBy,
            givenName,
          },
        ];
      }
      case "table":
        return this.inTable(value.table, value.context, name);
      case "module":
        return this.exported(value.path, name);
      case "class":
        return this.of({ is: "instance", symbol: value.symbol, context: ROOT }, name);
      case "instance":
        return this.inInstance(value, name);
      case "function":
        // A decorator may have replaced the function with an object, such as a task.
        return gather(this.decoratedAs(value), (made) => this.of(made, name));
      case "text":
        return this.evaluator.language.sameMembers?.test(name) ? [value] : [];
      case "list":
        return [];
      case "unknown":
        return unknown(value.hint, value.needs);
    }
  }

  /** The objects that the decorators of a function or a class make. */
  decoratedAs(value: Value): Values {
    const { evaluator } = this;
    const decorated: readonly (Routine | ClassShape)[] =
      value.is === "function"
        ? evaluator.routinesOf(value)
        : value.is === "class"
          ? this.classes.shapesOf(value.symbol)
          : [];
    return gather(decorated, ({ decorators }) => evaluator.valuesOfAll(decorators, ROOT)).filter(
      (made) => made.is === "external" && made.object,
    );
  }

  /** The frameworks' objects that a value is: itself, through its decorators, or through its base classes. */
  objectsBehind(value: Value): readonly FrameworkObject[] {
    if (value.is === "external") return value.object ? [value.object] : [];
    const instance: Value = value.is === "class" ? { is: "instance", symbol: value.symbol, context: ROOT } : value;
    const all =
      instance.is === "instance"
        ? this.inheritedObjects({ symbol: instance.symbol, context: this.inside(instance), made: instance.madeAt }, 0)
        : [];
    return gather([...all, ...this.decoratedAs(value)], (each) =>
      each.is === "external" ? this.objectsBehind(each) : [],
    );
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
    if (exportsInProgress.has(key)) evaluator.cutShort();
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
    const byName = getOrCreate(assignments, flow, () => groupBy(flow.assignments, ({ target }) => target.name));
    return (byName.get(name) ?? []).map(({ value }) => value);
  }

  /** The result of `new Client(url)`, with the arguments bound to its own or an inherited constructor. */
  constructed(symbol: SymbolRow, call: FlowCall, outer: CallContext): Instance {
    const longest = this.classes.initializerOf(symbol);
    const initializer = longest && takesArgumentsOf(longest, call) ? longest : undefined;
    const context = initializer ? entering(ROOT, initializer, { call, outer }) : outer;
    return {
      is: "instance",
      symbol,
      context,
      madeAt: { call, context: outer },
      ...(initializer ? {} : { table: call.named }),
    };
  }

  receiverOf(self: Self, context: CallContext): Values {
    const { evaluator } = this;
    const { routine, type } = self;
    const { call, outer = ROOT, self: chosen } = evaluator.frameOf(routine, context) ?? {};
    if (chosen) return [chosen];
    const isConstructor = type.is === "shape" && type.initializer === routine;
    const given = call ? this.receiversIn(call, outer, isConstructor) : [];
    const instances = given.filter(({ is }) => is === "instance" || is === "table");
    // Beside an instance that is known only by its type, `given` may say who knows more.
    const further = given.map(needsOf).find(Boolean);
    if (instances.length > 0)
      return instances.map((each) =>
        each.is === "instance" && (each.above || (further && !each.madeAt))
          ? { ...each, above: undefined, needs: each.needs ?? further }
          : each,
      );
    if (context.self) return [context.self];
    const needs = further ?? self;
    return evaluator
      .values(type, type.is === "table" ? context : ROOT)
      .map((value) => (value.is === "class" ? { is: "instance", symbol: value.symbol, context, needs } : value));
  }

  superOf(self: Self, context: CallContext): Values {
    const above = self.type.is === "shape" ? this.evaluator.inputs.symbolOf(self.type) : undefined;
    return this.receiverOf(self, context).map((value) => (value.is === "instance" ? { ...value, above } : value));
  }

  /** What a call is made on. A constructor's receiver is what it makes, and a static method's is its class. */
  private receiversIn(call: FlowCall, context: CallContext, isConstructor: boolean): Values {
    const { callee } = call;
    const receiver =
      callee.is === "super"
        ? callee
        : callee.is === "member" && (!isConstructor || callee.of.is === "super")
          ? callee.of
          : callee.is === "name" && !isConstructor
            ? callee.receiver
            : undefined;
    if (!receiver && !isConstructor) return [];
    return this.evaluator.values(receiver ?? callee, context).map((value) => {
      if (value.is !== "class") return value;
      return receiver
        ? { is: "instance", symbol: value.symbol, context: ROOT }
        : this.constructed(value.symbol, call, context);
    });
  }

  private inInstance(instance: Instance & Value, name: string): Values {
    const { evaluator, classes } = this;
    const { symbol, table, context, needs, above } = instance;
    const written = table ? this.inTable(table, context, name) : [];
    const inside = this.inside(above ? { ...instance, above: undefined } : instance);
    const found =
      written.length > 0 ? written : this.inClass({ symbol, context: inside, made: instance.madeAt }, name, 0, above);
    if (needs && !above && evaluator.isThorough) {
      // With `new Resource("/tags")` and `new Resource("/users")`, each call of a method must say which it is made on.
      const initializer = classes.initializerOf(symbol);
      const isGiven =
        initializer &&
        initializer !== routineOf(needs) &&
        found.some((value) => needsOf(value) === initializer) &&
        classes.isCalledMoreThanOnce(initializer);
      const own = isGiven ? found.map((value) => withNeed(value, initializer, needs)) : found;
      if (classes.isSuppliedBelow(symbol, name)) return [...own.filter(isKnown), ...unknown(name, needs)];
      if (isGiven) return own;
    }
    // In a record, or an instance of unknown origin, a field such as `slug: str = ""` has been filled since.
    const isRecord = instance.madeAt ? written.length === 0 && !!table?.entries.length : needs?.is !== "self";
    const isBlank = isRecord && found.every((value) => value.is === "text" && value.text === "");
    return !isBlank && (found.some(isKnown) || found.some(needsOf)) ? found : unknown(name, needsOf(instance));
  }

  /**
   * The context of an instance's members. Instances known only by type share one, so their fields are evaluated once.
   */
  private inside(self: Instance & Value): CallContext {
    if (self.context !== ROOT || self.table || self.madeBy || self.madeAt) {
      const { frames, turn, depth } = self.context;
      return { frames, self, turn, depth };
    }
    const alike = this.plainContexts.get(self.symbol.id) ?? new Map<Need | undefined, CallContext>();
    const context = alike.get(self.needs) ?? { frames: ROOT.frames, self, turn: undefined, depth: 0 };
    this.plainContexts.set(self.symbol.id, alike.set(self.needs, context));
    return context;
  }

  /** `seen` has the tables that this look-up has been through: `x = { ...x, a }` spreads a table into itself. */
  private inTable(table: TableLiteral, context: CallContext, name: string, seen = new Set<TableLiteral>()): Values {
    if (seen.has(table) || seen.size > MAX_SPREADS) return [];
    seen.add(table);
    const found: Value[] = [];
    for (let at = table.entries.length - 1; at >= 0; at--) {
      const entry = table.entries[at] as TableLiteral["entries"][number];
      const key = entry[0];
      if (key !== undefined && key !== name) continue;
      const values = this.evaluator.values(entry[1], context);
      const within = (spread: Value): Values =>
        spread.is === "table" ? this.inTable(spread.table, spread.context, name, seen) : this.of(spread, name);
      found.push(...(key === name ? values : gather(values, within)));
      if (key === name || found.some(isKnown)) break;
    }
    // In `{ url: "/x", ...options }`, the unknown `options` is kept only if a caller could supply it.
    return found.some(isKnown) ? found.filter((value) => isKnown(value) || needsOf(value)) : found;
  }

  /** With `skipping`, only what lies above that class counts. */
  private inClass(level: Level, name: string, depth: number, skipping?: SymbolRow): Values {
    const { symbol } = level;
    if (depth > MAX_ANCESTORS) return [];
    const own = skipping ? undefined : this.declaredIn(level, name);
    if (own?.some((value) => isKnown(value) || needsOf(value)) || own?.length === 0) return own;
    const further = skipping?.id === symbol.id ? undefined : skipping;
    const results = this.levelsAbove(level).map((base) =>
      "symbol" in base ? this.inClass(base, name, depth + 1, further) : gather(base, (object) => this.of(object, name)),
    );
    // Of several bases, the first that has the member counts.
    return results.find((values) => values.some(isKnown)) ?? own ?? gather(results, (values) => values);
  }

  private declaredIn({ symbol, context }: Level, name: string): Values | undefined {
    const { evaluator } = this;
    const members = evaluator.inputs.membersOf(symbol, name);
    // In a language without getters a method is just a function, so its file need not be read.
    const isPlainMethod = members[0]?.kind === "method" && !evaluator.language.hasGetters;
    const shape = isPlainMethod ? undefined : this.classes.shapesOf(symbol)[0];
    const declared = shape?.members.get(name) ?? [];
    const copied = evaluator.values(declared.some(({ is }) => is === "routine") ? undefined : shape?.copies, context);
    const given = gather(copied, (source) => (source.is === "table" ? this.of(source, name) : []));
    if (given.some(isKnown)) return given;
    if (!shape || declared.length === 0)
      return members.length > 0 ? gather(members, (member) => evaluator.ofSymbol(member)) : undefined;
    const all = [...declared, ...(symbol.kind === "struct" ? this.assignedIn(shape.flow, name) : [])];
    // Each look-up has a context of its own, so the evaluator cannot tell that a field is assigned from itself.
    if (this.fieldsInProgress.has(declared)) {
      evaluator.cutShort();
      return [];
    }
    this.fieldsInProgress.add(declared);
    const values = evaluator.valuesOfAll(all, context);
    this.fieldsInProgress.delete(declared);
    // Beside a default, what a constructor or a setter is given may be the real value.
    const open = [...values, ...copied].filter((value) => value.is === "unknown" && value.needs);
    const rest = preferKnown(values.filter((value) => open.length === 0 || isKnown(value)));
    return rest.some(({ is }) => is !== "text") ? rest : [...rest, ...open];
  }

  /** For each base: the project's class, with the arguments that its constructor gets, or a framework's objects. */
  private levelsAbove({ symbol, context, made: own }: Level): readonly (Level | Values)[] {
    const { evaluator, classes } = this;
    const superCall = classes.shapesOf(symbol)[0]?.superCall;
    const made = superCall ? { call: superCall, context } : own;
    const { self } = context;
    return gather(classes.basesOf(symbol), (base): (Level | Values)[] => {
      if (base.is === "external") return self ? [evaluator.frameworks.inherited(base, self, made)] : [];
      if (base.is !== "class") return [];
      const initializer = superCall && classes.initializerOf(base.symbol);
      const inner = initializer ? entering(context, initializer, { call: superCall, outer: context }) : context;
      return [
        { symbol: base.symbol, context: { frames: inner.frames, self, turn: inner.turn, depth: context.depth }, made },
      ];
    });
  }

  private inheritedObjects(level: Level, depth: number): Values {
    return gather(depth > MAX_ANCESTORS ? [] : this.levelsAbove(level), (base) =>
      "symbol" in base ? this.inheritedObjects(base, depth + 1) : base,
    );
  }
}

function withNeed(value: Value, old: Need, need: Need): Value {
  if (value.is === "text") return { ...value, needs: value.needs.map((each) => (each === old ? need : each)) };
  return (value.is === "unknown" || value.is === "instance") && value.needs === old ? { ...value, needs: need } : value;
}
