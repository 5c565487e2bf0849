import { OWN_NAME } from "../../syntax/declarations.js";
import { type SyntaxRules, vscodeWasm } from "../../syntax/grammar.js";
import { blank } from "../../syntax/source-text.js";
import type { Dialect } from "../parsed/dialect.js";
import { oneProject } from "../parsed/one-project.js";
import { withoutConditionals } from "../syntax-only/conditionals.js";
import { keysOf } from "../syntax-only/full-names.js";
import { startHelper } from "./engine.js";
import { ambientOf, rivalryOf } from "./keys.js";
import { CompiledNames, CSharpNames } from "./names.js";
import { ENGINE, findSdks } from "./sdks.js";
import { assemblyNameOf, Solution } from "./solution.js";

const EXTENSION_BLOCK = /^([ \t]+)(extension\s*[<(][^{};]*\{)(?=[ \t]*$)(.*?^\1)\}/gms;

/** The grammar lacks C# 14's `extension(Cart cart) { … }`. Without the frame, its members are those of the class. */
const withoutExtensionBlocks = (text: string): string =>
  text.replace(EXTENSION_BLOCK, (_, indent, head, members) => `${indent}${blank(head)}${members} `);

const SYNTAX: SyntaxRules = {
  queries: "csharp",
  moreKeywords: "null void bool byte char decimal double float int long object short string uint ulong",
  wasm: vscodeWasm("c-sharp"),
  rewrite: (root, text, parses) =>
    withoutConditionals(root, root.hasError ? withoutExtensionBlocks(text) : text, parses),
  constructorName: OWN_NAME,
  fileDetailOf: ambientOf,
};

export const dialect: Dialect = {
  syntaxOf: () => SYNTAX,
  provides: (file) => [...keysOf(file).map((key) => [key, ""] as const), ...rivalryOf(file)],
  engines: [{ name: ENGINE, find: findSdks }],
  isCompiled: () => true,
  survey(root, view, siblings) {
    const solution = new Solution(root, view.configs.keys(), siblings);
    const { projects, units, inputs, warnings } = solution;
    const assemblies = units.map((unit) => unit.assemblies);
    return {
      projects: oneProject(
        view,
        [projects, assemblies.map((files) => files.map(assemblyNameOf))],
        [assemblies, inputs],
      ),
      inputs,
      warnings,
      rules: (resolver, engine) =>
        engine === ENGINE ? new CompiledNames(resolver, solution) : new CSharpNames(resolver),
      setUp: (_, program) => startHelper(program, root, solution),
    };
  },
};
