import { OWN_NAME } from "../../syntax/declarations.js";
import { type SyntaxRules, vscodeWasm } from "../../syntax/grammar.js";
import type { NameExpression } from "../../syntax/parsed-file.js";
import { type Meaning, wordSet } from "../parsed/meaning.js";
import { withoutConditionals } from "../syntax-only/conditionals.js";
import { COMMON_NAMES, syntaxOnly } from "../syntax-only/dialect.js";
import { SyntaxOnlyNames } from "../syntax-only/names.js";

const SYNTAX: SyntaxRules = {
  queries: "csharp",
  moreKeywords: "null void bool byte char decimal double float int long object short string uint ulong",
  wasm: vscodeWasm("c-sharp"),
  rewrite: withoutConditionals,
  constructorName: OWN_NAME,
};

class CSharpNames extends SyntaxOnlyNames {
  /** `[Audit]` stands for the class `AuditAttribute`, if there is one. */
  override name(expression: NameExpression): Meaning | undefined {
    const full =
      expression.flags.has("attribute") && this.global({ ...expression, name: `${expression.name}Attribute` });
    return full && full.is === "declared" ? full : super.name(expression);
  }
}

export const dialect = syntaxOnly(
  () => SYNTAX,
  {
    importsByUse: true,
    nestsNamespaces: true,
    commonNames: wordSet(`${COMMON_NAMES.replace(/\b\w/g, (letter) => letter.toUpperCase())} ContainsKey Dispose
    GetEnumerator GetHashCode GetType GetValue Invoke Select Single ToArray ToList TryGetValue Where WriteLine`),
  },
  CSharpNames,
);
