import { type API, JsxEmit, type RawCompilerOptions } from "typescript/sync";
import { withPlainCharacters } from "../../../model/paths.js";
import type { FileImport } from "../../analysis.js";
import type { Script } from "../components/addendum.js";
import type { SyntaxFile } from "../syntax/nodes.js";
import { MAY_LOAD_BY_PATTERN, patternLoadsIn } from "../syntax/pattern-loads.js";
import { treeOf } from "../syntax/tree.js";

// This finds more than the imports, which costs nothing, and needs no parse before the engine has its answers.
const LIKELY_IMPORT =
  /\b(from|import|require|module|reference\s+path\s*=)(?:\s|\(|\/\*[^*]*\*+(?:[^/*][^*]*\*+)*\/|\/\/.*\n)*?(["'`])([^"'`\n]{1,400})\2/g;

/** Says that a file may hold JSX, and what its pragma names as the source. */
export interface JsxUse {
  readonly source: string | undefined;
}

export const jsxPragmaIn = (text: string): JsxUse => ({ source: text.match(/@jsxImportSource\s+([^\s*]+)/)?.[1] });
export const jsxUseIn = (text: string): JsxUse | undefined => (/\/>|<\//.test(text) ? jsxPragmaIn(text) : undefined);

export function withJsxRuntime(
  path: string,
  written: readonly FileImport[],
  use: JsxUse | undefined,
  options: RawCompilerOptions,
): readonly FileImport[] {
  const specifier = use && jsxRuntimeOf(use, options);
  return specifier === undefined ? written : [...written, { path, specifier, mode: "import" }];
}

/** The module that a file's JSX takes its types from, without importing it. */
export function jsxRuntimeOf(use: JsxUse, { jsx, jsxImportSource }: RawCompilerOptions): string | undefined {
  const isAutomatic = jsx === JsxEmit.ReactJSX || jsx === JsxEmit.ReactJSXDev;
  const source = use.source ?? jsxImportSource ?? (isAutomatic ? "react" : undefined);
  return source && `${source}/${jsx === JsxEmit.ReactJSXDev ? "jsx-dev-runtime" : "jsx-runtime"}`;
}

export function writtenImports(api: API, path: string, script: Script): FileImport[] {
  const loads = MAY_LOAD_BY_PATTERN.test(script.code) ? readParsed(api, path, script, patternLoadsIn) : [];
  return [
    ...namedImports(path, script.code),
    ...loads.map(({ pattern }) => ({ path, specifier: JSON.stringify(pattern), mode: "pattern" })),
  ];
}

/** Parses a text outside of any program. */
export function readParsed<T>(api: API, path: string, { code, suffix }: Script, read: (file: SyntaxFile) => T): T {
  const parsed = api.createSourceFile(withPlainCharacters(path) + suffix, code);
  try {
    return read(treeOf(parsed.sourceFile));
  } finally {
    parsed.dispose();
  }
}

function namedImports(path: string, text: string): FileImport[] {
  return [...text.matchAll(LIKELY_IMPORT)].flatMap(([whole, keyword = "", , written = ""]) => {
    // A mere slice would keep the whole text in memory.
    const specifier = ` ${written}`.slice(1);
    if (keyword.startsWith("reference")) return [{ path, specifier, mode: "reference" }];
    if (keyword === "require") return [{ path, specifier, mode: "require" }];
    const loads = keyword === "import" && whole.includes("(") ? "dynamic" : "import";
    return (/\.c[jt]s$/i.test(path) ? [loads, "require"] : [loads]).map((mode) => ({ path, specifier, mode }));
  });
}
