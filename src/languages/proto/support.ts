import type { LanguageSupport } from "../language.js";

export const protoSupport: LanguageSupport = {
  id: "proto",
  extensions: { ".proto": "protobuf" },
  engineStamp: () => "built in",
  isConfig: () => false,
  createAnalyzer: async (root) => new (await import("./analyzer.js")).ProtoAnalyzer(root),
};
