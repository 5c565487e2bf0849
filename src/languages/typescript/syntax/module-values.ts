import { SyntaxKind as Kind } from "typescript/ast";
import { importedBy, isFunctionValue, isIdentifier, type SyntaxNode, unwrap } from "./nodes.js";
import type { Outline } from "./outline.js";

/**
 * Whether the result of `require("…")` or `import("…")` is used as it stands, which makes the call a use of what the
 * module exports by default. It is not if it is thrown away, or only gets names whose own uses will count.
 */
export function isUsedWhole(call: SyntaxNode, outline: Outline): boolean {
  const isRequire = isIdentifier(call.expression, "require");
  let value = call;
  let isPromise = !isRequire;
  for (;;) {
    const { parent } = value;
    const method = isPromise && parent.parent?.expression === parent ? parent.name?.text : undefined;
    if (parent.kind === Kind.AwaitExpression) isPromise = false;
    else if (method === "then") return !isFunctionValue(unwrap(parent.parent.arguments?.at(0)));
    else if (method === "catch" || method === "finally") value = parent;
    else if (parent.expression === value && isAccess(parent)) {
      if (!isRequire) return false;
    } else if (unwrap(parent) === parent) break;
    value = value.parent;
  }
  const { parent } = value;
  if (parent.kind === Kind.ExpressionStatement || parent.kind === Kind.VoidExpression) return false;
  if (parent.kind !== Kind.VariableDeclaration || isPromise) return true;
  return isRequire && (outline.declared.has(parent.index) || !importedBy(parent.initializer));
}

const isAccess = ({ kind }: SyntaxNode): boolean =>
  kind === Kind.PropertyAccessExpression || kind === Kind.ElementAccessExpression;
