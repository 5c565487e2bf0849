// Without its package, `expect(total()).toEqual({ sum: 1 })` is `any` from its start. The compiler would find that out
// only after checking every argument, and after searching all globals for a name that is spelled alike.
import { SyntaxKind as Kind } from "typescript/ast";
import { groupBy } from "../../../model/collections.js";
import type { SyntaxNode } from "../syntax/nodes.js";
import type { NameUse } from "../syntax/sites.js";

/**
 * What has no type if a root has none, each with that root: the names of members, object literals and lists of JSX
 * attributes. `roots` are all the uses of some names as values.
 */
export function dependentsOf(roots: readonly NameUse[]): Map<SyntaxNode, NameUse> {
  const dependents = new Map<SyntaxNode, NameUse>();
  for (const uses of groupBy(roots, ({ key }) => key).values()) {
    // An import is narrowed by `isCart(thing)`, though it leads nowhere.
    if (uses[0].binding && uses.some(({ token }) => !isOperand(token))) continue;
    for (const root of uses) {
      const note = (node: SyntaxNode): void => void dependents.set(node, root);
      for (let value = root.token; isOperand(value) || keepsType(value.parent); value = value.parent) {
        const { name, tagName, arguments: given } = value.parent;
        if (tagName) value.parent.forEachChild((part) => void (part.kind === Kind.JsxAttributes && note(part)));
        if (name?.kind === Kind.Identifier) note(name);
        if (given) for (const argument of given) noteLiterals(argument, note);
      }
    }
  }
  return dependents;
}

function isOperand(value: SyntaxNode): boolean {
  switch (value.parent.kind) {
    case Kind.PropertyAccessExpression:
    case Kind.ElementAccessExpression:
    case Kind.CallExpression:
    case Kind.NewExpression:
      return value.parent.expression === value;
    case Kind.JsxOpeningElement:
    case Kind.JsxSelfClosingElement:
      return value.parent.tagName === value;
    default:
      return false;
  }
}

const keepsType = ({ kind }: SyntaxNode): boolean =>
  kind === Kind.ParenthesizedExpression || kind === Kind.NonNullExpression || kind === Kind.AwaitExpression;

function noteLiterals(value: SyntaxNode | undefined, note: (literal: SyntaxNode) => void): void {
  if (value?.kind === Kind.ObjectLiteralExpression) {
    note(value);
    for (const { initializer } of value.properties ?? []) noteLiterals(initializer, note);
  } else if (value?.kind === Kind.ArrayLiteralExpression)
    for (const element of value.elements ?? []) noteLiterals(element, note);
}
