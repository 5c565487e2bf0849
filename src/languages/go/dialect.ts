import { type SyntaxRules, vscodeWasm } from "../../syntax/grammar.js";
import { blank } from "../../syntax/source-text.js";
import type { Dialect } from "../parsed/dialect.js";
import { oneProject } from "../parsed/one-project.js";
import { startHelper } from "./helper-process.js";
import { installedFor } from "./import-roots.js";
import { readModules, withSiblings } from "./modules.js";
import { GoNames } from "./names.js";
import type { FolderIndex } from "./packages.js";
import { interfaceKeysOf } from "./satisfaction.js";
import { detailOf } from "./shapes.js";

/** The grammar knows neither `new` of a value nor the type parameters of a method. */
const NEWER_SYNTAX =
  /\bnew(?=\((?![\w.*]+\)|\*?\[|(?:map|chan|struct|func|interface)\b))|(?<=^func \([^)\n]*\) \w+)\[.*?\](?=\()/gm;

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
  provides: interfaceKeysOf,
  engines: [{ name: "go", formerName: "gopls", versionArguments: ["version"] }],
  importsByAddress: true,
  survey(root, view, siblings) {
    const modules = readModules(root, view).map((module) => withSiblings(module, siblings));
    const { inputs, present } = installedFor(root, modules);
    const indexes = new Map<string, FolderIndex>();
    return {
      projects: oneProject(view, [[...view.configs].sort(), present], Object.values(inputs)),
      inputs,
      rules: (resolver) => new GoNames(resolver, modules, indexes, siblings),
      setUp: (_, program) => (sources, host) =>
        startHelper(program, { root, modules, hashes: view.sources, sources }, host),
    };
  },
};
