import { type ImportClause, type SyntaxRules, vscodeWasm } from "../../syntax/grammar.js";
import type { Node } from "../../syntax/tree/tree.js";
import { isDormant, pathAttributeOf } from "./attributes.js";
import { examples } from "./doc-examples.js";
import { kindMadeBy, unwrapItemMacros } from "./item-macros.js";
import { sitesIn } from "./tokens.js";

/** Any name that is not being declared. */
const USED_NAME = /(?<!\b(?:fn|let|mut|struct|enum) )\b\w+/g;

export const SYNTAX: SyntaxRules = {
  queries: "rust",
  moreKeywords: "self mut bool char str usize isize u8 u16 u32 u64 u128 i8 i16 i32 i64 i128 f32 f64 _",
  wasm: vscodeWasm("rust"),
  rewrite: unwrapItemMacros,
  refine(subject) {
    const variant = subject.variant || kindMadeBy(subject.node);
    const flags =
      variant === "macro" && isDormant(subject.node) ? new Set([...subject.flags, "dormant"]) : subject.flags;
    return variant ? { ...subject, variant, flags } : undefined;
  },
  sitesIn,
  markCode(account) {
    if (!/```|~~~/.test(account.text)) return;
    const lines = account.text.split("\n");
    const ofExamples = new Set(examples.linesIn(lines, false));
    let start = 0;
    lines.forEach((line, at) => {
      for (const { 0: word, index } of ofExamples.has(at + 1) ? line.matchAll(USED_NAME) : [])
        account.mark(start + index, start + index + word.length, "member");
      start += line.length + 1;
    });
  },
  importsIn,
  detailOf: pathAttributeOf,
};

function importsIn(node: Node): ImportClause[] {
  const marks = node.firstChild?.type === "visibility_modifier" ? ["public", "perSpace"] : ["perSpace"];
  const clause = (path: string, written: Node | null, alias: string | undefined, ...more: string[]) => [
    { path: path.replace(/\s+/g, "").replace(/::self$/, ""), written, alias, flags: new Set([...marks, ...more]) },
  ];
  const alias = (holder: Node): string | undefined => holder.childForFieldName("alias")?.text;
  if (node.type === "extern_crate_declaration") {
    const name = node.childForFieldName("name")?.text;
    return clause(name === "self" ? "crate" : `::${name}`, null, alias(node) ?? name);
  }
  const within = (tree: Node | null, prefix: string): ReturnType<typeof importsIn> => {
    const path = tree?.childForFieldName("path")?.text;
    switch (tree?.isExtra ? undefined : tree?.type) {
      case undefined:
        return [];
      case "use_list":
        return tree?.namedChildren.flatMap((each) => within(each, prefix)) ?? [];
      case "scoped_use_list":
        return within(tree?.childForFieldName("list") ?? null, `${prefix}${path ?? ""}::`);
      case "use_wildcard":
        return clause(`${prefix}${tree?.text}`.replace(/\s*::\s*\*$/, ""), null, undefined, "wildcard");
      case "use_as_clause": {
        const [written, name] = [tree?.childForFieldName("path") ?? null, alias(tree as Node)];
        return clause(prefix + path, written, name, ...(name === "_" ? ["bindsNothing"] : []));
      }
      default:
        return clause(prefix + tree?.text, tree, undefined);
    }
  };
  return within(node.childForFieldName("argument"), "");
}
