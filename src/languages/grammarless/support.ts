import { SLASH_COMMENT } from "../conventions.js";
import type { LanguageSupport } from "../language.js";

/** The languages that only a SCIP index gives symbols, such as Scala and Dart. No extension is theirs until one does. */
export const grammarlessSupport: LanguageSupport<"grammarless"> = {
  id: "grammarless",
  extensions: {},
  conventions: {
    text: { comment: SLASH_COMMENT },
    tests: { paths: /\w(Tests?|Spec|Suite)\.\w+$/ },
    project: { manifests: [] },
    modules: { runsOnLoading: false, needsImports: false },
    calls: { hasImplicitSelf: true, hasUnwrittenUses: () => true },
  },
  engineStamp: () => "none",
  isConfig: () => false,
  flow: "none",
  hasNoGrammar: true,
  createAnalyzer: async (root) => new (await import("./analyzer.js")).GrammarlessAnalyzer(root),
};
