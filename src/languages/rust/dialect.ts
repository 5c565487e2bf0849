import type { Dialect } from "../parsed/dialect.js";
import { oneProject } from "../parsed/one-project.js";
import { setUpRustAnalyzer } from "./engine.js";
import { moduleKeysOf } from "./module-tree.js";
import { RustNames } from "./names.js";
import { readPackages } from "./packages.js";
import { SYNTAX } from "./syntax.js";

export const dialect: Dialect = {
  syntaxOf: () => SYNTAX,
  provides: (file) => moduleKeysOf(file).map((key) => [key, ""]),
  engines: [{ name: "rust-analyzer" }],
  survey(root, view, siblings) {
    const { packages, warnings } = readPackages(root, view, siblings);
    const roots = new Set(
      packages.flatMap(({ library, programs }) => [...(library ? [library.root] : []), ...programs]),
    );
    // No other crate can use a program, so one that comes or goes changes only its own modules, which keys cover.
    const basis = [[...view.configs].sort(), packages.map(({ folder, library }) => [folder, library])];
    return {
      projects: oneProject(view, basis),
      warnings,
      rules: (resolver) => new RustNames(resolver, root, packages, roots),
      setUp: (_, program) => setUpRustAnalyzer(program, root, packages),
    };
  },
};
