import { OWN_NAME } from "../../syntax/declarations.js";
import { olderWasm, type SyntaxRules, vscodeWasm } from "../../syntax/grammar.js";
import { blank } from "../../syntax/source-text.js";
import { wordSet } from "../parsed/meaning.js";
import { COMMON_NAMES, syntaxOnly } from "../syntax-only/dialect.js";

const JAVA: SyntaxRules = {
  queries: "java",
  moreKeywords: "true false null void boolean",
  wasm: vscodeWasm("java"),
  constructorName: OWN_NAME,
};
const KOTLIN: SyntaxRules = {
  queries: "kotlin",
  wasm: olderWasm("kotlin"),
  // The grammar takes the body after `by delegate` for a lambda, and knows no `fun interface`.
  rewrite: (_, text) =>
    text.replace(/ by(?<=\b(?:class|object) [^{}]* by) [\w.]+(?= \{)|\bfun(?= interface\b)/g, blank),
};

export const dialect = syntaxOnly((path) => (/\.java$/i.test(path) ? JAVA : KOTLIN), {
  commonNames: wordSet(`${COMMON_NAMES} accept also build forEach getClass getKey getMessage getName getType getValue
    hashCode hasNext and or shl shr repeat indexOf iterator let stream substring toArray toByteArray toInt toList toLong use`),
});
