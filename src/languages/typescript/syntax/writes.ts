import { SyntaxKind as Kind, NodeFlags } from "typescript/ast";
import { append } from "../../../model/collections.js";
import {
  bindingRoot,
  declaredName,
  isFunctionKind,
  isIdentifier,
  namingToken,
  type SyntaxNode,
  unwrap,
} from "./nodes.js";

/** Collects what a file assigns to. It goes by names alone, and so may find too much but never too little. */
export class Writes {
  /** The variables that get a value other than the one they are declared with. */
  readonly names = new Set<string>();
  /** For each variable, the indexes of the functions that assign to it. */
  readonly writers = new Map<string, Set<number>>();
  /** The targets such as `holder.name`, by the member's name. */
  readonly members = new Map<string, SyntaxNode[]>();
  private readonly hoisted = new Set<string>();

  note(node: SyntaxNode): void {
    switch (node.kind) {
      case Kind.BinaryExpression: {
        const operator = node.operatorToken?.kind ?? Kind.Unknown;
        if (operator >= Kind.FirstAssignment && operator <= Kind.LastAssignment) this.noteTarget(node.left);
        break;
      }
      case Kind.ForInStatement:
      case Kind.ForOfStatement:
        this.noteTarget(node.initializer);
        break;
      case Kind.Parameter:
      case Kind.VariableDeclaration:
      case Kind.BindingElement:
        this.noteDeclaration(node);
        break;
    }
  }

  /** A `var` can be declared again, also over a parameter, and that assigns to it. */
  private noteDeclaration(node: SyntaxNode): void {
    const root = bindingRoot(node);
    const isList = root.parent.kind === Kind.VariableDeclarationList;
    if (node.name?.kind !== Kind.Identifier || (isList && root.parent.flags & NodeFlags.BlockScoped)) return;
    let scope = root.parent;
    while (isList && scope.kind !== Kind.SourceFile && !isFunctionKind(scope.kind)) scope = scope.parent;
    const key = `${scope.index} ${node.name.text}`;
    if (this.hoisted.has(key)) this.names.add(node.name.text ?? "");
    this.hoisted.add(key);
  }

  private noteVariable(target: SyntaxNode): void {
    const name = target.text ?? "";
    this.names.add(name);
    this.writers.set(name, (this.writers.get(name) ?? new Set()).add(functionAround(target).index));
  }

  private noteTarget(written: SyntaxNode | undefined): void {
    const target = unwrap(written);
    switch (target?.kind) {
      case Kind.Identifier:
        this.noteVariable(target);
        break;
      case Kind.PropertyAccessExpression:
      case Kind.ElementAccessExpression: {
        const name = namingToken(target)?.text;
        if (name === undefined || isEmptiedBy(target.parent)) break;
        append(this.members, name, target);
        break;
      }
      case Kind.ArrayLiteralExpression:
      case Kind.ObjectLiteralExpression:
      case Kind.SpreadElement:
      case Kind.SpreadAssignment:
        target.forEachChild((child) => this.noteTarget(child));
        break;
      case Kind.PropertyAssignment:
        this.noteTarget(target.initializer);
        break;
      case Kind.ShorthandPropertyAssignment:
        this.noteTarget(target.name);
        break;
    }
  }
}

/** At the top level, that is the file. */
export function functionAround(node: SyntaxNode): SyntaxNode {
  let scope = node.parent;
  while (scope.kind !== Kind.SourceFile && !isFunctionKind(scope.kind)) scope = scope.parent;
  return scope;
}

/** The name of the member that an object literal's entry, or an assignment, gives a value. */
export function memberNameOf(node: SyntaxNode): string | undefined {
  if (node.kind === Kind.BinaryExpression) return node.left?.name?.text;
  const isEntry = node.kind === Kind.PropertyAssignment || node.kind === Kind.ShorthandPropertyAssignment;
  return isEntry ? declaredName(node.name) : undefined;
}

/** After `a.b = undefined` no call of `a.b` reaches anything else. Compilers emit chains of these ahead of exports. */
export function isEmptiedBy(assignment: SyntaxNode): boolean {
  let value = assignment;
  while (value.operatorToken?.kind === Kind.EqualsToken && value.right) value = value.right;
  return value.kind === Kind.VoidExpression || value.kind === Kind.NullKeyword || isIdentifier(value, "undefined");
}
