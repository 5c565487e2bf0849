import { createRequire } from "node:module";
import type { LanguageSupport } from "../language.js";

const CONFIG = /(^|\/)([jt]sconfig[^/]*\.json|package\.json|pnpm-workspace\.yaml|lerna\.json)$/;

export const typescriptSupport: LanguageSupport = {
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
  },
  engine: {
    name: "typescript",
    installHint:
      "Reinstall truegraph with its optional dependencies (npm install --include=optional), which hold the compiler.",
    version: () => (createRequire(import.meta.url)("typescript/package.json") as { version: string }).version,
  },
  isConfig: (path) => CONFIG.test(path),
  open: async (root) => new (await import("./session.js")).TypeScriptSession(root),
};
