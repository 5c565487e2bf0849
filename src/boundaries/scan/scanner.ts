import type { Call, Expression, Flow, Routine, Scope } from "../../syntax/flow/flow.js";
import type { FlowReader } from "../../syntax/flow/reader.js";
import { CUE } from "../cues.js";
import type { Evaluator } from "../evaluate/evaluator.js";
import type { Project } from "../evaluate/inputs.js";
import { turnsOf } from "../evaluate/loops.js";
import { type Context, entering, objectOf, ROOT, type Thing, type Value } from "../evaluate/values.js";
import type { Fact, Origin, RequestFact, Scan } from "../facts.js";
import { Effects } from "./effects.js";
import { fileRoutesOf, servicesIn } from "./file-facts.js";
import { encloses, Site } from "./matched-call.js";
import { addMessages } from "./message-effects.js";
import { Objects } from "./objects.js";
import { leadsToTransport } from "./relays.js";
import { addRequests } from "./request-effects.js";
import { addFileMounts, addMounts, addRoutes } from "./route-effects.js";
import type { Rulebook } from "./rulebook.js";
import { patternFor } from "./rulebook.js";

/** How many functions deep an object is followed in, and a parameter is followed out. */
const MAX_DEPTH = 6;
/** The callers that are tried for one call, at all depths together. */
const MAX_CALLERS = 5000;

export interface Side {
  readonly name: string;
  readonly cue: number;
  rulebookFor(family: string): Rulebook;
  /** Whether a request, as far as it is known, already fits a route. */
  isRouted?(request: RequestFact): boolean;
}

/** Finds what one file does at boundaries, and what the functions that it hands its objects to do with them. */
export function scanFile(project: Project, side: Side, path: string, language: FlowReader | undefined): Scan {
  const { family = "", cues = 0 } = project.source(path) ?? {};
  const rulebook = side.rulebookFor(family);
  if (rulebook.frameworks.some(({ declaresServices }) => declaresServices))
    return { facts: servicesIn(project, path), spreadsTo: [] };
  if (!language) return { facts: [], spreadsTo: [] };
  if (cues & CUE.stubs) {
    const used = project.symbolsIn(path).filter(({ name }) => /Client|Stub|Serv/.test(name));
    return { facts: [], spreadsTo: usersOf(project, [path, ...used.map(({ id }) => id)]) };
  }
  try {
    return new Scanner(project, language, side, rulebook).scan(project.flow(path));
  } catch (error) {
    // Values that are nested too deeply for the stack cost this file its links, and no more.
    if (!(error instanceof RangeError)) throw error;
    return { facts: [], spreadsTo: [] };
  }
}

function usersOf(project: Project, ids: readonly string[]): string[] {
  return [...new Set(ids.flatMap((id) => project.sitesUsing(id).map(({ path }) => path)))];
}

class Scanner {
  private readonly facts: Fact[] = [];
  private readonly objects: Objects;
  private readonly evaluator: Evaluator;
  private callersLeft = 0;
  private entriesLeft = MAX_CALLERS;

  constructor(
    private readonly project: Project,
    language: FlowReader,
    private readonly side: Side,
    private readonly rulebook: Rulebook,
  ) {
    this.objects = new Objects(project, language, rulebook, side.cue);
    this.evaluator = this.objects.evaluator;
  }

  scan(flow: Flow): Scan {
    const { evaluator, project } = this;
    const { path } = flow;
    this.visitAll(flow, 0, Number.POSITIVE_INFINITY, ROOT);
    const scope: Scope = { flow, parent: undefined, routine: undefined, names: new Map() };
    const asCall = (callee: Expression, line: number, at: number, ...positional: Expression[]): Call => {
      return {
        is: "call",
        callee,
        positional,
        named: { is: "table", entries: [] },
        typeArgument: undefined,
        line,
        at,
        scope,
      };
    };
    for (const shape of flow.shapes) {
      const members = {
        is: "table",
        entries: [...shape.members].flatMap(([name, held]) => held.map((value): [string, Expression] => [name, value])),
      } as const;
      for (const base of shape.bases)
        this.apply("extends", asCall(base, shape.line, shape.start, shape, members), ROOT);
    }
    for (const [at, { target, value }] of flow.assignments.entries())
      this.apply("assigns", asCall(target, target.line, -at - 1, value), ROOT);
    this.facts.push(...fileRoutesOf(evaluator, this.rulebook.frameworks, path));

    const held = [
      ...project.symbolsIn(path).map((symbol) => [symbol.id, evaluator.ofSymbol(symbol)] as const),
      [path, [{ is: "table", table: flow.exports, context: ROOT }]] as const,
    ];
    const spreadsTo = held.flatMap(([id, values]) => {
      const things = values.flatMap((value) => this.objectsIn(value, 0));
      const concernsTests = things.some(({ framework }) => framework.role !== "server");
      return usersOf(project, things.length > 0 ? [id] : []).filter(
        (user) => concernsTests || project.source(user)?.role !== "test",
      );
    });
    return { facts: this.facts, spreadsTo: [...new Set(spreadsTo)] };
  }

  /** The frameworks' objects that a value is, holds or returns. */
  private objectsIn(value: Value, depth: number): Thing[] {
    const { evaluator } = this;
    if (value.is === "outside") return value.thing ? [value.thing] : [];
    if (depth > 1) return [];
    const within = (expression: Expression, context: Context): Thing[] =>
      evaluator.values(expression, context).flatMap((inner) => this.objectsIn(inner, depth + 1));
    if (value.is === "table") return value.table.entries.flatMap(([, held]) => within(held, value.context));
    if (value.is !== "function" || depth > 0) return [];
    return evaluator
      .routinesOf(value)
      .flatMap(({ returns, decorators }) => [...returns, ...decorators].flatMap((each) => within(each, ROOT)));
  }

  private visitAll(flow: Flow, start: number, end: number, context: Context): void {
    if (context.depth > MAX_DEPTH || this.entriesLeft-- <= 0) return;
    this.evaluator.entered.add(flow.path);
    for (const call of flow.calls) if (call.at > start && call.at <= end) this.visit(call, context);
  }

  private visit(call: Call, context: Context): void {
    const { evaluator } = this;
    for (const site of this.apply("call", call, context)) {
      const { enters } = site.match.rule;
      if (!enters) continue;
      const given = this.objects.subjectsOf(site).map(objectOf);
      for (const value of site.items(enters))
        this.enter(value, (routine, around) => entering(around, routine, { given, outer: context }));
    }
    const near = evaluator.values(call.callee, context);
    const handsOver = (argument: Expression): boolean =>
      evaluator
        .values(argument, context)
        .some((value) => value.is !== "function" && this.objectsIn(value, 0).length > 0);
    const isCallable = ({ is }: Value): boolean => is === "function" || is === "class";
    // In `require("./routes")(app)`, the module has no cue and so has not been read.
    const isModule = near.some(({ is }) => is === "module");
    if (!(isModule || near.some(isCallable)) || ![...call.positional, call.named].some(handsOver)) return;
    const callees = (isModule ? evaluator.thoroughly(() => evaluator.values(call.callee, context)) : near).filter(
      isCallable,
    );
    for (const callee of callees) {
      this.enter(callee, (routine, around) => entering(around, routine, { call, outer: context }));
      if (callee.is !== "class") continue;
      evaluator.entered.add(callee.symbol.path);
      const self = evaluator.members.constructed(callee.symbol, call, context);
      const inside = { ...self.context, self, depth: context.depth + 1 };
      for (const { flow, start, end } of evaluator.members.shapesOf(callee.symbol))
        this.visitAll(flow, start, end, inside);
    }
  }

  private enter(value: Value, contextFor: (routine: Routine, around: Context) => Context): void {
    if (value.is !== "function") return;
    for (const routine of this.evaluator.thoroughly(() => this.evaluator.routinesOf(value)))
      this.visitAll(routine.scope.flow, routine.start, routine.end, contextFor(routine, value.context));
  }

  /** Notes the effects of a call, and gives its sites. */
  private apply(trigger: "call" | "extends" | "assigns", call: Call, context: Context): Site[] {
    const sitesIn = (turn: Context): Site[] =>
      this.evaluator
        .values(call.callee, turn)
        .flatMap((callee) => (callee.is === "outside" ? this.objects.sitesOf(trigger, callee, call, turn) : []));
    const sitesNow = (): Site[] => {
      const sites = sitesIn(context);
      if (sites.some(({ match }) => match.framework.role === "server"))
        return turnsOf(this.evaluator, call, context).flatMap(sitesIn);
      return sites.length > 0 || trigger !== "call" ? sites : this.relayedSites(call, context);
    };
    const sites = sitesNow();
    this.callersLeft = MAX_CALLERS;
    if (sites.length > 0) for (const fact of this.settle(sitesNow, call, [])) this.facts.push(fact);
    return sites;
  }

  private relayedSites(call: Call, context: Context): Site[] {
    const hasUrl = call.positional.some(
      (argument) => argument.is === "table" && argument.entries.some(([key]) => key === "url"),
    );
    const matches = hasUrl && "name" in call.callee ? this.rulebook.relayed(call.callee.name ?? "") : [];
    const isRelayed = matches.length > 0 && leadsToTransport(this.evaluator, call, context);
    return isRelayed ? matches.map((match) => new Site(this.evaluator, match, call, context, undefined)) : [];
  }

  /**
   * Where a call rests on a parameter, it is worked out once for each caller. A request or a message then comes from
   * the caller, unless the function had said enough by itself.
   */
  private settle(sitesNow: () => Site[], from: Call, tried: readonly Routine[]): Fact[] {
    const effects = new Effects(() => this.originOf(from));
    const sites = sitesNow();
    for (const site of sites) this.addEffects(effects, site);
    const { facts } = effects;
    const isPlaced = facts.some((fact) =>
      fact.is === "request"
        ? this.side.isRouted?.(fact)
        : fact.is === "sends" && !/^(⟦[^⟧]*⟧)*$/.test(fact.topic) && !fact.key?.includes("⟦"),
    );
    const wanted = [...(isPlaced ? [] : effects.pathNeeds), ...effects.needs].filter(
      (routine) => !tried.includes(routine),
    );
    const routine = wanted.find((each) => encloses(each, from)) ?? wanted[0];
    if (!routine || tried.length >= MAX_DEPTH) return facts;
    const concernsTests = sites.some(({ match }) => match.framework.role !== "server");
    const deeper = this.callersOf(routine, concernsTests).flatMap((caller) => {
      if (this.callersLeft-- <= 0) return [];
      const origin = !isPlaced && encloses(routine, from) ? caller : from;
      return this.evaluator.choosing(routine, caller, () => this.settle(sitesNow, origin, [...tried, routine]));
    });
    if (deeper.length > 0) return deeper;
    // Nobody is seen to call it, but the callers of another function may still help.
    return wanted.some((other) => other !== routine) ? this.settle(sitesNow, from, [...tried, routine]) : facts;
  }

  private addEffects(effects: Effects, site: Site): void {
    const { rule } = site.match;
    const { route, mount, request, sends, receives, handles, binds, enters } = rule;
    if (!(route || mount || request || sends || receives || handles || binds || enters)) return;
    const isMeant = Object.entries(rule.when ?? {}).every(([selector, pattern]) =>
      site.texts(selector).some(({ text }) => patternFor(pattern).test(text)),
    );
    if (!isMeant) return;
    const subjects = this.objects.subjectsOf(site);
    site.evaluator.thoroughly(() => {
      for (const subject of subjects.length > 0 ? subjects : [undefined]) {
        effects.need([subject?.needs]);
        if (route) addRoutes(effects, site, route, subject);
        if (mount) addMounts(effects, site, mount, subject);
        if (enters && site.match.framework.filePrefixes) addFileMounts(effects, site, enters, subject);
        if (request) addRequests(effects, site, request, subject);
        if (sends || receives || handles || binds) addMessages(effects, site, rule, subject);
      }
    });
  }

  /** Values can be followed where types are lost, as through a function of a dependency that is not installed. */
  private callersOf(routine: Routine, inTestsToo: boolean): Call[] {
    const { evaluator, project } = this;
    const isCallOfIt = ({ callee }: Call): boolean =>
      evaluator
        .values(callee, ROOT)
        .some((value) => value.is === "function" && evaluator.routinesOf(value).includes(routine));
    const possible = evaluator.thoroughly(() => project.possibleCallersOf(routine).filter(isCallOfIt));
    return [...new Set([...project.callersOf(routine, inTestsToo), ...possible])];
  }

  private originOf({ scope, line }: Call): Origin {
    const { path } = scope.flow;
    return { symbol: this.project.ownerAt(path, line, scope.routine)?.id ?? path, path, line };
  }
}
