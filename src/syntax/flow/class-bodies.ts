// For the languages in which a class's code names its members without `this.`, and declares the types of its fields.
import { getOrCreate } from "../../model/collections.js";
import type { Node } from "../tree/tree.js";
import { type FlowBuilder, lineOf } from "./builder.js";
import { type ClassShape, type FlowExpression, type FlowScope, type Name, UNKNOWN } from "./flow.js";

export interface ClassHead {
  readonly name: Node | undefined;
  readonly bases: FlowExpression[];
  readonly modifiers: readonly string[];
  /** The names that its body declares, each with whether it is static. */
  readonly members: ReadonlyMap<string, boolean>;
}

interface ClassBody {
  readonly shape: ClassShape;
  readonly members: ClassHead["members"];
  /** The scope that the class is written in, and what `this` is there. */
  readonly scope: FlowScope;
  readonly outerSelf: FlowExpression;
  /** All that each field is given, which grows as the class is read. */
  readonly values: Map<string, FlowExpression[]>;
}

const enclosing = new WeakMap<FlowBuilder, ClassBody[]>();

/** Innermost first. */
const bodiesOf = (b: FlowBuilder): ClassBody[] => getOrCreate(enclosing, b, () => []);

const valuesOf = (body: ClassBody, name: string): FlowExpression[] => getOrCreate(body.values, name, () => []);

/** `read` reads the members. */
export function readClass(b: FlowBuilder, node: Node, head: ClassHead, read: () => void): ClassShape {
  const { scope, self: outerSelf } = b;
  return b.class(node, head.name, head.bases, (shape) => {
    shape.modifiers = head.modifiers;
    bodiesOf(b).unshift({ shape, members: head.members, scope, outerSelf, values: new Map() });
    read();
    bodiesOf(b).shift();
  });
}

export const typeName = (b: FlowBuilder, node: Node, name = node.text): Name => ({
  ...b.name(node, name),
  isType: true,
});

/** A variable, a member of a class around it, or else a name that the graph must explain. */
export function bareName(b: FlowBuilder, node: Node, mayBeVariable = true): FlowExpression {
  const { text } = node;
  const bodies = bodiesOf(b);
  for (let scope: FlowScope | undefined = b.scope; scope; scope = scope.parent) {
    const at = bodies.findIndex((body) => body.scope === scope && body.members.has(text));
    const body = bodies[at];
    if (body) return b.member(body.members.get(text) ? body.shape : (bodies[at - 1]?.outerSelf ?? b.self), node);
    if (mayBeVariable && scope.names.has(text) && scope.parent) return b.name(node);
  }
  let { scope } = b;
  while (!mayBeVariable && scope.parent) scope = scope.parent;
  return { ...b.name(node), scope, ...(bodies.length > 0 && { receiver: b.self }) };
}

/** A field counts as some instance of its type only if nothing that it is given is known. */
export function declareField(
  b: FlowBuilder,
  name: Node,
  type: FlowExpression | undefined,
  given: readonly FlowExpression[],
): void {
  const [body] = bodiesOf(b);
  if (!body) return;
  const options = valuesOf(body, name.text);
  options.push(...given.filter((value) => value !== UNKNOWN));
  const value = ofType(type, { is: "either", options });
  b.addMember(body.shape, name.text, value);
  b.define(name.text, lineOf(name), value);
}

export const ofType = (type: FlowExpression | undefined, value: FlowExpression): FlowExpression =>
  type ? { is: "typed", type, value } : value;

/** Assigns to a variable or a member, however that is written. */
export function assignTo(b: FlowBuilder, written: FlowExpression, value: FlowExpression, node: Node): void {
  const target = written.is === "name" && written.receiver ? b.member(written.receiver, node, written.name) : written;
  const owner = target.is === "member" && (target.of.is === "self" ? target.of.type : target.of);
  const body = bodiesOf(b).find(({ shape }) => shape === owner);
  if (target.is === "member" && body?.members.has(target.name)) valuesOf(body, target.name).push(value);
  else b.assign(target, value, node);
}

/** In `url.append("/a").append(id);`, the variable `url` holds from then on what the calls give. */
export function keepBuilt(b: FlowBuilder, statement: Node, value: FlowExpression, isBuilder: RegExp): void {
  let start = value;
  while (start.is === "call" && start.callee.is === "member") start = start.callee.of;
  if (start === value || start.is !== "name" || start.receiver || !isBuilder.test(originOf(start))) return;
  b.assign(start, { is: "either", options: [value, start], isFallback: true }, statement);
}

/** The names in the declared type of a variable, or in the chain of calls that first made it. */
function originOf({ name, scope: start }: Name): string {
  let scope: FlowScope | undefined = start;
  while (scope && !scope.names.has(name)) scope = scope.parent;
  const namesIn = (value: FlowExpression | undefined): string => {
    if (value?.is === "typed") return namesIn(value.type);
    if (value?.is === "call") return namesIn(value.callee);
    return value?.is === "member" ? `${namesIn(value.of)}.${value.name}` : value?.is === "name" ? value.name : "";
  };
  return namesIn(scope?.names.get(name)?.[0]?.value);
}
