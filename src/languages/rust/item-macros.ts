// Macros are never expanded. These rules find the items that are plain to see in an invocation all the same.

import { blank } from "../../syntax/source-text.js";
import type { Node } from "../../syntax/tree/tree.js";
import { tokensOf } from "./tokens.js";

/** The grammar knows no macro that is named like a type or a keyword, no lone `$` or `~`, and no `safe` item. */
const UNPARSED = /\b(str|bool|char|try|[uif]\d+)!(?=[([{])|\$(?=\s*[)\]])|~(?= \$)|\bsafe(?= fn| static)/g;
const mended = (part: string): string => (part === "safe" ? blank(part) : part.toUpperCase().replace(/[$~]/, "_"));
const ITEM_KINDS = {
  fn: "function",
  struct: "struct",
  enum: "enum",
  trait: "trait",
  type: "type",
  const: "variable",
  static: "variable",
} as const;

/** What `make!(name, …)` declares, if the macro is in the same file and makes an item of its first argument. */
export function kindMadeBy(invocation: Node): (typeof ITEM_KINDS)[keyof typeof ITEM_KINDS] | undefined {
  const name = invocation.childForFieldName("macro")?.text;
  const definition = invocation.tree.rootNode
    .descendantsOfType("macro_definition")
    .find((each) => each?.childForFieldName("name")?.text === name);
  const variable = definition?.text.match(/[({[]\s*\$(\w+):\s*ident/)?.[1];
  const keyword =
    variable && definition?.text.match(new RegExp(`\\b(${Object.keys(ITEM_KINDS).join("|")}) \\$${variable}\\b`));
  return keyword ? ITEM_KINDS[keyword[1] as keyof typeof ITEM_KINDS] : undefined;
}

/** Turns `wrap! { items }` into `wrap!{}  items  `, so that the items inside are declared where they stand. */
export function unwrapItemMacros(root: Node, text: string, parses: (text: string) => boolean): string {
  let result = root.hasError ? text.replace(UNPARSED, mended) : text;
  for (const invocation of /^\s*[\w:]+!\s*[({]/m.test(text) ? root.descendantsOfType("macro_invocation") : []) {
    const holder = invocation?.parent?.type === "expression_statement" ? invocation.parent.parent : invocation?.parent;
    const [group, bang] = [invocation?.lastChild, invocation?.child(1)];
    if (!group || !bang || !/^(source_file|declaration_list)$/.test(holder?.type ?? "")) continue;
    // `lazy_static!` writes `static ref`, and `cfg_if!` puts its items in branches.
    let inside = group.text.slice(1, -1).replace(/(?<=\bstatic )ref\b/g, blank);
    if (/^\s*if\s+#\[cfg/.test(inside))
      inside = tokensOf(group)
        .slice(1, -1)
        .reduce((kept, token) => {
          const [start, end] = [token.startIndex - group.startIndex - 1, token.endIndex - group.startIndex - 1];
          const branch = token.firstChild?.type === "{" ? ` ${token.text.slice(1, -1)} ` : blank(token.text);
          return kept.slice(0, start) + branch + kept.slice(end);
        }, inside);
    if (!/\b(fn|struct|enum|trait|impl|mod|use|type|static|const)\s/.test(inside) || !parses(inside)) continue;
    const body = `${blank(text.slice(bang.endIndex, group.startIndex + 1))}${inside} `;
    const closed = body.replace(/^(\s*?) (\s*?) /, "$1{$2}");
    if (closed !== body) result = result.slice(0, bang.endIndex) + closed + result.slice(group.endIndex);
  }
  return result;
}
