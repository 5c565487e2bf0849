// What an expression may be at run time, as far as reading the code can tell.
import { getOrCreate } from "../../model/collections.js";
import type { SymbolRow } from "../../store/source-reader.js";
import type { FlowCall, FlowExpression, Routine, Self, TableLiteral } from "../../syntax/flow/flow.js";
import { holeFor, type ObjectPath } from "../facts.js";
import type { Framework } from "../frameworks/framework.js";
import { gather } from "./gather.js";

/** What could settle an unknown value: the callers of a function, or the objects that a method is called on. */
export type Need = Routine | Self;

export const routineOf = (need: Need): Routine => (need.is === "self" ? need.routine : need);

/** One activation of a function: by a `call` in the code, or by a framework that passes it the `given` argument. */
export interface Frame {
  readonly call?: FlowCall;
  /** The context in which the call's arguments are evaluated. */
  readonly outer?: CallContext;
  readonly given?: Values;
  /** That argument is the last, and not the first. */
  readonly isGivenLast?: boolean | undefined;
  /** What a method is called on, if no call says. */
  readonly self?: Instance | undefined;
}

interface Turn {
  readonly item: FlowExpression;
  readonly value: Value;
  readonly outer?: Turn | undefined;
}

export interface CallContext {
  readonly frames: ReadonlyMap<Routine, Frame>;
  /** The instance whose members are being worked out. */
  readonly self?: Instance | undefined;
  /** What a loop's variable holds in the turn that is being worked out. */
  readonly turn?: Turn | undefined;
  readonly depth: number;
}

export interface BoundExpression {
  readonly expression: FlowExpression;
  readonly context: CallContext;
}

export interface BoundCall {
  readonly call: FlowCall;
  readonly context: CallContext;
}

export interface Text {
  readonly is: "text";
  readonly text: string;
  /** For each hole in turn, the function whose callers could fill it. */
  readonly needs: readonly (Need | undefined)[];
}

/** A router, a client, a producer or the like. */
export interface FrameworkObject extends Omit<ObjectPath, "base" | "path"> {
  readonly framework: Framework;
  readonly kind: string;
  readonly base: Text;
  readonly path: Text;
  readonly settings: Readonly<Record<string, Values>>;
  readonly isAssumed: boolean;
  readonly madeAt?: FlowCall | undefined;
  readonly needs?: Need | undefined;
}

/** A dependency's export by its path (`express.Router`), or with `object` a member of that (`get` of a router). */
export interface External {
  readonly is: "external";
  readonly path: string;
  readonly object?: FrameworkObject | undefined;
  /** `$HOST` for `process.env.HOST`. */
  readonly variable?: string | undefined;
  /** The import may be of the project's own code, so the graph is asked about its members first. */
  readonly mayBeInternal?: boolean | undefined;
}

export interface Instance {
  readonly is: "instance";
  readonly symbol: SymbolRow;
  readonly context: CallContext;
  readonly table?: TableLiteral;
  /** The call that constructed it. */
  readonly madeAt?: BoundCall;
  /** For `super`: the class above which members are looked for. */
  readonly above?: SymbolRow | undefined;
  readonly needs?: Need | undefined;
}

export type Callable = { readonly is: "function"; readonly context: CallContext } & (
  | { readonly routine: Routine; readonly symbol?: undefined }
  | { readonly routine?: undefined; readonly symbol: SymbolRow }
);

export type Value = (
  | Text
  | External
  | Instance
  | Callable
  | { readonly is: "class"; readonly symbol: SymbolRow }
  | { readonly is: "table"; readonly table: TableLiteral; readonly context: CallContext }
  | { readonly is: "list"; readonly items: readonly BoundExpression[] }
  | { readonly is: "module"; readonly path: string }
  | { readonly is: "unknown"; readonly hint: string; readonly needs?: Need | undefined }
) & {
  /** What it is called, if not by the name that it is declared with. */
  readonly givenName?: string | undefined;
  /** The call that returned it. In `auth(handler)` that leads back to the handler. */
  readonly madeBy?: BoundCall | undefined;
};

/** The alternatives. There are none for something that is known to be absent. */
export type Values = readonly Value[];

export const ROOT: CallContext = { frames: new Map(), self: undefined, turn: undefined, depth: 0 };
export const MAX_ALTERNATIVES = 64;
/** `s = s + s`, many times over, would fill the memory, and a text this long is no path. */
export const MAX_TEXT_LENGTH = 2000;

export const text = (written: string): Text => ({ is: "text", text: written.replace(/[⟦⟧]/g, "?"), needs: [] });
export const EMPTY = text("");
/** Most values are unknown. Made in one place they have one shape, and V8 reads them faster. */
export const unknownValue = (hint: string, needs?: Need, madeBy?: BoundCall, givenName?: string): Value => ({
  is: "unknown",
  hint,
  needs,
  madeBy,
  givenName,
});
export const unknown = (hint = "", needs?: Need): Values => [unknownValue(hint, needs)];
export const objectOf = (object: FrameworkObject): External => ({ is: "external", path: "", object });

export function entering(context: CallContext, routine: Routine, frame: Frame): CallContext {
  const depth = Math.max(context.depth, frame.outer?.depth ?? 0) + 1;
  return { frames: new Map(context.frames).set(routine, frame), self: undefined, turn: undefined, depth };
}

/** An expression that has one given value, as a loop's variable has in one turn. */
export function standingFor(value: Value, context: CallContext): BoundExpression {
  const item: FlowExpression = { is: "item", of: { is: "unknown" }, index: undefined };
  return { expression: item, context: { ...context, turn: { item, value, outer: context.turn } } };
}

export function needsOf(value: Value): Need | undefined {
  if (value.is === "text") return value.needs.find(Boolean);
  if (value.is === "external") return value.object?.needs;
  // A method's receiver matters only for the members that a subclass supplies.
  if (value.is === "instance") return value.needs?.is === "self" ? undefined : value.needs;
  return value.is === "unknown" ? value.needs : undefined;
}

/** False for what has only a name and no value, such as `process.env.HOST`. */
export function isKnown(value: Value): boolean {
  if (value.is === "text") return !value.text.startsWith("⟦") || !/^(⟦[^⟧]*⟧)+$/.test(value.text);
  return value.is === "external" ? value.object !== undefined : value.is !== "unknown";
}

/** Drops repeats. Unknown values count as one if the same callers could settle them, whatever their hints. */
export function distinct(values: Values): Value[] {
  const seen = new Map<unknown, Set<unknown>>();
  return values.filter((value) => {
    const [kind, detail] = identityOf(value);
    const details = getOrCreate(seen, kind, () => new Set());
    return !details.has(detail) && details.add(detail);
  });
}

function identityOf(value: Value): readonly [unknown, unknown] {
  if (value.is === "text") return [`text ${value.text}`, needsOf(value)];
  if (value.is === "external") return [`${value.path} ${value.variable}`, value.object];
  if (value.is !== "unknown" || value.hint.startsWith("$")) return [undefined, value];
  // What wraps something may be a handler.
  return [value.madeBy?.call.positional.length ? value.madeBy.call : "unknown", value.needs];
}

/** Leaves out what is only unknown or assumed, if anything else is left. */
export function preferKnown(values: Values): Values {
  const isSure = (value: Value): boolean =>
    isKnown(value) &&
    !(value.is === "external" && value.object?.isAssumed) &&
    !(value.is === "text" && value.text === "");
  return values.some(isSure) ? values.filter(isSure) : values;
}

/** The value of `a ?? b`. If `a` is a parameter it is kept beside `b`, so that the function's callers are tried. */
export function firstKnown(options: readonly (() => Values)[]): Values {
  let unsettled: Values = [];
  for (const option of options) {
    const values = option();
    const known = values.filter((value) => isKnown(value) && !(value.is === "text" && value.text === ""));
    if (known.length > 0) return [...unsettled.filter(needsOf), ...known];
    // In `options.fetch ?? fetch`, the second is a function that rules may speak of.
    const isWorthKeeping = (value: Value): boolean =>
      value.is === "external" ? !value.variable : needsOf(value) !== undefined;
    unsettled = unsettled.every((value) => value.is === "text" && value.text === "")
      ? values
      : [...unsettled, ...values.filter(isWorthKeeping)];
  }
  return unsettled;
}

/**
 * What is unknown becomes a hole. That of an environment variable is `⟦$NAME⟧`, so two readers of one variable match.
 */
export function asText(value: Value): Text {
  if (value.is === "text") return value;
  const [named] = value.is === "external" ? (value.object?.settings.name ?? []) : [];
  if (named) return asText(named);
  const path = value.is === "external" ? (value.variable ?? value.path) : "";
  return { is: "text", text: holeFor(value.is === "unknown" ? value.hint : path), needs: [needsOf(value)] };
}

export function joinTexts(...parts: readonly Text[]): Text {
  let joined = "";
  for (const part of parts) joined += part.text;
  return { is: "text", text: joined, needs: gather(parts, (part) => part.needs) };
}

/** Every way of putting one alternative of each part end to end. */
export function concatenate(parts: readonly (string | Values)[]): Text[] {
  let results: readonly Text[] = [EMPTY];
  for (const part of parts) {
    const options = typeof part === "string" ? [text(part)] : (part.length > 0 ? part : unknown()).map(asText);
    const tails = options.length > 1 ? [...new Map(options.map((option) => [option.text, option])).values()] : options;
    const heads = results.slice(0, Math.ceil(MAX_ALTERNATIVES / tails.length));
    results = gather(heads, (head) => tails.map((tail) => joinTexts(head, tail))).slice(0, MAX_ALTERNATIVES);
  }
  return results.map((result) => (result.text.length > MAX_TEXT_LENGTH ? asText({ is: "unknown", hint: "" }) : result));
}
