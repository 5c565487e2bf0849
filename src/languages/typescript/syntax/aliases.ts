import { SyntaxKind as Kind, NodeFlags } from "typescript/ast";
import { bindingRoot, finalValueOf, importedBy, loadedSpecifier, namingToken, type SyntaxNode } from "./nodes.js";

/** Whether a declaration is just another name for a value, so that a call of it is a call of that value. */
export function isPlainAlias(node: SyntaxNode): boolean {
  switch (node.kind) {
    case Kind.ShorthandPropertyAssignment:
      return true;
    case Kind.VariableDeclaration:
      return isImmutable(node) && (aliasedToken(node) !== undefined || importedBy(node.initializer) !== undefined);
    case Kind.BindingElement:
      return (
        node.parent.kind === Kind.ObjectBindingPattern &&
        !node.initializer &&
        !node.dotDotDotToken &&
        isImmutable(bindingRoot(node))
      );
    default:
      return aliasedToken(node) !== undefined || loadedSpecifier(finalValueOf(valueHeldBy(node))) !== undefined;
  }
}

/** The name on the right of `const a = b.c`, `{ a: c }`, `exports.a = c` or `export default c`. */
export function aliasedToken(node: SyntaxNode): SyntaxNode | undefined {
  return namingToken(finalValueOf(valueHeldBy(node)));
}

export function valueHeldBy(node: SyntaxNode): SyntaxNode | undefined {
  return node.kind === Kind.ExportAssignment ? node.expression : (node.initializer ?? node.right);
}

function isImmutable(declaration: SyntaxNode): boolean {
  if (declaration.kind !== Kind.VariableDeclaration) return false;
  return (declaration.parent.flags & NodeFlags.Const) !== 0 || importedBy(declaration.initializer) !== undefined;
}
