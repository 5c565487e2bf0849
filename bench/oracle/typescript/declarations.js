/**
 * Decides from the contract which declarations are symbols. A declaration's standing is one of:
 *
 * - "symbol": a named function or a class at any depth; a member of a class, an interface or a named object type; a
 *   module-level variable; a default or CommonJS export; a variable or property that holds a function as written.
 * - "local": a parameter or a plain local, to which an edge is false.
 * - "optional": the contract does not say. These are members of anonymous types (in a signature, a cast or JSDoc),
 *   properties of plain objects that hold a computed value, and module-level bindings of `require`.
 */
import ts from "typescript5";
import {
  finalName,
  isAssignment,
  isFunctionOrClassExpression,
  isImportedValue,
  isMemberAccess,
  isTransparentWrapper,
  unwrapValue,
} from "./expressions.js";

/** A name can stand for a type and a namespace too, but a call can only mean its value. */
export function declaresValue(node) {
  if (ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) || ts.isModuleDeclaration(node)) return false;
  // The compiler lists the receiver of `a.b.c = 1` among the declarations of `a` and of `a.b`.
  if (ts.isIdentifier(node) || isMemberAccess(node)) return assignmentOf(node) !== undefined;
  return !ts.isSourceFile(node);
}

export function standingOf(node, symbol) {
  if (ts.isParameter(node)) return symbol.flags & ts.SymbolFlags.Property ? "symbol" : "local";
  if (ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node) || ts.isExportAssignment(node)) return "symbol";
  if (isFunctionOrClassExpression(node) || holdsFunction(node)) return "symbol";
  if (isVariable(node)) {
    if (!isModuleLevelVariable(node)) return "local";
    return bindsImport(node) ? "optional" : "symbol";
  }
  if (ts.isTypeLiteralNode(node.parent)) return hasNamedOwner(node.parent) ? "symbol" : "optional";
  if (ts.isClassElement(node) || ts.isTypeElement(node)) return "symbol";
  return isCommonJsExport(node) || isAssignedClassField(node) ? "symbol" : "optional";
}

/** Returns the name under which the graph lists a declaration, and the node that gives its line. */
export function nameOf(node, symbol) {
  const holder = isFunctionOrClassExpression(node) && holderOf(node);
  if (holder) return nameOf(holder, symbol);
  const assignment = assignmentOf(node);
  if (ts.isExportAssignment(node) || assignment?.left.getText() === "module.exports") {
    const value = unwrapValue(heldValue(node));
    return { name: (isFunctionOrClassExpression(value) && value.name?.text) || "default", anchor: value };
  }
  const name = assignment ? finalName(assignment.left) : node.name;
  return name ? { name: name.text ?? symbol.name, anchor: name } : { name: "default", anchor: node };
}

export const isVariable = (node) => ts.isVariableDeclaration(node) || ts.isBindingElement(node);

export function isModuleLevelVariable(node) {
  if (!isVariable(node)) return false;
  const statement = variableDeclarationOf(node)?.parent.parent;
  if (!statement || !ts.isVariableStatement(statement)) return false;
  return ts.isSourceFile(statement.parent) || ts.isModuleBlock(statement.parent);
}

export function bindsImport(node) {
  const initializer = variableDeclarationOf(node)?.initializer;
  return initializer !== undefined && isImportedValue(initializer);
}

export function isCommonJsExport(node) {
  const left = assignmentOf(node)?.left;
  if (!left || !isMemberAccess(left)) return false;
  return left.getText() === "module.exports" || /^(module\.)?exports$/.test(left.expression.getText());
}

export function heldValue(node) {
  if (ts.isExportAssignment(node)) return node.expression;
  if (ts.isVariableDeclaration(node) || ts.isPropertyAssignment(node)) return node.initializer;
  return assignmentOf(node)?.right;
}

function variableDeclarationOf(node) {
  const declaration = ts.isBindingElement(node) ? ts.walkUpBindingElementsAndPatterns(node) : node;
  return ts.isVariableDeclaration(declaration) ? declaration : undefined;
}

function assignmentOf(node) {
  if (isAssignment(node)) return node;
  return isAssignment(node.parent) && node.parent.left === node ? node.parent : undefined;
}

function holdsFunction(node) {
  const value = heldValue(node);
  return value !== undefined && isFunctionOrClassExpression(unwrapValue(value));
}

function holderOf({ parent }) {
  if (isTransparentWrapper(parent)) return holderOf(parent);
  if (isAssignment(parent)) return isMemberAccess(parent.left) ? parent : undefined;
  return heldValue(parent) || ts.isPropertyDeclaration(parent) ? parent : undefined;
}

function isAssignedClassField(node) {
  const receiver = assignmentOf(node)?.left.expression;
  return receiver?.kind === ts.SyntaxKind.ThisKeyword && ts.findAncestor(node, ts.isClassLike) !== undefined;
}

/** An object type is named when it is a type alias, or one of the parts that an alias joins. */
function hasNamedOwner({ parent }) {
  const joinsTypes =
    ts.isUnionTypeNode(parent) || ts.isIntersectionTypeNode(parent) || ts.isParenthesizedTypeNode(parent);
  return joinsTypes ? hasNamedOwner(parent) : ts.isTypeAliasDeclaration(parent);
}
