import { type SyntaxRules, vscodeWasm } from "../../syntax/grammar.js";
import type { Dialect } from "../parsed/dialect.js";
import { readChanges, readHeader } from "./details.js";
import { DJANGO_CALLS, relatedNameKeysOf } from "./django.js";
import { dottedSites } from "./dotted-names.js";
import { PYRIGHT, setUpEngine, withoutClassDecorators } from "./engines.js";
import { surveyEnvironments } from "./environments.js";
import { readImportFacts } from "./import-facts.js";
import { COPYING_CALLS } from "./keywords.js";
import { moduleKeysOf } from "./modules.js";
import { PythonNames } from "./names.js";
import { PASSING_CALLS } from "./values.js";

const TYPE_PARAMETERS = /\b(?:def|class|type) \w+\[(?:[^[\]]|\[[^[\]]*\])*\]/g;

const SYNTAX: SyntaxRules = {
  queries: "python",
  wasm: vscodeWasm("python"),
  hoistsLocals: true,
  constructorName: "__init__",
  keepsArgumentsOf: new RegExp(`${DJANGO_CALLS.source}|${PASSING_CALLS.source}|${COPYING_CALLS.source}`),
  sitesIn: dottedSites,
  detailOf: readHeader,
  fileDetailOf: (captures, regions, read) => ({
    ...readImportFacts(captures, regions, read),
    ...readChanges(captures, regions, read),
  }),
  // The grammar knows no defaults of type parameters, and a union parses in their place.
  rewrite: ({ hasError }, text) =>
    hasError ? text.replace(TYPE_PARAMETERS, (list) => list.replaceAll("=", "|")) : text,
};

export const dialect: Dialect = {
  syntaxOf: () => SYNTAX,
  provides: (file) => [...moduleKeysOf(file), ...relatedNameKeysOf(file)],
  forEngines: withoutClassDecorators,
  engines: [{ name: "ty" }, { name: "pyright", find: () => [PYRIGHT] }],
  survey(root, view, siblings) {
    const { environments, inputs } = surveyEnvironments(root, view, siblings);
    const environmentOf = new Map(environments.flatMap((each) => each.files.map((path) => [path, each] as const)));
    return {
      projects: environments.map(({ roots: _roots, installs: _installs, ...project }) => project),
      inputs,
      rules: (resolver, engine) => new PythonNames(resolver, { root, engine, environmentOf }),
      setUp: (engine, program, project) => ({
        ...setUpEngine(
          engine,
          program,
          environments.find(({ key }) => key === project),
        ),
        sees: siblings.viewOf(siblings.codebaseOf(project)),
      }),
    };
  },
};
