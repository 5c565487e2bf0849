import { type FindEngine, findByName, stampOfEngines } from "../../lsp/programs.js";
import type { LanguageSupport } from "../language.js";
import type { Dialect } from "./dialect.js";

interface Entry<Id extends string> extends Omit<LanguageSupport<Id>, "engineStamp" | "isConfig" | "createAnalyzer"> {
  readonly configs?: RegExp;
  /** The language servers, and the other programs that they need. */
  readonly engines?: readonly string[];
  readonly helpers?: readonly string[];
  /** For an engine that is not found by its name alone. */
  readonly findEngine?: FindEngine;
  load(): Promise<{ readonly dialect: Dialect }>;
}

/** Makes a language that tree-sitter parses into a family of the registry. */
export function parsedSupport<Id extends string>(entry: Entry<Id>): LanguageSupport<Id> {
  const { configs, engines = [], helpers = [], findEngine, load, ...described } = entry;
  const finders = [...helpers.map(findByName), ...(findEngine ? [findEngine] : [])];
  return {
    ...described,
    engineStamp: (root) => stampOfEngines(root, engines, finders),
    isConfig: (path) => configs?.test(path) ?? false,
    async createAnalyzer(root, host) {
      const [{ ParsedAnalyzer }, { dialect }, packages] = await Promise.all([
        import("./analyzer.js"),
        load(),
        entry.packages?.(),
      ]);
      return new ParsedAnalyzer(dialect, { ...entry, packageReader: packages?.packageReader }, root, host);
    },
  };
}
