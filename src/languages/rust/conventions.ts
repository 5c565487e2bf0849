import { type Conventions, type Described, SLASH_COMMENT } from "../conventions.js";
import { examples } from "./doc-examples.js";
import { api } from "./public-api.js";

const TEST = /^\s*#\[(\w+::)*(\w+_)?(test|rstest|test_case|quickcheck)\b/m;
const isIntegrationTest = (path: string): boolean =>
  /(^|\/)tests\/[^/]+(\/main)?\.rs$/.test(path) && !/(^|\/)src\//.test(path);
const hasExamples = (text: string): boolean =>
  examples.linesIn(text.split("\n"), false).length + examples.documentsIn(text).length > 0;
/** The id of a trait's method ends with the trait, as `Cart.fmt~Display` does. */
const isOfTrait = ({ id, path }: Pick<Described, "id" | "path">): boolean => /~\D[^~]*$/.test(id.slice(path.length));

export const conventions: Conventions = {
  api,
  text: { comment: SLASH_COMMENT, blockOpener: /^\s*#\[cfg\(test\)\]$/, header: /^\s*(unsafe )?impl\b/ },
  tests: {
    isRunnable: (path, text) => isIntegrationTest(path) || TEST.test(text()) || hasExamples(text()),
    isInlineTest: ({ kind }, source) => kind !== "file" && TEST.test(source),
    inlineScope: /(^|\.)tests?(\.|$)/,
    startedAs: () => [{ literal: "cargo_bin", pattern: /cargo_bin/i }],
    examples,
  },
  project: {
    manifests: ["Cargo.toml"],
    settings: /^(Cargo\.(toml|lock)|build\.rs|rust-toolchain(\.toml)?)$/,
    entryFiles: [[/^src\/lib\.rs$/, "crate root"]],
  },
  modules: { runsOnLoading: false, needsImports: false },
  calls: {
    implicitFunctions: /^main$/,
    implicitMethods: /^main$/,
    describingDecorators:
      /^#\[(inline|cold|allow|expect|warn|deny|cfg|cfg_attr|must_use|doc|deprecated|track_caller)\b/,
    hasMethodsBesideTypes: true,
    unnamedConstruction: [{ literal: "inventory", pattern: /^inventory\b/ }],
    servesForeignType: isOfTrait,
    alwaysServesForeignTypes: true,
    isContract: isOfTrait,
  },
};
