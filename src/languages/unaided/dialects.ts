import { OWN_NAME } from "../../syntax/declarations.js";
import { olderWasm, type SyntaxRules, vscodeWasm } from "../../syntax/grammar.js";
import { blank } from "../../syntax/source-text.js";
import type { Dialect } from "../parsed/dialect.js";
import { wordSet } from "../parsed/meaning.js";
import { oneProject } from "../parsed/one-project.js";
import { C_SYNTAX } from "./c-syntax.js";
import { withoutConditionals } from "./conditionals.js";
import { keysOf } from "./full-names.js";
import { type Customs, UnaidedNames } from "./names.js";

function unaided(syntaxOf: Dialect["syntaxOf"], customs: Customs): Dialect {
  return {
    syntaxOf,
    offers: (file) => keysOf(file).map((key) => [key, ""]),
    engines: [],
    survey: (_, view) => ({
      projects: oneProject(view, null),
      rules: (resolver) => new UnaidedNames(resolver, customs),
    }),
  };
}

const JAVA: SyntaxRules = { queries: "java", wasm: vscodeWasm("java"), constructorName: OWN_NAME };
const KOTLIN: SyntaxRules = {
  queries: "kotlin",
  wasm: olderWasm("kotlin"),
  // The grammar takes the body after `by delegate` for a lambda, and knows no `fun interface`.
  rewrite: (_, text) =>
    text.replace(/ by(?<=\b(?:class|object) [^{}]* by) [\w.]+(?= \{)|\bfun(?= interface\b)/g, blank),
};
const CSHARP: SyntaxRules = {
  queries: "csharp",
  wasm: vscodeWasm("c-sharp"),
  rewrite: withoutConditionals,
  constructorName: OWN_NAME,
};
const RUBY: SyntaxRules = {
  queries: "ruby",
  wasm: vscodeWasm("ruby"),
  constructorName: "initialize",
  qualifiesOwners: true,
};
const SWIFT: SyntaxRules = {
  queries: "swift",
  wasm: olderWasm("swift"),
  rewrite: withoutConditionals,
  constructorName: "init",
  qualifiesOwners: true,
};

const COMMON = `add all any append apply at begin call cancel clear clone close compare contains copy count create data delete
  each empty end equals error filter find first flush format get insert isEmpty join keys last length lock log map max min name
  next of open parse pop print push put read remove replace reset resume run send set size sort split start stop swap
  toString trim unlock update value values wait write`;

export const DIALECTS = {
  jvm: unaided((path) => (/\.java$/i.test(path) ? JAVA : KOTLIN), {
    commonNames:
      wordSet(`${COMMON} accept also build forEach getClass getKey getMessage getName getType getValue hashCode hasNext
      and or shl shr repeat indexOf iterator let stream substring toArray toByteArray toInt toList toLong use`),
  }),
  csharp: unaided(() => CSHARP, {
    importsByUse: true,
    nestsNamespaces: true,
    commonNames:
      wordSet(`${COMMON.replace(/\b\w/g, (letter) => letter.toUpperCase())} ContainsKey Dispose GetEnumerator GetHashCode
      GetType GetValue Invoke Select Single ToArray ToList TryGetValue Where WriteLine`),
  }),
  c: unaided(() => C_SYNTAX, {
    // Only what is linked leaves a file that is no header.
    isInternal: ({ path, kind }) => !/\.h\w*$/i.test(path) && !/^(function|method|constructor|variable)$/.test(kind),
    nestsNamespaces: true,
    commonNames: wordSet(`${COMMON} assign back c_str erase front load push_back release resize store str`),
  }),
  ruby: unaided(() => RUBY, {
    fileEnding: ".rb",
    commonNames:
      wordSet(`${COMMON} [] dup fetch freeze gets gsub include? inspect key? match merge merge! message path puts rewind
      select slice store string sub to_a to_h to_hash to_i to_s to_str`),
  }),
  swift: unaided(() => SWIFT, {
    importsByUse: true,
    commonNames: wordSet(`${COMMON} async compactMap decode encode failure flatMap forEach init success sync`),
  }),
} satisfies Record<string, Dialect>;
