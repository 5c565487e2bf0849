import { type SyntaxRules, vscodeWasm } from "../../syntax/grammar.js";
import { wordSet } from "../parsed/meaning.js";
import { COMMON_NAMES, syntaxOnly } from "../syntax-only/dialect.js";
import { RubyNames } from "./names.js";

const SYNTAX: SyntaxRules = {
  queries: "ruby",
  moreKeywords: "true false super",
  wasm: vscodeWasm("ruby"),
  constructorName: "initialize",
  qualifiesOwners: true,
};

export const dialect = syntaxOnly(
  () => SYNTAX,
  {
    fileEnding: ".rb",
    commonNames: wordSet(`${COMMON_NAMES} [] dup fetch freeze gets gsub include? inspect key? match merge merge! message
    path puts rewind select slice store string sub to_a to_h to_hash to_i to_s to_str`),
  },
  RubyNames,
);
