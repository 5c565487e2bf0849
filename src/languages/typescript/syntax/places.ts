// Where in their lines a file's names stand.
import { SyntaxKind as Kind } from "typescript/ast";
import type { Extent, LineColumn } from "../../../model/positions.js";
import { isStringLike, namingToken, type SyntaxNode } from "./nodes.js";
import { statementOf } from "./signatures.js";

export type PlaceAt = (offset: number) => LineColumn;

/** A name in a string, as in `cart["total"]`, starts after the quote. */
export const placeOfName = (token: SyntaxNode, placeAt: PlaceAt): LineColumn =>
  placeAt(token.getStart() + (isStringLike(token) ? 1 : 0));

/** `nodes` are a symbol's overloads, or its getter and its setter. */
export function extentOf(nodes: readonly [SyntaxNode, ...SyntaxNode[]], name: string, placeAt: PlaceAt): Extent {
  return {
    column: placeAt(statementOf(nodes[0]).getStart()).column,
    endColumn: placeAt(statementOf(nodes.at(-1) ?? nodes[0]).end - 1).column + 1,
    names: nodes.flatMap((node) => {
      const token = namingTokensOf(node).find((each) => each?.text === name);
      if (token) return placeOfName(token, placeAt);
      const keyword = keywordNaming(node, name);
      return keyword === undefined ? [] : placeAt(keyword);
    }),
  };
}

/** For `function a() {}`, `["a"]() {}`, `b.a = …`, `defineProperty(b, "a", …)` and `b.c = function a() {}`. */
const namingTokensOf = ({
  name,
  left,
  right,
  expression,
  arguments: given,
}: SyntaxNode): (SyntaxNode | undefined)[] => [
  name,
  name?.expression,
  namingToken(left),
  given?.[1],
  (right ?? expression)?.name,
];

/** A constructor and a default export go by their keywords. */
function keywordNaming(node: SyntaxNode, name: string): number | undefined {
  if (name === "default" && node.kind !== Kind.ExportAssignment)
    return node.modifiers?.find(({ kind }) => kind === Kind.DefaultKeyword)?.getStart();
  if (node.kind !== Kind.Constructor && node.kind !== Kind.ExportAssignment) return undefined;
  const at = node.getSourceFile().text.indexOf(name, node.modifiers?.at(-1)?.end ?? node.getStart());
  return at >= 0 && at < (node.expression ?? node).end ? at : undefined;
}
