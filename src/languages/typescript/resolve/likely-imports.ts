import type { FileImport } from "../../analysis.js";

// This finds more than the imports, which costs nothing, and needs no parse before the engine has its answers.
const LIKELY_IMPORT =
  /\b(from|import|require|module|reference\s+path\s*=)(?:\s|\(|\/\*[^*]*\*+(?:[^/*][^*]*\*+)*\/|\/\/.*\n)*?(["'`])([^"'`\n]{1,400})\2/g;

export function likelyImports(path: string, text: string): FileImport[] {
  return [...text.matchAll(LIKELY_IMPORT)].flatMap(([, keyword = "", , specifier = ""]) => {
    if (keyword.startsWith("reference")) return [{ path, specifier, mode: "reference" }];
    if (keyword === "require") return [{ path, specifier, mode: "require" }];
    return (/\.c[jt]s$/.test(path) ? ["import", "require"] : ["import"]).map((mode) => ({ path, specifier, mode }));
  });
}
