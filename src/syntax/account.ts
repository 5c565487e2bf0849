import { Account } from "../model/occurrences/account.js";
import { markMarkup } from "../model/occurrences/markup.js";
import type { Captures } from "./captures.js";
import type { Structure } from "./structure.js";

/** What `@text.KIND` can say of a node. A later one overrides an earlier one. */
const TEXT_KINDS = ["string", "prose", "key", "import"] as const;

/**
 * Accounts for a file's words as far as its syntax can. A word that no pattern captured stays `unread`, so a gap in the
 * queries makes an answer less certain, and never wrong. Resolving the sites adds those that lead nowhere.
 */
export function accountOf(text: string, keywords: RegExp, { regions }: Structure, captures: Captures): Account {
  const account = new Account(text, "unread");
  account.markAll(keywords, "explained");
  for (const role of ["identifier", "label", "self", "ownType", "import", "importStatement"]) {
    const isAlwaysKnown = role !== "identifier";
    for (const { node } of captures.all(role))
      if (isAlwaysKnown || !regions.at(node.startIndex).isIgnored)
        account.mark(node.startIndex, node.endIndex, "explained");
  }
  for (const role of ["member", "call", "definition", "local", "namespace"]) {
    for (const { name } of captures.all(role)) if (name) account.mark(name.startIndex, name.endIndex, "explained");
  }
  const texts = captures.all("text");
  const imports = captures.all("import").map(({ node }) => node);
  for (const kind of TEXT_KINDS) {
    for (const { node, variant } of texts) if (variant === kind) account.mark(node.startIndex, node.endIndex, kind);
    if (kind === "string") for (const node of imports) account.mark(node.startIndex, node.endIndex, "explained");
  }
  for (const { node, variant } of texts) if (variant === "markup") markMarkup(account, node.startIndex, node.endIndex);
  for (const { node } of captures.all("comment")) account.mark(node.startIndex, node.endIndex, "prose");
  return account;
}
