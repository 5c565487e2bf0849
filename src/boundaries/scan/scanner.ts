import { getOrCreate } from "../../model/collections.js";
import type { SymbolRow } from "../../store/source-reader.js";
import { type Flow, type FlowCall, type FlowExpression, type FlowScope, literal } from "../../syntax/flow/flow.js";
import { takesArgumentsOf } from "../../syntax/flow/overloads.js";
import type { FlowReader } from "../../syntax/flow/reader.js";
import { CUE } from "../cues.js";
import type { Evaluator } from "../evaluate/evaluator.js";
import { gather } from "../evaluate/gather.js";
import type { ScanInputs } from "../evaluate/inputs.js";
import { turnsOf } from "../evaluate/loops.js";
import {
  type CallContext,
  entering,
  type Frame,
  type FrameworkObject,
  objectOf,
  ROOT,
  type Value,
} from "../evaluate/values.js";
import type { Fact, Scan } from "../facts.js";
import { isHosted } from "../frameworks/message-rules.js";
import { fileProceduresOf } from "../procedures/effects.js";
import { CallFacts, type Routing } from "./call-facts.js";
import { fileRoutesOf, servicesIn } from "./file-facts.js";
import { MatchedCall } from "./matched-call.js";
import { ObjectMaker } from "./objects.js";
import { leadsToTransport } from "./relays.js";
import type { Rulebook } from "./rulebook.js";

/** How many calls deep an object is followed into callees. */
const MAX_DEPTH = 6;
/** How many functions one scan goes into. */
const MAX_ENTRIES = 5000;

/** One of the two passes: over servers and messaging, or over HTTP clients. */
export interface ScanSide {
  readonly name: string;
  readonly cue: number;
  rulebookFor(family: string): Rulebook;
  readonly routing?: Routing;
}

/**
 * Finds what one file does at boundaries, and what the functions that it hands its objects to do with them. `sources`
 * are the files by way of which objects reach it.
 */
export function scanFile(
  inputs: ScanInputs,
  side: ScanSide,
  path: string,
  language: FlowReader | undefined,
  sources: readonly string[],
): Scan {
  const { family = "", cues = 0, role } = inputs.source(path) ?? {};
  const rulebook = side.rulebookFor(family);
  if (rulebook.frameworks.some(({ declaresServices }) => declaresServices))
    return { facts: servicesIn(inputs, path), spreadsTo: [] };
  if (!language) return { facts: [], spreadsTo: [] };
  if (cues & CUE.stubs) {
    const used = inputs.symbolsIn(path).filter(({ name }) => /Client|Stub|Serv/.test(name));
    return { facts: [], spreadsTo: usersOf(inputs, [path, ...used.map(({ id }) => id)]) };
  }
  // A test may make its requests of the application itself.
  const cue = role === "test" ? side.cue | CUE.serves : side.cue;
  try {
    return new Scanner(inputs, language, { ...side, cue }, rulebook).scan(inputs.flow(path), sources);
  } catch (error) {
    // Values that are nested too deeply for the stack cost this file its links, and no more.
    if (!(error instanceof RangeError)) throw error;
    return { facts: [], spreadsTo: [] };
  }
}

function usersOf(inputs: ScanInputs, ids: readonly string[]): string[] {
  return [...new Set(ids.flatMap((id) => inputs.sitesUsing(id).map(({ path }) => path)))];
}

class Scanner {
  private readonly facts: Fact[] = [];
  private readonly objects: ObjectMaker;
  private readonly evaluator: Evaluator;
  private readonly callFacts: CallFacts;
  /** By callee: what it was handed before and did nothing with that a rule speaks of. */
  private readonly fruitless = new Map<unknown, Set<string>>();
  private matchCount = 0;
  private entriesLeft = MAX_ENTRIES;

  constructor(
    private readonly inputs: ScanInputs,
    language: FlowReader,
    side: ScanSide,
    private readonly rulebook: Rulebook,
  ) {
    this.objects = new ObjectMaker(inputs, language, rulebook, side.cue);
    this.evaluator = this.objects.evaluator;
    this.callFacts = new CallFacts(this.objects, side.routing);
  }

  scan(flow: Flow, sources: readonly string[]): Scan {
    const { evaluator, inputs } = this;
    for (const source of sources) evaluator.entered.add(source);
    const { path } = flow;
    this.visitAll(flow, 0, Number.POSITIVE_INFINITY, ROOT);
    const scope = emptyScopeIn(flow);
    for (const shape of flow.shapes) {
      const members = {
        is: "table",
        entries: [...shape.members].flatMap(([name, held]) =>
          held.map((value): [string, FlowExpression] => [name, value]),
        ),
      } as const;
      for (const base of shape.bases)
        this.apply("extends", asCall(flow, base, shape.line, shape.start, shape, members), ROOT);
    }
    for (const [name, definitions] of flow.definitions) {
      if (!this.rulebook.assignable.test(name)) continue;
      if (this.rulebook.matching("assigns", { is: "external", path: name }).length === 0) continue;
      for (const { line, value } of definitions)
        this.apply(
          "assigns",
          asCall(flow, { is: "name", name, line: 0, at: 0, scope }, line, -line - 0.5, value),
          ROOT,
        );
    }
    this.facts.push(...fileRoutesOf(evaluator, this.rulebook.frameworks, path));
    this.facts.push(...fileProceduresOf(evaluator, this.rulebook.frameworks, path));

    const held = [
      ...inputs
        .symbolsIn(path)
        .filter((symbol) => !this.isUnusedWrapper(symbol))
        .map((symbol) => [symbol.id, evaluator.ofSymbol(symbol)] as const),
      [path, [{ is: "table", table: flow.exports, context: ROOT }]] as const,
    ];
    const spreadsTo = held.flatMap(([id, values]) => {
      const objects = gather(values, (value) => this.objectsIn(value, 0));
      const concernsTests = objects.some(({ framework }) => framework.role !== "server" && !isHosted(framework.role));
      return usersOf(inputs, objects.length > 0 ? [id] : []).filter(
        (user) => concernsTests || inputs.source(user)?.role !== "test",
      );
    });
    return { facts: this.facts, spreadsTo: [...new Set(spreadsTo)] };
  }

  /** A generated client has hundreds of these. What they return takes long to work out, and reaches no other file. */
  private isUnusedWrapper(symbol: SymbolRow): boolean {
    const isWrapper = (each: FlowExpression): boolean =>
      each.is === "routine" && each.decorators.length === 0 && each.returns.some(isCall);
    return this.inputs.definitionsOf(symbol).some(isWrapper) && !this.inputs.isUsedElsewhere(symbol);
  }

  /** The frameworks' objects that a value is, holds or returns. */
  private objectsIn(value: Value, depth: number): readonly FrameworkObject[] {
    const { evaluator } = this;
    if (value.is === "external" || value.is === "class" || value.is === "instance")
      return evaluator.members.objectsBehind(value);
    if (depth > 1) return [];
    const within = (expression: FlowExpression, context: CallContext): readonly FrameworkObject[] =>
      mayHoldObjects(expression)
        ? gather(evaluator.values(expression, context), (inner) => this.objectsIn(inner, depth + 1))
        : [];
    if (value.is === "table") return gather(value.table.entries, ([, held]) => within(held, value.context));
    if (value.is !== "function" || depth > 0) return [];
    return gather(evaluator.routinesOf(value), ({ returns, decorators }) =>
      gather([...returns, ...decorators], (each) => within(each, ROOT)),
    );
  }

  private visitAll(flow: Flow, start: number, end: number, context: CallContext): void {
    if (context.depth > MAX_DEPTH || this.entriesLeft-- <= 0) return;
    this.evaluator.entered.add(flow.path);
    for (const call of flow.calls) if (call.at > start && call.at <= end) this.visit(call, context);
    for (const [at, { target, value }] of flow.assignments.entries()) {
      const isWithin = context === ROOT || (target.of.is === "name" && target.of.at > start && target.of.at <= end);
      if (isWithin && this.rulebook.assignable.test(target.name))
        this.apply("assigns", asCall(flow, target, target.line, -at - 1, value), context);
    }
  }

  private visit(call: FlowCall, context: CallContext): void {
    const { evaluator } = this;
    if (evaluator.isExhausted) return;
    for (const matched of this.apply("call", call, context)) {
      const { enters, isGivenLast } = matched.match.rule;
      if (!enters) continue;
      const given = this.objects.subjectsOf(matched).map(objectOf);
      for (const value of matched.items(enters)) this.enter(value, { given, isGivenLast, outer: context });
    }
    const near = evaluator.values(call.callee, context);
    const isCallable = ({ is }: Value): boolean => is === "function" || is === "class";
    // In `require("./routes")(app)`, the module has no cue and so has not been read.
    const isModule = near.some(({ is }) => is === "module");
    const handed = isModule || near.some(isCallable) ? this.handedOverBy(call, context) : "";
    if (handed === "") return;
    const callees = isModule ? evaluator.thoroughly(() => evaluator.values(call.callee, context)) : near;
    for (const callee of callees) {
      if (callee.is !== "function" && callee.is !== "class") continue;
      const fruitless = getOrCreate(
        this.fruitless,
        callee.symbol?.id ?? (callee.is === "function" && callee.routine),
        () => new Set(),
      );
      if (fruitless.has(handed)) continue;
      const { matchCount } = this;
      this.enter(callee, { call, outer: context });
      if (callee.is === "class") this.enterClass(callee.symbol, call, context);
      if (matchCount === this.matchCount && context.depth < MAX_DEPTH - 1) fruitless.add(handed);
    }
  }

  /** Which kinds of object, or functions that make requests, a call passes in which places; empty if none. */
  private handedOverBy(call: FlowCall, context: CallContext): string {
    const kindsOf = (value: Value): string[] => {
      if (value.is === "function" || value.is === "class") return [];
      const path = value.is === "external" ? value.path : "";
      const kinds = this.objectsIn(value, 0).map(({ framework, kind }) => `${framework.name} ${kind} ${path}`);
      const isTransport =
        value.is === "external" && this.rulebook.matching("call", value).some(({ rule }) => rule.request);
      return isTransport ? [path, ...kinds] : kinds;
    };
    const handed = (place: string | number | undefined, argument: FlowExpression): readonly string[] =>
      mayHoldObjects(argument)
        ? gather(this.evaluator.values(argument, context), kindsOf).map((kind) => `${place} ${kind}`)
        : [];
    const { callee } = call;
    const mayExtend = this.evaluator.language.hasExtensions && callee.is === "member" && callee.of.is !== "self";
    let at = 0;
    return [
      ...(mayExtend ? handed("receiver", callee.of) : []),
      ...gather(call.positional, (argument) => handed(at++, argument)),
      ...gather(call.named.entries, ([name, argument]) => handed(name, argument)),
    ].join();
  }

  private enterClass(symbol: SymbolRow, call: FlowCall, context: CallContext): void {
    const { entered, members } = this.evaluator;
    entered.add(symbol.path);
    const self = members.constructed(symbol, call, context);
    const inside = { ...self.context, self, depth: context.depth + 1 };
    for (const { flow, start, end } of members.classes.shapesOf(symbol)) this.visitAll(flow, start, end, inside);
  }

  private enter(value: Value, frame: Frame): void {
    if (value.is !== "function") return;
    for (const routine of this.evaluator.thoroughly(() => this.evaluator.routinesOf(value)))
      if (!frame.call || takesArgumentsOf(routine, frame.call))
        this.visitAll(routine.scope.flow, routine.start, routine.end, entering(value.context, routine, frame));
  }

  /** Records the facts of a call, and returns its matches with rules. */
  private apply(trigger: "call" | "extends" | "assigns", call: FlowCall, context: CallContext): readonly MatchedCall[] {
    const matchesIn = (turn: CallContext): readonly MatchedCall[] =>
      gather(this.evaluator.values(call.callee, turn), (callee) =>
        callee.is === "external" ? this.objects.matchesOf(trigger, callee, call, turn) : [],
      );
    const matchesNow = (): readonly MatchedCall[] => {
      const matches = matchesIn(context);
      if (matches.some(({ match }) => match.framework.role === "server"))
        return gather(turnsOf(this.evaluator, call, context), matchesIn);
      return matches.length > 0 || trigger !== "call" ? matches : this.relayedMatches(call, context);
    };
    const matches = matchesNow();
    this.matchCount += matches.length;
    if (matches.some((matched) => this.entersOverride(matched))) return [];
    if (matches.length > 0) for (const fact of this.callFacts.of(call, context, matchesNow)) this.facts.push(fact);
    return matches;
  }

  /** `api.get(url)` is `api.request("get", url)`, if the client's subclass overrides that. */
  private entersOverride({ match, call, context }: MatchedCall): boolean {
    const { evaluator } = this;
    const { sendsThrough: name } = match.framework;
    const { callee } = call;
    if (!name || !match.groups.method || callee.is !== "member") return false;
    const overrides = evaluator
      .values(callee.of, context)
      .flatMap((value) => (value.is === "instance" ? evaluator.memberOf(value, name) : []))
      .filter(({ is }) => is === "function");
    const relayed: FlowCall = {
      ...call,
      callee: { ...callee, name },
      positional: [literal(match.groups.method), ...call.positional],
    };
    for (const override of overrides) this.enter(override, { call: relayed, outer: context });
    return overrides.length > 0;
  }

  private relayedMatches(call: FlowCall, context: CallContext): readonly MatchedCall[] {
    const hasUrl = call.positional.some(
      (argument) => argument.is === "table" && argument.entries.some(([key]) => key === "url" || key === "path"),
    );
    const rules = hasUrl && "name" in call.callee ? this.rulebook.relayed(call.callee.name ?? "") : [];
    const isRelayed = rules.length > 0 && leadsToTransport(this.evaluator, call, context);
    return isRelayed ? rules.map((match) => new MatchedCall(this.evaluator, match, call, context, undefined)) : [];
  }
}

/** Objects are not looked for in a text, a list or a callback, so those need not be evaluated. */
function mayHoldObjects(expression: FlowExpression): boolean {
  switch (expression.is) {
    case "joined":
    case "list":
    case "routine":
    case "unknown":
      return false;
    case "guarded":
      return mayHoldObjects(expression.value);
    default:
      return true;
  }
}

function isCall(expression: FlowExpression): boolean {
  if (expression.is === "typed" || expression.is === "guarded") return isCall(expression.value);
  return expression.is === "either" ? expression.options.some(isCall) : expression.is === "call";
}

const emptyScopeIn = (flow: Flow): FlowScope => ({ flow, parent: undefined, routine: undefined, names: new Map() });

/** Rules see a base class or an assignment as a call. */
function asCall(
  flow: Flow,
  callee: FlowExpression,
  line: number,
  at: number,
  ...positional: FlowExpression[]
): FlowCall {
  return {
    is: "call",
    callee,
    positional,
    named: { is: "table", entries: [] },
    typeArgument: undefined,
    line,
    at,
    scope: emptyScopeIn(flow),
  };
}
