import { join } from "node:path";
import { groupBy, memoized } from "../../model/collections.js";
import { childOf, joinPaths } from "../../model/paths.js";
import { stampAt } from "../../workspace/stamps.js";
import { readTextIfPossible } from "../../workspace/text.js";
import type { Dialect } from "../parsed/dialect.js";
import { projectOf } from "../parsed/one-project.js";
import { namespaceKeysOf, requiredVendors } from "./dependencies.js";
import { INSTALLED_PACKAGES, setUpPhpantom } from "./engine.js";
import { globalKeyOf, PhpNames } from "./names.js";
import { SYNTAX } from "./syntax.js";

export const dialect: Dialect = {
  syntaxOf: () => SYNTAX,
  provides: (file) =>
    [...file.declarations.flatMap((each) => globalKeyOf(each) ?? []), ...namespaceKeysOf(file)].map((key) => [key, ""]),
  engines: [{ name: "phpantom_lsp" }],
  survey(root, view, siblings) {
    // The engine knows one class of each name, so each codebase is a project that sees only what it requires.
    const homes = groupBy([...view.sources.keys()].sort(), (path) => siblings.codebaseOf(path));
    const installs = [...homes.keys()].map((home) => join(root, home, INSTALLED_PACKAGES));
    const inputs = Object.fromEntries(installs.map((file) => [file, stampAt(file)]));
    const projects = [...homes].map(([home, files], at) => {
      const installed = installs[at] as string;
      const basis = [view.configs.get(childOf(home, "composer.json")), readTextIfPossible(installed)];
      return projectOf(home || ".", files, basis, inputs[installed]);
    });
    const vendorsIn = memoized((home: string) => requiredVendors(join(root, home)));
    return {
      projects,
      inputs,
      rules: (resolver) => new PhpNames(resolver, (path) => vendorsIn(siblings.codebaseOf(path))),
      setUp(_, program, key) {
        const home = joinPaths(key);
        const published = new Set(siblings.packagesOf(home).map(({ name }) => name));
        return { ...setUpPhpantom(program, join(root, home), published), sees: siblings.viewOf(home) };
      },
    };
  },
};
