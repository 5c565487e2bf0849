import { SyntaxKind as Kind } from "typescript/ast";
import { Account } from "../../../model/occurrences/account.js";
import type { OccurrenceKind } from "../../../model/occurrences/kinds.js";
import { dottedName, type SyntaxNode } from "./nodes.js";

const TEXTS: ReadonlyMap<Kind, OccurrenceKind> = new Map([
  [Kind.StringLiteral, "string"],
  [Kind.NoSubstitutionTemplateLiteral, "string"],
  [Kind.TemplateHead, "string"],
  [Kind.TemplateMiddle, "string"],
  [Kind.TemplateTail, "string"],
  [Kind.RegularExpressionLiteral, "string text"],
  [Kind.JsxText, "string text"],
]);

const isTestTitle = ({ parent, end }: SyntaxNode): boolean =>
  parent.kind === Kind.CallExpression &&
  parent.arguments?.at(0)?.end === end &&
  parent.arguments.length > 1 &&
  /^(describe|suite|it|test)(\.\w+)*$/.test(dottedName(parent.expression) ?? "");

export const isText = (kind: Kind): boolean => TEXTS.has(kind);

/**
 * Accounts for a file's strings and comments. Every name in its code declares something or is a site, so the code starts
 * as explained, and resolving adds the sites that lead nowhere.
 */
export function accountOf(text: string, literals: readonly SyntaxNode[], specifiers: readonly SyntaxNode[]): Account {
  const account = new Account(text, "explained");
  for (const node of literals)
    account.mark(
      node.kind === Kind.JsxText ? node.pos : node.getStart(),
      node.end,
      isTestTitle(node) ? "string text" : (TEXTS.get(node.kind) ?? "string"),
    );
  // The tree has no comments. Outside a literal, these two characters can start nothing else.
  const opening = /\/[/*]/g;
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    if (!account.isMarked(found.index, "explained")) continue;
    const end = text.indexOf(found[0] === "//" ? "\n" : "*/", found.index + 2);
    opening.lastIndex = end < 0 ? text.length : end + (found[0] === "//" ? 1 : 2);
    account.mark(found.index, opening.lastIndex, "prose");
  }
  for (const node of specifiers) account.mark(node.getStart(), node.end, "explained");
  return account;
}
