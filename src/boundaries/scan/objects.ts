// Makes the objects that rules speak of: routers, clients, producers and the like.
import type { FlowCall, FlowExpression, FlowParameter } from "../../syntax/flow/flow.js";
import type { FlowReader } from "../../syntax/flow/reader.js";
import type { Frameworks } from "../evaluate/evaluation.js";
import { Evaluator } from "../evaluate/evaluator.js";
import { gather } from "../evaluate/gather.js";
import type { ScanInputs } from "../evaluate/inputs.js";
import {
  asText,
  type BoundCall,
  type CallContext,
  EMPTY,
  type External,
  type FrameworkObject,
  type Instance,
  isKnown,
  joinTexts,
  type Need,
  needsOf,
  objectOf,
  text,
  type Values,
} from "../evaluate/values.js";
import type { Framework } from "../frameworks/framework.js";
import { filledByFixture } from "./fixtures.js";
import { MatchedCall } from "./matched-call.js";
import type { Rulebook, RuleMatch } from "./rulebook.js";

export const sharedIdOf = ({ name }: Framework): string => `shared ${name}`;
export const classIdOf = ({ id }: { readonly id: string }): string => `class ${id}`;
export const fileIdOf = (path: string): string => `file ${path}`;

const positionOf = ({ scope, at }: Pick<FlowCall, "scope" | "at">): string => `${scope.flow.path}:${at}`;

export class ObjectMaker implements Frameworks {
  readonly evaluator: Evaluator;

  constructor(
    inputs: ScanInputs,
    language: FlowReader,
    private readonly rulebook: Rulebook,
    cues: number,
  ) {
    this.evaluator = new Evaluator(inputs, language, cues, this);
  }

  matchesOf(
    trigger: "call" | "extends" | "assigns",
    callee: External,
    call: FlowCall,
    context: CallContext,
  ): readonly MatchedCall[] {
    return gather(this.rulebook.matching(trigger, callee), (match) => {
      const receivers = match.sharedKind ? this.shared(match, match.sharedKind, call, context) : [callee.object];
      return receivers.map((receiver) => new MatchedCall(this.evaluator, match, call, context, receiver));
    });
  }

  resultOf(callee: External, call: FlowCall, context: CallContext): Values | undefined {
    const results = gather(this.matchesOf("call", callee, call, context), (matched): Values => {
      const { gives, makes, derives } = matched.match.rule;
      if (gives === undefined || makes) return makes || derives ? this.subjectsOf(matched).map(objectOf) : [];
      return matched.values(gives);
    });
    return results.length > 0 ? results : undefined;
  }

  instanceOf(type: External, where: FlowExpression, needs: Need | undefined): Values {
    const kinds = this.rulebook.kindsOf(type);
    if (kinds.length === 0) return [];
    const flow = "flow" in where ? where.flow : "scope" in where ? where.scope.flow : undefined;
    const line = "line" in where ? where.line : 0;
    return kinds.map(({ framework, kind, match }) => {
      const around = framework.injected === "byClass" && flow ? this.evaluator.inputs.symbolsAt(flow.path, line) : [];
      const owner = around.find((symbol) => symbol.kind === "class");
      const own = owner ? classIdOf(owner) : `typed ${flow?.path}:${line}`;
      const id = framework.injected === "shared" ? sharedIdOf(framework) : own;
      const named = Object.entries(match?.rule.sets ?? {}).flatMap(([setting, selector]) => {
        const group = selector.startsWith("$") ? match?.groups[selector.slice(1)] : undefined;
        return group === undefined ? [] : [[setting, [text(group)]] as const];
      });
      // The base URL of a client that is known only by type may be anything. A router's prefix is left to its mounts.
      const base =
        framework.role === "client" && framework.rules.some(({ prefix }) => prefix)
          ? asText({ is: "unknown", hint: "" })
          : EMPTY;
      const isRoot = match?.rule.isRoot ?? false;
      return objectOf({
        id,
        framework,
        kind,
        base,
        path: EMPTY,
        isRoot,
        settings: Object.fromEntries(named),
        isAssumed: true,
        needs,
      });
    });
  }

  /** All instances of a class share an id, as the objects of a factory do, and `via` tells them apart. */
  inherited(base: External, instance: Instance, made: BoundCall | undefined): Values {
    const { symbol, madeAt } = instance;
    const constructed = made && this.resultOf(base, made.call, made.context);
    const objects = constructed ?? this.instanceOf(base, { is: "unknown" }, undefined);
    if (objects.length === 0) return [];
    const caller = madeAt && this.evaluator.frameOf(madeAt.call.scope.routine, madeAt.context)?.call;
    const via = madeAt && [madeAt.call, caller].flatMap((call) => (call ? `${positionOf(call)};` : [])).join("");
    const isBase = instance.needs && this.evaluator.members.classes.descendantsOf(symbol).length > 0;
    const own = {
      id: classIdOf(symbol),
      via,
      madeAt: madeAt?.call,
      isAssumed: !madeAt,
      needs: isBase ? instance.needs : needsOf(instance),
    };
    return gather(objects, (value) =>
      value.is === "external" && value.object ? [objectOf({ ...value.object, ...own })] : [],
    );
  }

  injects(name: string, path: string): boolean {
    return this.rulebook.injecting.get(name)?.some(({ paths }) => paths?.test(path) !== false) ?? false;
  }

  fixtureFor(parameter: FlowParameter): Values | undefined {
    const rules = this.rulebook.fixtures;
    return rules && filledByFixture(this.evaluator, rules, parameter);
  }

  /** The objects that a call acts on: those that it gives, or else its receiver. */
  subjectsOf(matched: MatchedCall): FrameworkObject[] {
    const { match, call, context } = matched;
    const { framework, rule } = match;
    // `Api(blueprint)` derives from its argument, and so is served wherever the blueprint is.
    const [host] = rule.makes
      ? matched.values(rule.gives).flatMap((value) => this.evaluator.members.objectsBehind(value))
      : [];
    const receiver = host ?? matched.receiver;
    const derived = host ? rule.makes : rule.derives;
    if (!rule.makes && !rule.derives) return receiver ? [receiver] : [];
    const given = Object.entries(rule.sets ?? {})
      .map(([setting, selector]) => [setting, matched.items(selector)] as const)
      .filter(([, values]) => values.length > 0);
    const settings = { ...receiver?.settings, ...Object.fromEntries(given) };
    // A queue that is declared without a name gets one of its own from the broker.
    if (rule.sets?.name && !settings.name?.some((name) => name.is !== "text" || name.text !== ""))
      settings.name = [text(`unnamed ${positionOf(call)}`)];
    const sharedIds = matched.items(rule.sharedBy).flatMap((value) => {
      if (value.is === "class") return classIdOf(value.symbol);
      return value.is === "text" && isKnown(value) ? `named ${value.text}` : [];
    });
    return matched.texts(rule.prefix).flatMap((prefix): FrameworkObject | FrameworkObject[] => {
      if (derived && receiver) {
        const path =
          framework.role === "client" ? EMPTY : joinTexts(receiver.path, text(prefix.text === "" ? "" : "/"), prefix);
        const base = framework.role === "client" && prefix.text !== "" ? prefix : receiver.base;
        // An injected client that is given a base of its own no longer has that of the others.
        const id = framework.injected && base !== receiver.base ? positionOf(call) : receiver.id;
        return { ...receiver, id, kind: derived, base, path, settings };
      }
      const caller = this.evaluator.frameOf(call.scope.routine, context)?.call;
      const own = { id: positionOf(call), via: caller && `${positionOf(caller)};` };
      return (sharedIds.length > 0 ? sharedIds.map((id) => ({ id })) : [own]).map((identity) => ({
        ...identity,
        madeAt: call,
        framework,
        kind: rule.makes ?? "",
        base: prefix,
        path: EMPTY,
        isRoot: rule.isRoot ?? false,
        settings,
        isAssumed: false,
      }));
    });
  }

  private shared({ framework }: RuleMatch, kind: string, call: FlowCall, context: CallContext): FrameworkObject[] {
    const common = { framework, kind, base: EMPTY, path: EMPTY, isRoot: true, settings: {}, isAssumed: false };
    if (!framework.filePrefixes) return [{ ...common, id: sharedIdOf(framework) }];
    for (let routine = call.scope.routine; routine; routine = routine.scope.routine) {
      const given = context.frames.get(routine)?.given;
      if (given)
        return given.flatMap((value) => (value.is === "external" && value.object ? { ...value.object, kind } : []));
    }
    const { path } = call.scope.flow;
    const [, prefix = ""] = framework.filePrefixes.find(([pattern]) => pattern.test(path)) ?? [];
    return [{ ...common, id: fileIdOf(path), base: text(prefix), isAssumed: call.scope.routine !== undefined }];
  }
}
