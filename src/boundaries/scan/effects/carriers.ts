// Which emitter or signal a call is about. Two of them never share an event, whatever its name.

import type { SymbolRow } from "../../../store/source-reader.js";
import type { FlowCall, FlowExpression, FlowScope } from "../../../syntax/flow/flow.js";
import { MAX_ANCESTORS } from "../../evaluate/classes.js";
import type { Evaluator } from "../../evaluate/evaluator.js";
import type { FrameworkObject, Instance, Value } from "../../evaluate/values.js";
import type { Carrier } from "../../message-facts.js";
import type { MatchedCall } from "../matched-call.js";
import type { Effects } from "./effects.js";

const positionOf = ({ scope, at }: FlowCall): string => `${scope.flow.path}:${at}`;
const isInstance = (value: Value): value is Instance => value.is === "instance";

/** The variable or the member that a call's result is put into, and whether that outlives the call's function. */
export function holderOf(call: FlowCall): { readonly name: string; readonly isKept: boolean } | undefined {
  const gives = (value: FlowExpression): boolean =>
    value === call ||
    ((value.is === "typed" || value.is === "guarded") && gives(value.value)) ||
    (value.is === "either" && value.options.some(gives));
  for (let scope: FlowScope | undefined = call.scope; scope; scope = scope.parent)
    for (const [name, writes] of scope.names)
      if (writes.some(({ value }) => gives(value))) return { name, isKept: scope.routine !== call.scope.routine };
  const { target } = call.scope.flow.assignments.find(({ value }) => gives(value)) ?? {};
  return target && { name: target.name, isKept: true };
}

/** Each call of a factory makes another object, unless the factory keeps the one that it made. */
const factoryCallOf = (made: FlowCall, caller: string | undefined): string[] =>
  caller && !holderOf(made)?.isKept ? [caller] : [];

/** A class and its bases, the most general first. */
function lineageOf(evaluator: Evaluator, symbol: SymbolRow, depth = 0): string[] {
  const [base] = depth > MAX_ANCESTORS ? [] : evaluator.inputs.above(symbol, "extends");
  return [...(base ? lineageOf(evaluator, base, depth + 1) : []), symbol.id];
}

export function carrierOfObject({ id, via, madeAt, isAssumed }: FrameworkObject): Carrier {
  return { kinds: [id], origins: madeAt ? factoryCallOf(madeAt, via) : [], isAssumed };
}

/** The carriers of a call such as `bus.emit(…)`. An instance counts if it is the emitter, or made it for itself. */
export function carriersCalledOn(
  effects: Effects,
  { evaluator, call, context }: MatchedCall,
  object: FrameworkObject,
): Carrier[] {
  const receiver = call.callee.is === "member" ? call.callee.of : undefined;
  const emitters = evaluator.values(receiver, context).filter(isInstance);
  const makers = evaluator
    .values(receiver?.is === "member" ? receiver.of : undefined, context)
    .filter(isInstance)
    .filter(({ symbol }) => object.madeAt && isMadeBy(evaluator, symbol, object.madeAt));
  const owners = emitters.length > 0 ? emitters : makers;
  effects.need(owners.map(({ needs }) => needs));
  if (owners.length === 0) return [carrierOfObject(object)];
  return owners.map(({ symbol, madeAt }) => {
    const caller = madeAt && evaluator.frameOf(madeAt.call.scope.routine, madeAt.context)?.call;
    return {
      kinds: [...(emitters.length > 0 ? [] : [object.id]), ...lineageOf(evaluator, symbol)],
      origins: madeAt ? [positionOf(madeAt.call), ...factoryCallOf(madeAt.call, caller && positionOf(caller))] : [],
      isAssumed: false,
    };
  });
}

function isMadeBy(evaluator: Evaluator, symbol: SymbolRow, made: FlowCall): boolean {
  const shape = made.scope.flow.shapes.find(({ start, end }) => start < made.at && made.at <= end);
  const maker = shape && evaluator.inputs.symbolOf(shape);
  return maker !== undefined && lineageOf(evaluator, symbol).includes(maker.id);
}
