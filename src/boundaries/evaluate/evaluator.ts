import { folderOf } from "../../model/paths.js";
import type { SymbolRow } from "../../store/source-reader.js";
import { meaningOf } from "../../syntax/flow/conditions.js";
import type { FlowCall, FlowExpression, Routine } from "../../syntax/flow/flow.js";
import { takesArgumentsOf } from "../../syntax/flow/overloads.js";
import type { FlowReader } from "../../syntax/flow/reader.js";
import { CUE } from "../cues.js";
import { hasHole } from "../facts.js";
import { opened, valuesOfParameter } from "./arguments.js";
import { mayHold } from "./conditions.js";
import { valuesOfTyped } from "./declared-types.js";
import type { Evaluation, Frameworks } from "./evaluation.js";
import { gather } from "./gather.js";
import type { ScanInputs } from "./inputs.js";
import { libraryResultOf } from "./libraries/library-calls.js";
import { requestStateOf } from "./libraries/request-state.js";
import { Members } from "./members.js";
import { ALL_ROUTINES, bitOf, type Evaluated, Memory, type RoutineBits } from "./memory.js";
import { TYPE_KINDS, valuesOfImport, valuesOfMember, valuesOfName } from "./names.js";
import {
  type BoundExpression,
  type Callable,
  type CallContext,
  concatenate,
  distinct,
  entering,
  type Frame,
  firstKnown,
  MAX_ALTERNATIVES,
  MAX_TEXT_LENGTH,
  needsOf,
  preferKnown,
  ROOT,
  text,
  unknown,
  unknownValue,
  type Value,
  type Values,
} from "./values.js";

const MAX_CALL_DEPTH = 10;
/** Evaluating one expression is given up after this many steps. Long lists of alternatives count as steps too. */
const MAX_STEPS = 20_000;
/**
 * The limit for "is this receiver a framework's object?", which is asked of every call and is answered early if it is.
 */
const MAX_QUICK_STEPS = 400;
/** After this many steps in one scan, every question gets the quick limit. An HTTP library's own tests get there. */
const MAX_STEPS_OF_A_SCAN = 100_000;
const MAX_VAIN_STEPS = 1_500_000;

const NONE: Values = [];

/** While it is being evaluated an expression has no values, so `x = x || y` gives those of `y`. */
const IN_PROGRESS: Evaluated = { values: NONE, restsOn: ALL_ROUTINES };

/** For each function whose parameters are needed, the caller that is being tried; and what was found with those. */
interface Choices {
  readonly frames: ReadonlyMap<Routine, Frame>;
  readonly routines: RoutineBits;
  readonly quick: Memory;
  readonly thorough: Memory;
}

function choicesOf(frames: ReadonlyMap<Routine, Frame>): Choices {
  let routines = 0;
  for (const routine of frames.keys()) routines |= bitOf(routine);
  return { frames, routines, quick: new Memory(), thorough: new Memory() };
}

/**
 * Finds the values that an expression may have, across files and on demand. By default it is quick, and reads only files
 * that can hold a framework's object. Once a call matches a rule, its arguments are evaluated `thoroughly`, in any file.
 */
export class Evaluator implements Evaluation {
  readonly members = new Members(this);
  /** The files that the scan has gone into. */
  readonly entered = new Set<string>();
  private readonly noChoices = choicesOf(new Map());
  private choices = this.noChoices;
  /** What the evaluation under way rests on so far. */
  private restsOn: RoutineBits = 0;
  isThorough = false;
  private steps = 0;
  private stepsOfScan = MAX_STEPS_OF_A_SCAN;
  private lastStep = 0;
  private nesting = 0;

  constructor(
    readonly inputs: ScanInputs,
    readonly language: FlowReader,
    private readonly cues: number,
    readonly frameworks: Frameworks,
  ) {}

  thoroughly<Result>(work: () => Result): Result {
    const { isThorough } = this;
    this.isThorough = true;
    try {
      return work();
    } finally {
      this.isThorough = isThorough;
    }
  }

  /** Runs `work` as if some functions had been called in these ways. */
  choosing<Result>(frames: Iterable<readonly [Routine, Frame]>, work: () => Result): Result {
    return this.under(choicesOf(new Map([...this.choices.frames, ...frames])), work);
  }

  /** Runs `work` thoroughly, and without the callers that are being tried. */
  afresh<Result>(work: () => Result): Result {
    return this.under(this.noChoices, () => this.thoroughly(work));
  }

  private under<Result>(choices: Choices, work: () => Result): Result {
    const before = this.choices;
    this.choices = choices;
    try {
      return work();
    } finally {
      this.choices = before;
    }
  }

  cutShort(): void {
    this.restsOn = ALL_ROUTINES;
  }

  /** Whether the scan has gone on for so long without a link that the rest of it is given up. */
  get isExhausted(): boolean {
    return this.steps > this.stepsOfScan + MAX_VAIN_STEPS;
  }

  /** Steps that led to a link do not count against the scan, so one client can serve a whole application. */
  reward(): void {
    this.stepsOfScan = Math.max(this.stepsOfScan, this.steps + MAX_STEPS_OF_A_SCAN / 2);
  }

  frameOf(routine: Routine | undefined, context: CallContext): Frame | undefined {
    const own = routine && context.frames.get(routine);
    if (own || !routine) return own;
    this.restsOn |= bitOf(routine);
    return this.choices.frames.get(routine);
  }

  mayRead(path: string): boolean {
    if (this.isThorough || this.entered.has(path) || this.inputs.isNear(path, this.cues)) return true;
    // The scan may yet go into it.
    this.cutShort();
    return false;
  }

  values(expression: FlowExpression | undefined, context: CallContext): Values {
    if (!expression) return [];
    const { choices, noChoices, isThorough, restsOn } = this;
    const known = (isThorough ? choices.thorough : choices.quick).in(context);
    const lasting = choices === noChoices ? undefined : isThorough ? noChoices.thorough : noChoices.quick;
    const usual = lasting?.get(expression, context);
    const before = usual && (usual.restsOn & choices.routines) === 0 ? usual : known.get(expression);
    if (before) {
      this.restsOn |= before.restsOn;
      return before.values;
    }
    if (this.nesting === 0)
      this.lastStep = this.steps + (this.isThorough && this.steps < this.stepsOfScan ? MAX_STEPS : MAX_QUICK_STEPS);
    if (++this.steps > this.lastStep || this.nesting > 400 || context.depth > MAX_CALL_DEPTH) {
      this.cutShort();
      return unknown();
    }
    known.set(expression, IN_PROGRESS);
    this.restsOn = 0;
    this.nesting++;
    const found = this.workOut(expression, context);
    const values = found.length < 2 ? found : distinct(found).slice(0, MAX_ALTERNATIVES * 16);
    this.nesting--;
    this.steps += found.length >> 2;
    const evaluated = { values, restsOn: this.restsOn };
    this.restsOn |= restsOn;
    // A result that the step limit cut short is not cached: a later question may have steps enough.
    if (this.steps > this.lastStep && this.nesting > 0) known.delete(expression);
    else {
      known.set(expression, evaluated);
      // What does not rest on the callers that are being tried serves for the next ones too.
      if (!usual && (evaluated.restsOn & choices.routines) === 0) lasting?.in(context).set(expression, evaluated);
    }
    return values;
  }

  /** Flattens lists: `[a, [b, c]]` gives `a`, `b` and `c`. */
  items(values: Values, depth = 0): Values {
    return gather(values, (value) =>
      value.is === "list" && depth < 4
        ? this.items(
            gather(value.items, (item) => this.of(item)),
            depth + 1,
          )
        : [value],
    );
  }

  /** The values of any of some expressions. */
  valuesOfAll(expressions: readonly FlowExpression[], context: CallContext): Values {
    return gather(expressions, (expression) => this.values(expression, context));
  }

  of({ expression, context }: BoundExpression): Values {
    return this.values(expression, context);
  }

  memberOf(value: Value, name: string): Values {
    return this.members.of(value, name);
  }

  ofSymbol(symbol: SymbolRow): Values {
    const { kind, path, name } = symbol;
    if ((this.inputs.source(path)?.cues ?? 0) & CUE.stubs)
      return [{ is: "external", path: `${folderOf(path)}/stubs.${symbol.qualifiedName}` }];
    if (kind === "function" || kind === "method") return [{ is: "function", symbol, context: ROOT }];
    if (TYPE_KINDS.test(kind)) return [{ is: "class", symbol }];
    // Where a module has no table of exports, the graph says what its members are.
    if (kind === "file") return this.language.hasExports ? this.members.exported(path, "default") : unknown();
    if (!this.mayRead(path)) return unknown(name);
    const assigned = kind === "field" ? this.members.assignedIn(this.inputs.flow(path), name) : [];
    const values = this.valuesOfAll([...this.inputs.definitionsOf(symbol), ...assigned], ROOT);
    return values.length > 0 ? preferKnown(values) : unknown(name);
  }

  routinesOf({ routine, symbol }: Callable): Routine[] {
    if (routine) return [routine];
    return this.mayRead(symbol.path) ? this.inputs.definitionsOf(symbol).filter((each) => each.is === "routine") : [];
  }

  /** What calling a value gives. */
  called(callee: Value, call: FlowCall, context: CallContext): Values {
    if (callee.is === "external") return this.frameworks.resultOf(callee, call, context) ?? unknown(callee.path);
    if (callee.is === "class") return [this.members.constructed(callee.symbol, call, context)];
    // `cls(x)` in a class method.
    if (callee.is === "instance" && call.callee.is === "self")
      return [this.members.constructed(callee.symbol, call, context)];
    // A signal is read by calling it.
    if (callee.is === "text") return [callee];
    if (callee.is !== "function") return unknown("", callee.is === "unknown" ? callee.needs : undefined);
    const overloads = this.routinesOf(callee);
    const routines = overloads.filter((routine) => takesArgumentsOf(routine, call));
    if (routines.length === 0 && overloads.length > 0) return NONE;
    const results = gather(routines, (routine) =>
      this.valuesOfAll(routine.returns, entering(callee.context, routine, { call, outer: context })),
    );
    return results.length > 0 ? results : unknown(callee.symbol?.name ?? callee.routine?.name);
  }

  private workOut(expression: FlowExpression, context: CallContext): Values {
    switch (expression.is) {
      case "name":
        return valuesOfName(this, expression, context);
      case "member":
        return requestStateOf(this, expression) ?? valuesOfMember(this, expression, context);
      case "call": {
        const results =
          requestStateOf(this, expression) ??
          libraryResultOf(expression, context, this) ??
          gather(this.values(expression.callee, context), (callee) => this.called(callee, expression, context));
        const madeBy = { call: expression, context };
        return results.map((value) => {
          if (value.is === "unknown") return unknownValue(value.hint, value.needs, madeBy, value.givenName);
          return value.is === "function" ? { ...value, madeBy } : value;
        });
      }
      case "parameter":
        return valuesOfParameter(this, expression, context);
      case "import":
        return valuesOfImport(this, expression);
      case "routine":
        return [{ is: "function", routine: expression, context }];
      case "shape": {
        const symbol = this.inputs.symbolOf(expression);
        // In a field's initializer the class stands for `this`.
        if (symbol && context.self && this.members.classes.isKindOf(context.self.symbol, symbol)) return [context.self];
        return symbol ? [{ is: "class", symbol }] : unknown();
      }
      case "table": {
        const symbol = this.values(expression.type, ROOT).find((type) => type.is === "class")?.symbol;
        return [
          symbol ? { is: "instance", symbol, table: expression, context } : { is: "table", table: expression, context },
        ];
      }
      case "list":
        return [{ is: "list", items: opened(this, expression.items, context) }];
      case "spread":
        // `*router.urls` stands for the router.
        return gather(this.values(expression.of, context), (list) =>
          list.is === "external" && list.object ? [list] : this.itemOf(list, undefined),
        );
      case "item":
        for (let { turn } = context; turn; turn = turn.outer) if (turn.item === expression) return [turn.value];
        // A table with a setter beside its getter holds only placeholders in its text.
        if (expression.of.is === "name" && expression.of.scope.flow.writtenByKey.has(expression.of.name))
          return unknown();
        return gather(this.values(expression.of, context), (list) =>
          expression.key && list.is !== "list"
            ? this.keyed(list, expression.key, context)
            : this.itemOf(list, expression.index),
        );
      case "joined": {
        const [first] = expression.parts;
        if (typeof first === "string" && expression.parts.length === 1 && first.length <= MAX_TEXT_LENGTH)
          return [text(first)];
        const parts = expression.parts.map((part, at) => {
          if (typeof part === "string") return part;
          const values = this.values(part, context);
          // In `/orders/${form.id}`, a field that starts empty has been filled since.
          const before = expression.parts[at - 1];
          const isSegment = typeof before === "string" && before.endsWith("/") && meaningOf(part).is === "member";
          return isSegment
            ? values.flatMap((value) => (value.is === "text" && value.text === "" ? unknown() : value))
            : values;
        });
        const lists = gather(parts, (part) => (typeof part === "string" ? NONE : part)).filter(
          (part) => part.is === "list",
        );
        return lists.length > 0 ? [{ is: "list", items: lists.flatMap(({ items }) => items) }] : concatenate(parts);
      }
      case "either":
        return expression.isFallback
          ? firstKnown(expression.options.map((option) => () => this.values(option, context)))
          : this.valuesOfAll(expression.options, context);
      case "guarded":
        return mayHold(this, expression.guards, context) ? this.values(expression.value, context) : [];
      case "typed":
        return valuesOfTyped(this, expression, context);
      case "self":
        return this.members.receiverOf(expression, context);
      case "super":
        return this.members.superOf(expression.self, context);
      case "unknown":
        return unknown();
    }
  }

  /** `client[method]`. While the key is unknown it is any entry of a table, and what rules call `each` of an object. */
  private keyed(holder: Value, key: FlowExpression, context: CallContext): Values {
    return gather(this.values(key, context), (name): Values => {
      if (name.is === "text" && !hasHole(name.text)) return this.members.of(holder, name.text);
      if (holder.is === "external") return this.members.of(holder, "each");
      const needs = needsOf(name);
      return needs ? [...unknown("", needs), ...this.itemOf(holder, undefined)] : this.itemOf(holder, undefined);
    });
  }

  itemOf(list: Value, index: number | undefined): Values {
    if (list.is === "list")
      return gather(index === undefined ? list.items : list.items.slice(index, index + 1), (item) => this.of(item));
    if (list.is === "table") return gather(list.table.entries, ([, value]) => this.values(value, list.context));
    // Rules call an item of a framework's collection `each`, as in `each.send`, and so too `client[method]`.
    if (list.is === "external" && list.object && list.object.framework.role !== "server")
      return this.members.of(list, "each");
    return unknown("", needsOf(list));
  }
}
