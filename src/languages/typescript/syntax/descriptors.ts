import { SyntaxKind as Kind } from "typescript/ast";
import { declaredName, dottedName, isFunctionValue, isStringLike, type SyntaxNode, unwrap } from "./nodes.js";

/** A property that `Object.defineProperty` or `Object.defineProperties` gives a function, a getter or a setter. */
export interface DefinedProperty {
  /** Not known if it is computed. */
  readonly name: string | undefined;
  readonly receiver: SyntaxNode | undefined;
  readonly descriptor: SyntaxNode;
}

const DEFINES_ONE = /^(Object|Reflect)\.defineProperty$/;
const DEFINES_MANY = /^Object\.(defineProperties|create)$/;
const DESCRIPTOR_KEY = /^(get|set|value)$/;

/** `node` is the call that defines one property, or an entry in the table of a call that defines many. */
export function propertyDefinedBy(node: SyntaxNode): DefinedProperty | undefined {
  if (node.kind === Kind.CallExpression) {
    if (node.arguments?.length !== 3 || !DEFINES_ONE.test(dottedName(node.expression) ?? "")) return undefined;
    const [receiver, key, descriptor] = node.arguments;
    return described(isStringLike(key) ? declaredName(key) : undefined, receiver, descriptor);
  }
  const call = node.kind === Kind.PropertyAssignment ? node.parent.parent : undefined;
  if (call?.kind !== Kind.CallExpression || call.arguments?.at(1) !== node.parent) return undefined;
  const callee = dottedName(call.expression) ?? "";
  if (!DEFINES_MANY.test(callee)) return undefined;
  const receiver = callee === "Object.create" ? undefined : call.arguments.at(0);
  return described(declaredName(node.name), receiver, node.initializer);
}

/** Whether a node is the `get`, `set` or `value` of a descriptor: a part of the property, with no name of its own. */
export function isDescriptorFunction(entry: SyntaxNode): boolean {
  const isEntry = entry.kind === Kind.MethodDeclaration || entry.kind === Kind.PropertyAssignment;
  if (!isEntry || entry.parent.kind !== Kind.ObjectLiteralExpression || !holdsFunction(entry)) return false;
  let holder = entry.parent.parent;
  while (unwrap(holder) !== holder) holder = holder.parent;
  return propertyDefinedBy(holder)?.descriptor === entry.parent;
}

function described(
  name: string | undefined,
  receiver: SyntaxNode | undefined,
  written: SyntaxNode | undefined,
): DefinedProperty | undefined {
  const descriptor = unwrap(written);
  if (descriptor?.kind !== Kind.ObjectLiteralExpression) return undefined;
  return [...(descriptor.properties ?? [])].some(holdsFunction) ? { name, receiver, descriptor } : undefined;
}

function holdsFunction(entry: SyntaxNode): boolean {
  if (!DESCRIPTOR_KEY.test(entry.name?.text ?? "")) return false;
  return entry.kind === Kind.MethodDeclaration || isFunctionValue(unwrap(entry.initializer));
}
