import { type SyntaxRules, vscodeWasm } from "../../syntax/grammar.js";
import { stampAt } from "../../workspace/stamps.js";
import type { Dialect } from "../parsed/dialect.js";
import { oneProject } from "../parsed/one-project.js";
import { setUpGopls } from "./engine.js";
import { cachedFolderOf, readModules } from "./modules.js";
import { GoNames } from "./names.js";
import { interfaceKeysOf } from "./satisfaction.js";
import { detailOf } from "./shapes.js";

const SYNTAX: SyntaxRules = { queries: "go", wasm: vscodeWasm("go"), detailOf };

export const dialect: Dialect = {
  syntaxOf: () => SYNTAX,
  offers: (file) => interfaceKeysOf(file).map((key) => [key, ""]),
  engines: [{ name: "gopls", versionArguments: ["version"], takesNewFiles: true }],
  survey(root, view) {
    const modules = readModules(root, view);
    const dependencies = modules.flatMap(({ requires }) => requires.map(cachedFolderOf));
    const inputs = Object.fromEntries(dependencies.map((folder) => [folder, stampAt(folder)]));
    return {
      projects: oneProject(view, [[...view.configs].sort(), inputs]),
      inputs,
      rules: (resolver) => new GoNames(resolver, modules),
      setUp: (_, program) => setUpGopls(program, root, modules),
    };
  },
};
