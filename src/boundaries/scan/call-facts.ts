// The facts of one call that a rule matches. What it leaves open is settled by trying its callers.

import type { FlowCall, FlowExpression, Routine, Self } from "../../syntax/flow/flow.js";

import { mayHold } from "../evaluate/conditions.js";
import type { Evaluator } from "../evaluate/evaluator.js";
import { type CallContext, type Frame, type Need, ROOT, routineOf } from "../evaluate/values.js";
import { type Fact, HOLE, type RequestFact } from "../facts.js";
import { isHosted } from "../frameworks/message-rules.js";
import type { EdgeOrigin } from "../places.js";
import { addProcedures } from "../procedures/effects.js";
import { Callers, selfOf } from "./callers.js";
import { Effects } from "./effects/effects.js";
import { addMessages } from "./effects/message-effects.js";
import { addFileMounts, addMounts } from "./effects/mount-effects.js";
import { addRequests } from "./effects/request-effects.js";
import { addRoutes } from "./effects/route-effects.js";
import { encloses, type MatchedCall } from "./matched-call.js";
import type { ObjectMaker } from "./objects.js";
import { patternFor } from "./rulebook.js";

/** How many calls deep a parameter is followed out to callers. */
const MAX_DEPTH = 8;
/** The callers that are tried for one call, at all depths together. */
const MAX_CALLERS = 5000;
/** A client of other people's servers is given up after this many callers whose requests fit no route. */
const MAX_VAIN_CALLERS = 60;

/** What the routes say of a request, as far as it is known. `HttpLinker` implements it. */
export interface Routing {
  isRouted(request: RequestFact, isStrict: boolean): boolean;
  hasRivals(request: RequestFact): boolean;
  reachedBy(request: RequestFact): string;
}

/** One way of reaching the call. */
interface Attempt {
  /** Where its edges start. */
  readonly from: FlowCall;
  /** The call and the callers that were chosen, innermost first. */
  readonly chain: readonly FlowCall[];
  readonly tried: readonly Need[];
}

export class CallFacts {
  private readonly evaluator: Evaluator;
  private readonly callers: Callers;
  private callersLeft = 0;
  private hasFoundRoute = false;
  private matchesNow: () => readonly MatchedCall[] = () => [];
  /** The calls by which the scan came into the functions around the call. Those have no other callers here. */
  private entries: ReadonlyMap<Routine, FlowCall> = new Map();

  constructor(
    private readonly objects: ObjectMaker,
    private readonly routing: Routing | undefined,
  ) {
    this.evaluator = objects.evaluator;
    this.callers = new Callers(this.evaluator);
  }

  of(call: FlowCall, context: CallContext, matchesNow: () => readonly MatchedCall[]): Fact[] {
    Object.assign(this, { matchesNow, callersLeft: MAX_CALLERS, hasFoundRoute: false, entries: entriesOf(context) });
    return this.factsOf({ from: call, chain: [call], tried: [] });
  }

  /**
   * A call that uses a parameter is evaluated once for each caller. With `api = (path) => fetch(path)`, the request
   * comes from whoever calls `api("/orders")`. With `` fetch(`/orders/${id}`) ``, which fits a route as it is, it stays here.
   */
  private factsOf(attempt: Attempt): Fact[] {
    const { evaluator } = this;
    const { from, chain, tried } = attempt;
    if (!evaluator.thoroughly(() => chain.every(({ guards = [] }) => mayHold(evaluator, guards, ROOT)))) return [];
    if (chain.some((call, at) => this.callers.isOverriddenAt(call, chain[at - 1]))) return [];
    const effects = new Effects(() => this.originOf(from));
    const matches = this.matchesNow();
    for (const matched of matches) this.addEffects(effects, matched);
    const { facts } = effects;
    const isPlaced = this.isPlaced(effects);
    this.hasFoundRoute ||= isPlaced || !this.routing;
    if (isPlaced) evaluator.reward();
    const rivalled = isPlaced ? this.amongRivals(effects, attempt) : undefined;
    if (rivalled) return rivalled;
    const wanted = [...(isPlaced ? [] : effects.pathNeeds), ...effects.needs].filter(
      (need) => !tried.includes(need) && !tried.includes(routineOf(need)),
    );
    const around = wanted.filter((need) => encloses(routineOf(need), chain.at(-1) ?? from));
    const [need = wanted[0]] = around.sort((a, b) => routineOf(b).start - routineOf(a).start);
    if (!need || tried.length >= MAX_DEPTH) return facts;
    const inTestsToo =
      need.is === "routine" &&
      // What a test constructs says nothing of the requests of other code.
      (encloses(need, from) || evaluator.inputs.source(from.scope.flow.path)?.role === "test") &&
      matches.some(({ match }) => match.framework.role !== "server" && !isHosted(match.framework.role));
    const made = need.is === "routine" && !isPlaced ? this.methodMadeBy(need, attempt) : undefined;
    const routine = made?.routine ?? routineOf(need);
    const entry = made ? undefined : this.entries.get(routine);
    if (need.is === "self" && !entry && this.runsForEverySubclass(need, chain))
      return this.forEachSubclass(need, attempt);
    const callers = made?.callers ?? (entry ? [entry] : this.callersFor(need, chain, inTestsToo));
    // Nobody is seen to call it, but the callers of another function may still help.
    if (callers.length === 0) return this.factsOf({ ...attempt, tried: [...tried, routine] });
    const deeper = callers.flatMap((caller) => {
      if (this.callersLeft-- <= (this.hasFoundRoute ? 0 : MAX_CALLERS - MAX_VAIN_CALLERS)) return facts;
      const moves = !isPlaced && encloses(routine, from);
      const next = {
        from: moves ? caller : from,
        chain: [...chain, caller],
        tried: [...tried, routine, ...this.untoldFactoryOf(routine, caller)],
      };
      return this.framesFor(routine, caller).flatMap((frames) => evaluator.choosing(frames, () => this.factsOf(next)));
    });
    // If no caller knows any more of a URL, one unlinked request here says it all.
    const shapes = new Set(facts.map(shapeOf));
    return !isPlaced && deeper.length > 0 && deeper.every((fact) => fact.is === "request" && shapes.has(shapeOf(fact)))
      ? facts
      : deeper;
  }

  /** With `` post(`/reports/${kind}`) ``, a caller that gives a word may reach another route than `/reports/:id`. */
  private amongRivals({ facts, pathNeeds }: Effects, { from, chain, tried }: Attempt): Fact[] | undefined {
    const { routing, evaluator } = this;
    const routine = pathNeeds.find((need) => need.is === "routine" && !tried.includes(need) && encloses(need, from));
    const requests = facts.filter((fact) => fact.is === "request");
    if (
      routine?.is !== "routine" ||
      tried.length >= MAX_DEPTH ||
      !requests.some((request) => routing?.hasRivals(request))
    )
      return undefined;
    const own = new Set(requests.map((request) => routing?.reachedBy(request)));
    const isOther = (fact: Fact): boolean => fact.is === "request" && !own.has(routing?.reachedBy(fact));
    const byCaller = this.callers.of(routine, false).flatMap((caller) => {
      const next = { from: caller, chain: [...chain, caller], tried: [...tried, routine] };
      return this.callersLeft-- > 0
        ? evaluator.choosing([[routine, { call: caller, outer: ROOT }]], () => this.factsOf(next))
        : [];
    });
    const others = byCaller.filter(isOther);
    return others.length === 0 ? undefined : others.length === byCaller.length ? others : [...facts, ...others];
  }

  private isPlaced({ facts, pathNeeds }: Effects): boolean {
    const requests = facts.filter((fact) => fact.is === "request");
    // A subclass may change the path, so it is settled only if that part is no more than a route's parameter.
    if (pathNeeds.some(({ is }) => is === "self"))
      return requests.length > 0 && requests.every((request) => this.routing?.isRouted(request, true));
    return (
      requests.some((request) => this.routing?.isRouted(request, false)) ||
      facts.some(
        (fact) =>
          fact.is === "invokes" ||
          (fact.is === "sends" && !/^(⟦[^⟧]*⟧)*$/.test(fact.topic) && !fact.key?.includes("⟦")),
      )
    );
  }

  /**
   * In `crud = (path) => ({ list: () => get(path) })`, `list` is like a method of a class: its request comes from
   * `tags.list()`, where it is known which call of `crud` made it.
   */
  private methodMadeBy(
    factory: Routine,
    { from, tried }: Attempt,
  ): { routine: Routine; callers: FlowCall[] } | undefined {
    let routine = from.scope.routine;
    while (routine && routine.scope.routine !== factory) routine = routine.scope.routine;
    if (!routine?.name || tried.includes(routine)) return undefined;
    const method = routine;
    const callers = this.callers.of(method, false);
    const isKnown = (call: FlowCall): boolean =>
      !encloses(factory, call) && this.callers.showsFactory(call, method, factory);
    return callers.length > 0 && callers.every(isKnown) ? { routine, callers } : undefined;
  }

  /** A method of the same class that nothing calls says nothing of the receiver. */
  private callersFor(need: Need, chain: readonly FlowCall[], inTestsToo: boolean): FlowCall[] {
    if (need.is === "routine") return this.callers.constructing(need, chain, this.callers.of(need, inTestsToo));
    return [...this.callers.of(need.routine, false), ...this.callers.bindingsOf(need.routine)].filter((call) => {
      const self = selfOf(call);
      return !self || self.type !== need.type || this.callers.isCalledFromOutside(self.routine);
    });
  }

  /** If a call does not show which of a factory's many results it is made on, none of them is guessed. */
  private untoldFactoryOf(routine: Routine, call: FlowCall): Routine[] {
    const factory = routine.scope.routine;
    if (!factory || encloses(factory, call)) return [];
    if (this.callers.showsFactory(call, routine, factory)) return [];
    return this.evaluator.members.classes.isCalledMoreThanOnce(factory) ? [factory] : [];
  }

  /** The function that `makeGetter("/api")` returns is called with that base, and with no other. */
  private framesFor(routine: Routine, call: FlowCall): (readonly [Routine, Frame])[][] {
    const own = [routine, { ...this.evaluator.frameOf(routine, ROOT), call, outer: ROOT }] as const;
    const callees = routine.scope.routine ? this.callers.calleesAt(call, routine) : [];
    const closures = callees.filter(({ context }) => context.frames.size > 0);
    return closures.length > 0 ? closures.map(({ context }) => [...context.frames, own]) : [[own]];
  }

  /**
   * A method that only a framework or its own class calls, such as a component's, runs for every subclass. In a class
   * whose other methods are called from outside, such as a service, a request that nothing asks for is unused.
   */
  private runsForEverySubclass({ routine, type }: Self, chain: readonly FlowCall[]): boolean {
    if (this.callers.isCalledFromOutside(routine)) return false;
    const isCalled = (method: FlowExpression): boolean =>
      method.is === "routine" && this.evaluator.inputs.callersOf(method, false).some((call) => !selfOf(call));
    const isOwnRequest = chain.slice(1).every((call) => selfOf(call));
    return (
      !isOwnRequest ||
      type.is !== "shape" ||
      ![...type.members.values()].flat().some((method) => method !== type.initializer && isCalled(method))
    );
  }

  private forEachSubclass(need: Self, attempt: Attempt): Fact[] {
    const { evaluator } = this;
    const own = evaluator.values(need.type, ROOT).flatMap((value) => (value.is === "class" ? value.symbol : []));
    const symbols = own.flatMap((symbol) => [symbol, ...evaluator.members.classes.descendantsOf(symbol)]);
    return symbols.flatMap((symbol) => {
      if (this.callersLeft-- <= 0) return [];
      const frame = {
        ...evaluator.frameOf(need.routine, ROOT),
        self: { is: "instance", symbol, context: ROOT },
      } as const;
      return evaluator.choosing([[need.routine, frame]], () =>
        this.factsOf({ ...attempt, tried: [...attempt.tried, need] }),
      );
    });
  }

  private addEffects(effects: Effects, matched: MatchedCall): void {
    const { rule } = matched.match;
    const { route, mount, request, sends, receives, handles, binds, enters, offers, invokes } = rule;
    if (!(route || mount || request || sends || receives || handles || binds || enters || offers || invokes)) return;
    const isMeant = Object.entries(rule.when ?? {}).every(([selector, pattern]) => {
      const texts = matched.texts(selector);
      if (texts.some(({ text }) => patternFor(pattern).test(text))) return true;
      // A caller may yet give what is asked for.
      if (request)
        effects.need(
          texts.flatMap(({ needs }) => needs),
          effects.pathNeeds,
        );
      return false;
    });
    if (!isMeant) return;
    const subjects = this.objects.subjectsOf(matched);
    matched.evaluator.thoroughly(() => {
      for (const subject of subjects.length > 0 ? subjects : [undefined]) {
        if (!isHosted(matched.match.framework.role)) effects.need([subject?.needs]);
        if (route) addRoutes(effects, matched, route, subject);
        if (mount) addMounts(effects, matched, mount, subject);
        if (enters && matched.match.framework.filePrefixes) addFileMounts(effects, matched, enters, subject);
        // In `send(http.post, url)`, the request comes from whoever gave the URL, so its arguments are followed anew.
        if (request) addRequests(effects, this.entries.size > 0 ? matched.within(ROOT) : matched, request, subject);
        if (sends || receives || handles || binds) addMessages(effects, matched, rule, subject);
        if (offers || invokes) addProcedures(effects, matched, subject);
      }
    });
  }

  private originOf({ scope, line }: FlowCall): EdgeOrigin {
    const { path } = scope.flow;
    return { symbol: this.evaluator.inputs.ownerAt(path, line, scope.routine)?.id ?? path, path, line };
  }
}

const shapeOf = (fact: Fact): string => (fact.is === "request" ? `${fact.method} ${fact.url.replace(HOLE, "…")}` : "");

function entriesOf(context: CallContext, found = new Map<Routine, FlowCall>()): Map<Routine, FlowCall> {
  for (const [routine, { call, outer }] of context.frames) {
    if (!call || found.has(routine)) continue;
    found.set(routine, call);
    if (outer) entriesOf(outer, found);
  }
  return found;
}
