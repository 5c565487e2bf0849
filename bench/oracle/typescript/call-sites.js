import ts from "typescript5";
import { finalName, unwrapValue } from "./expressions.js";

/**
 * Lists a file's call sites. `anchor` gives a site its line, and `name` is the node to resolve, which is absent when
 * the callee has no name, as in `make()()`.
 */
export function findCallSites(sourceFile) {
  const sites = [];
  const pending = [sourceFile];
  while (pending.length > 0) {
    const node = pending.pop();
    const callee = calleeOf(node);
    if (callee) sites.push(describeSite(node, callee));
    ts.forEachChild(node, (child) => void pending.push(child));
  }
  return sites.sort((first, second) => first.anchor.pos - second.anchor.pos);
}

function calleeOf(node) {
  if (ts.isCallExpression(node) || ts.isNewExpression(node)) return node.expression;
  if (ts.isTaggedTemplateExpression(node)) return node.tag;
  if (ts.isJsxOpeningLikeElement(node)) return isIntrinsicTag(node.tagName) ? undefined : node.tagName;
  // The call in `@decorate()` is already a site of its own.
  if (ts.isDecorator(node) && !ts.isCallExpression(unwrapValue(node.expression))) return node.expression;
  return undefined;
}

const isIntrinsicTag = (tag) => ts.isJsxNamespacedName(tag) || (ts.isIdentifier(tag) && /^[a-z]|-/.test(tag.text));

function describeSite(node, callee) {
  if (callee.kind === ts.SyntaxKind.SuperKeyword) {
    const clauses = ts.findAncestor(node, ts.isClassLike)?.heritageClauses;
    const base = clauses?.find((clause) => clause.token === ts.SyntaxKind.ExtendsKeyword)?.types[0];
    return { anchor: callee, name: base && finalName(base) };
  }
  const name = finalName(callee);
  return { anchor: name ?? callee, name };
}
