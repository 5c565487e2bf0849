import { JsxEmit, type RawCompilerOptions } from "typescript/sync";
import type { FileImport } from "../../analysis.js";

// This finds more than the imports, which costs nothing, and needs no parse before the engine has its answers.
const LIKELY_IMPORT =
  /\b(from|import|require|module|reference\s+path\s*=)(?:\s|\(|\/\*[^*]*\*+(?:[^/*][^*]*\*+)*\/|\/\/.*\n)*?(["'`])([^"'`\n]{1,400})\2/g;

export function likelyImports(path: string, text: string, options: RawCompilerOptions): FileImport[] {
  const specifier = /\/>|<\//.test(text) ? jsxRuntimeOf(text, options) : undefined;
  return [...writtenImports(path, text), ...(specifier === undefined ? [] : [{ path, specifier, mode: "import" }])];
}

/** The module that a file's JSX takes its types from, without importing it. */
export function jsxRuntimeOf(text: string, { jsx, jsxImportSource }: RawCompilerOptions): string | undefined {
  const isAutomatic = jsx === JsxEmit.ReactJSX || jsx === JsxEmit.ReactJSXDev;
  const source =
    text.match(/@jsxImportSource\s+([^\s*]+)/)?.[1] ?? jsxImportSource ?? (isAutomatic ? "react" : undefined);
  return source && `${source}/${jsx === JsxEmit.ReactJSXDev ? "jsx-dev-runtime" : "jsx-runtime"}`;
}

function writtenImports(path: string, text: string): FileImport[] {
  return [...text.matchAll(LIKELY_IMPORT)].flatMap(([, keyword = "", , specifier = ""]) => {
    if (keyword.startsWith("reference")) return [{ path, specifier, mode: "reference" }];
    if (keyword === "require") return [{ path, specifier, mode: "require" }];
    return (/\.c[jt]s$/.test(path) ? ["import", "require"] : ["import"]).map((mode) => ({ path, specifier, mode }));
  });
}
