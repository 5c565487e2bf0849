import { SLASH_COMMENT } from "../conventions.js";
import type { LanguageSupport } from "../language.js";

export const protoSupport: LanguageSupport<"proto"> = {
  id: "proto",
  extensions: { ".proto": "protobuf" },
  conventions: {
    text: { comment: SLASH_COMMENT, header: /^package / },
    tests: { isRunnable: () => false },
    project: { manifests: [] },
    modules: { runsOnLoading: false, needsImports: false },
    calls: {},
  },
  engineStamp: () => "built in",
  isConfig: () => false,
  flow: "none",
  createAnalyzer: async (root) => new (await import("./analyzer.js")).ProtoAnalyzer(root),
};
