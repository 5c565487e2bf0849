import { Account, type Marking } from "../model/occurrences/account.js";
import type { OccurrenceKind } from "../model/occurrences/kinds.js";
import { markMarkup } from "../model/occurrences/markup.js";
import type { Captures } from "./captures.js";
import type { Grammar } from "./grammar.js";
import type { Site } from "./parsed-file.js";
import type { Structure } from "./structure.js";
import type { Node } from "./tree/tree.js";

/**
 * Accounts for a file's words as far as its syntax can. A word that no pattern captured stays `unread`, so a gap in the
 * queries makes an answer less certain, and never wrong. Resolving the sites adds those that lead nowhere.
 */
export function accountOf(
  text: string,
  { keywords, rules }: Grammar,
  { binds }: Structure,
  captures: Captures,
  sites: readonly Site[],
): Account {
  const account = new Account(text, "unread");
  const mark = ({ startIndex, endIndex }: Node, marking: Marking): void => account.mark(startIndex, endIndex, marking);
  const texts = captures.all("text");
  const markTexts = (kind: OccurrenceKind): void => {
    for (const { node, variant } of texts) if (variant === kind) mark(node, kind);
  };
  account.markAll(keywords, "explained");
  for (const { expression } of sites)
    account.mark(expression.offset, expression.offset + expression.name.length, "explained");
  for (const role of ["label", "self", "ownType", "super", "importStatement"])
    for (const { node } of captures.all(role)) mark(node, "explained");
  markTexts("string");
  // These can stand inside a string, as in `"${cart.total}"`.
  const startsSite = new Uint8Array(text.length);
  for (const { expression } of sites) startsSite[expression.offset] = 1;
  for (const { node } of captures.all("identifier"))
    if (startsSite[node.startIndex] || binds[node.id]) mark(node, "explained");
  for (const role of ["definition", "local", "namespace"])
    for (const { name } of captures.all(role)) if (name) mark(name, "explained");
  for (const { node } of captures.all("import")) mark(node, "explained");
  for (const kind of ["prose", "key", "import"] as const) markTexts(kind);
  for (const { node, variant } of texts) if (variant === "markup") markMarkup(account, node.startIndex, node.endIndex);
  for (const { node } of captures.all("comment")) mark(node, "prose");
  rules.markCode?.(account);
  return account;
}
