import { olderWasm, type SyntaxRules } from "../../syntax/grammar.js";
import { wordSet } from "../parsed/meaning.js";
import { withoutConditionals } from "../syntax-only/conditionals.js";
import { COMMON_NAMES, syntaxOnly } from "../syntax-only/dialect.js";

const SYNTAX: SyntaxRules = {
  queries: "swift",
  moreKeywords: "throws else catch where default",
  wasm: olderWasm("swift"),
  rewrite: withoutConditionals,
  constructorName: "init",
  qualifiesOwners: true,
};

export const dialect = syntaxOnly(() => SYNTAX, {
  importsByUse: true,
  commonNames: wordSet(`${COMMON_NAMES} async compactMap decode encode failure flatMap forEach init success sync`),
});
