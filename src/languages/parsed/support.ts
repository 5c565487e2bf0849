import { stampOfEngines } from "../../lsp/programs.js";
import type { LanguageSupport } from "../language.js";
import type { Dialect } from "./dialect.js";

interface Entry<Id extends string>
  extends Pick<
    LanguageSupport<Id>,
    "id" | "conventions" | "extensions" | "sharedExtensions" | "flow" | "installHint" | "optimisesWasm"
  > {
  readonly configs?: RegExp;
  /** The language servers, and the other programs that they need. */
  readonly engines?: readonly string[];
  readonly helpers?: readonly string[];
  load(): Promise<{ readonly dialect: Dialect }>;
}

/** Makes a language that tree-sitter parses into a family of the registry. */
export function parsedSupport<Id extends string>(entry: Entry<Id>): LanguageSupport<Id> {
  const { configs, engines = [], helpers, load, ...described } = entry;
  return {
    ...described,
    engineStamp: (root) => stampOfEngines(root, engines, helpers),
    isConfig: (path) => configs?.test(path) ?? false,
    async createAnalyzer(root, host) {
      const [{ ParsedAnalyzer }, { dialect }] = await Promise.all([import("./analyzer.js"), load()]);
      return new ParsedAnalyzer(dialect, entry.conventions, root, host);
    },
  };
}
