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
  // Angular's templates, by their syntax or by where its tools put them.
  sharedExtensions: {
    extensions: [".html"],
    mark: /^(?![\s\S]*\{%)[\s\S]*?(\s(\([\w.]+\)|\[\(?[\w.-]+\)?\]|\*\w+)=["']|@(if|for|switch) ?\(.*\) ?\{|<(ng-(container|content|template)|router-outlet)\b)/,
    paths: /\.(component|page)\.html$|(^|\/)src\/(app|lib)\/(?!(.*\/)?(templates|static)\/)/,
    language: "html",
  },
  installHint:
    "Reinstall truegraph with its optional dependencies (npm install --include=optional), which hold the compiler.",
  engineStamp: compilerVersion,
  sharesWork: true,
  isConfig: (path) => CONFIG.test(path) || isFrameworkConfig(path),
  conventions,
  flow: () => import("./flow/reader.js"),
  signatures: () => import("./signatures.js"),
  packages: () => import("./manifests.js"),
  createAnalyzer: async (root) => new (await import("./analyzer.js")).TypeScriptAnalyzer(root),
};
