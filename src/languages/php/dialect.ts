import { join } from "node:path";
import { stampAt } from "../../workspace/stamps.js";
import { readTextIfPossible } from "../../workspace/text.js";
import type { Dialect } from "../parsed/dialect.js";
import { oneProject } from "../parsed/one-project.js";
import { namespaceKeysOf, requiredVendors } from "./dependencies.js";
import { INSTALLED_PACKAGES, setUpPhpantom } from "./engine.js";
import { globalKeyOf, PhpNames } from "./names.js";
import { SYNTAX } from "./syntax.js";

export const dialect: Dialect = {
  syntaxOf: () => SYNTAX,
  provides: (file) =>
    [...file.declarations.flatMap((each) => globalKeyOf(each) ?? []), ...namespaceKeysOf(file)].map((key) => [key, ""]),
  engines: [{ name: "phpantom_lsp" }],
  survey(root, view) {
    const installed = join(root, INSTALLED_PACKAGES);
    const inputs = { [installed]: stampAt(installed) };
    const vendors = requiredVendors(root, view);
    return {
      projects: oneProject(view, [[...view.configs].sort(), readTextIfPossible(installed)], inputs),
      inputs,
      rules: (resolver) => new PhpNames(resolver, vendors),
      setUp: (_, program) => setUpPhpantom(program, root),
    };
  },
};
