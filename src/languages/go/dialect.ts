import { type SyntaxRules, vscodeWasm } from "../../syntax/grammar.js";
import { blank } from "../../syntax/source-text.js";
import { stampAt } from "../../workspace/stamps.js";
import type { Dialect } from "../parsed/dialect.js";
import { oneProject } from "../parsed/one-project.js";
import { setUpGopls } from "./engine.js";
import { cachedFolderOf, readModules } from "./modules.js";
import { GoNames } from "./names.js";
import { interfaceKeysOf } from "./satisfaction.js";
import { detailOf } from "./shapes.js";

/** The grammar knows neither `new` of a value nor the type parameters of a method. */
const NEWER_SYNTAX =
  /\bnew(?=\((?![\w.*]+\)|\*?\[|(?:map|chan|struct|func|interface)\b))|(?<=^func \([^)\n]*\) \w+)\[.*?\](?=\()/gm;

/** gopls loads a whole workspace for each platform and each file without a package, which past this takes hours. */
const MAX_FILES_FOR_ALL_BUILDS = 2000;

const SYNTAX: SyntaxRules = {
  queries: "go",
  moreKeywords: "nil true false iota",
  wasm: vscodeWasm("go"),
  detailOf,
  rewrite: ({ hasError }, text) =>
    hasError ? text.replace(NEWER_SYNTAX, (part) => (part === "new" ? "len" : blank(part))) : text,
};

export const dialect: Dialect = {
  syntaxOf: () => SYNTAX,
  provides: (file) => interfaceKeysOf(file).map((key) => [key, ""]),
  engines: [{ name: "gopls", versionArguments: ["version"], takesNewFiles: true }],
  survey(root, view) {
    const modules = readModules(root, view);
    const dependencies = modules.flatMap(({ requires }) => requires.map(cachedFolderOf));
    const inputs = Object.fromEntries(dependencies.map((folder) => [folder, stampAt(folder)]));
    const isLarge = view.sources.size > MAX_FILES_FOR_ALL_BUILDS;
    return {
      projects: oneProject(view, [[...view.configs].sort(), inputs, isLarge]),
      inputs,
      rules: (resolver) => new GoNames(resolver, modules),
      setUp: (_, program) => setUpGopls(program, root, modules, isLarge),
    };
  },
};
