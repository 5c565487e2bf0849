import { NO_ENGINE } from "../../model/facts.js";
import type { Dialect } from "../parsed/dialect.js";
import { wordSet } from "../parsed/meaning.js";
import { oneProject } from "../parsed/one-project.js";
import { COMMON_NAMES } from "../syntax-only/dialect.js";
import { keysOf } from "../syntax-only/full-names.js";
import { type Customs, SyntaxOnlyNames } from "../syntax-only/names.js";
import { readBuildSettings } from "./build/settings.js";
import { startClangd } from "./clangd/compiler.js";
import { findClangd } from "./clangd/find.js";
import { IncludePaths, isHeader } from "./include-paths.js";
import { linkKeysOf } from "./keys.js";
import { CompiledNames } from "./names.js";
import { C_SYNTAX } from "./syntax.js";

const CUSTOMS: Customs = {
  // Only what is linked leaves a file that is no header.
  isInternal: ({ path, kind }) => !isHeader(path) && !/^(function|method|constructor|variable)$/.test(kind),
  nestsNamespaces: true,
  commonNames: wordSet(`${COMMON_NAMES} assign back c_str erase front load push_back release resize store str`),
};

export const dialect: Dialect = {
  syntaxOf: () => C_SYNTAX,
  provides: (file) => [...keysOf(file).map((key) => [key, ""] as const), ...linkKeysOf(file)],
  engines: [{ name: "clangd", find: findClangd }],
  isCompiled: () => true,
  survey(root, view) {
    const settings = readBuildSettings(root, view);
    const includePaths = new IncludePaths(view.sources.keys(), settings);
    return {
      projects: oneProject(view, settings.basis),
      inputs: settings.inputs,
      warnings: settings.warnings,
      rules: (resolver, engine) =>
        engine === NO_ENGINE.name
          ? new SyntaxOnlyNames(resolver, CUSTOMS)
          : new CompiledNames(resolver, CUSTOMS, includePaths),
      setUp: (_, program) => startClangd(program, root, settings),
    };
  },
};
