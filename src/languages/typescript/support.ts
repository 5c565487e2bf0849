import type { LanguageSupport } from "../language.js";
import { conventions } from "./conventions.js";
import { isFrameworkConfig } from "./frameworks/config-names.js";
import { compilerVersion } from "./version.js";

const CONFIG = /(^|\/)([jt]sconfig[^/]*\.json|package\.json|pnpm-workspace\.yaml|lerna\.json)$/;

export const typescriptSupport: LanguageSupport<"typescript"> = {
  id: "typescript",
  extensions: {
    ".ts": "typescript",
    ".tsx": "typescript",
    ".mts": "typescript",
    ".cts": "typescript",
    ".js": "javascript",
    ".jsx": "javascript",
    ".mjs": "javascript",
    ".cjs": "javascript",
    ".vue": "vue",
    ".svelte": "svelte",
    ".astro": "astro",
  },
  installHint:
    "Reinstall truegraph with its optional dependencies (npm install --include=optional), which hold the compiler.",
  engineStamp: compilerVersion,
  sharesWork: true,
  isConfig: (path) => CONFIG.test(path) || isFrameworkConfig(path),
  conventions,
  flow: () => import("./flow.js"),
  createAnalyzer: async (root) => new (await import("./analyzer.js")).TypeScriptAnalyzer(root),
};
