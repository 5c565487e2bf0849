import { basename } from "node:path";
import { NO_ENGINE } from "../../model/facts.js";
import { OWN_NAME } from "../../syntax/declarations.js";
import { olderWasm, type SyntaxRules, vscodeWasm } from "../../syntax/grammar.js";
import { blank } from "../../syntax/source-text.js";
import { stampAt } from "../../workspace/stamps.js";
import type { Dialect } from "../parsed/dialect.js";
import { wordSet } from "../parsed/meaning.js";
import { oneProject } from "../parsed/one-project.js";
import { COMMON_NAMES, syntaxOnly } from "../syntax-only/dialect.js";
import { type Customs, SyntaxOnlyNames } from "../syntax-only/names.js";
import { Units } from "./builds/units.js";
import { javacFor } from "./javac.js";
import { findJdks } from "./jdk.js";
import { CompiledJavaNames } from "./names.js";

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

const CUSTOMS: Customs = {
  commonNames: wordSet(`${COMMON_NAMES} accept also build forEach getClass getKey getMessage getName getType getValue
    hashCode hasNext and or shl shr repeat indexOf iterator let stream substring toArray toByteArray toInt toList toLong use`),
};

const isJava = (path: string): boolean => /\.java$/i.test(path);

export const dialect: Dialect = {
  ...syntaxOnly((path) => (isJava(path) ? JAVA : KOTLIN), CUSTOMS),
  engines: [{ name: "javac", find: findJdks }],
  isCompiled: isJava,
  survey(root, view, siblings) {
    const units = new Units(root, view, siblings);
    const roots = [...units.roots].map(([folder, { name }]) => [folder, name]);
    const classPaths = units.all.map(({ name, sees, jars }) => [name, sees, jars.map((jar) => basename(jar))]);
    const jars = [...new Set(units.all.flatMap((unit) => unit.jars))];
    return {
      projects: oneProject(view, [roots, classPaths], jars.map(stampAt)),
      inputs: units.downloads.inputs,
      warnings: units.warnings,
      rules: (resolver, engine) =>
        engine === NO_ENGINE.name
          ? new SyntaxOnlyNames(resolver, CUSTOMS)
          : new CompiledJavaNames(resolver, CUSTOMS, units),
      setUp: (_, program) => javacFor(program, units),
    };
  },
};
