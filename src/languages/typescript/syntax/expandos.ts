import { SyntaxKind as Kind } from "typescript/ast";
import { getOrCreate } from "../../../model/collections.js";
import { finalValueOf, isFunctionValue, isJavaScript, type SyntaxNode } from "./nodes.js";

/**
 * A value that members are declared on by assignment. To an `open` one any value can be added; in a `table`, which is
 * written with entries, an assignment of data mostly changes one of them.
 */
export type Extensible = "open" | "table";

const byBlock = new WeakMap<SyntaxNode, ReadonlyMap<string, Extensible>>();

/** What a statement beside this assignment declares `name` as: a function or, in JavaScript, an object. */
export function extensibleBeside(assignment: SyntaxNode, name: string): Extensible | undefined {
  let statement = assignment.parent;
  while (statement.kind === Kind.BinaryExpression) statement = statement.parent;
  const block = statement.parent;
  const known = getOrCreate(byBlock, block, () => extensiblesIn(block));
  return known.get(name);
}

function extensiblesIn(block: SyntaxNode): Map<string, Extensible> {
  const found = new Map<string, Extensible>();
  const visit = (node: SyntaxNode): void => {
    if (node.kind === Kind.VariableStatement || node.kind === Kind.VariableDeclarationList) node.forEachChild(visit);
    const name = node.name?.kind === Kind.Identifier ? node.name.text : undefined;
    if (name === undefined || (node.kind === Kind.VariableDeclaration && node.type)) return;
    const value = finalValueOf(node.initializer);
    if (node.kind === Kind.FunctionDeclaration || isFunctionValue(value)) found.set(name, "open");
    else if (isJavaScript(node) && value?.kind === Kind.ObjectLiteralExpression) {
      found.set(name, value.properties?.length === 0 ? "open" : "table");
    }
  };
  block.forEachChild(visit);
  return found;
}
