import { SyntaxKind as Kind } from "typescript/ast";
import { SymbolFlags } from "typescript/sync";
import type { SyntaxNode } from "../syntax/nodes.js";
import type { Questions } from "./questions.js";

/**
 * Whether a script declares a function or a variable that is also declared elsewhere in the shared global scope.
 * Unrelated scripts often do, each with its own `main`, and the compiler would send the calls of all to the first.
 */
export function clashes(file: SyntaxNode, questions: Questions): boolean {
  const names: string[] = [];
  const collect = (node: SyntaxNode): void => {
    if (node.kind === Kind.VariableStatement || node.kind === Kind.VariableDeclarationList) node.forEachChild(collect);
    const extendsNamesake = node.initializer?.left?.text === node.name?.text;
    const declaresValue =
      node.kind === Kind.ClassDeclaration || node.body || (node.kind === Kind.VariableDeclaration && !extendsNamesake);
    if (declaresValue && node.kind !== Kind.ModuleDeclaration && node.name?.text) names.push(node.name.text);
  };
  if (!/\.d\.[cm]?ts$/.test(file.getSourceFile().path)) file.forEachChild(collect);
  return names
    .map((name) => questions.checker.global(name, SymbolFlags.Value))
    .some((symbol) =>
      symbol()?.declarations.some(
        ({ path, kind }) => path !== file.getSourceFile().path && kind !== Kind.InterfaceDeclaration,
      ),
    );
}
