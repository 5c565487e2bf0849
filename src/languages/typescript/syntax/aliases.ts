import { SyntaxKind as Kind, ModifierFlags, NodeFlags } from "typescript/ast";
import { bindingRoot, finalValueOf, importedBy, loadedSpecifier, namingToken, type SyntaxNode } from "./nodes.js";

/** Whether a declaration starts as just another name for a value, so that a call of it is a call of that value. */
export function isPlainAlias(node: SyntaxNode): boolean {
  switch (node.kind) {
    case Kind.ShorthandPropertyAssignment:
      return true;
    case Kind.VariableDeclaration:
      return aliasedToken(node) !== undefined || importedBy(node.initializer) !== undefined;
    case Kind.BindingElement:
      return (
        node.parent.kind === Kind.ObjectBindingPattern &&
        !node.initializer &&
        !node.dotDotDotToken &&
        bindingRoot(node).kind === Kind.VariableDeclaration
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

/** Whether a variable keeps its first value. `isAssigned` says whether anything may assign to a name. */
export function keepsItsValue(variable: SyntaxNode, isAssigned: (name: string) => boolean): boolean {
  const root = bindingRoot(variable);
  if (root.parent.flags & NodeFlags.Const || importedBy(root.initializer)) return true;
  // What a namespace exports is a property, which any file can assign to.
  const statement = root.parent.parent;
  const isProperty = statement.parent.kind === Kind.ModuleBlock && statement.modifierFlags & ModifierFlags.Export;
  return !isProperty && !isAssigned(variable.name?.text ?? "");
}
