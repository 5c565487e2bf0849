import { OWN_NAME } from "../../syntax/declarations.js";
import { type SyntaxRules, vscodeWasm } from "../../syntax/grammar.js";
import { wordSet } from "../parsed/meaning.js";
import { withoutConditionals } from "../syntax-only/conditionals.js";
import { COMMON_NAMES, syntaxOnly } from "../syntax-only/dialect.js";

const SYNTAX: SyntaxRules = {
  queries: "csharp",
  wasm: vscodeWasm("c-sharp"),
  rewrite: withoutConditionals,
  constructorName: OWN_NAME,
};

export const dialect = syntaxOnly(() => SYNTAX, {
  importsByUse: true,
  nestsNamespaces: true,
  commonNames: wordSet(`${COMMON_NAMES.replace(/\b\w/g, (letter) => letter.toUpperCase())} ContainsKey Dispose
    GetEnumerator GetHashCode GetType GetValue Invoke Select Single ToArray ToList TryGetValue Where WriteLine`),
});
