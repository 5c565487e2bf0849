import { join } from "node:path";
import { hashOf, readTextIfPossible } from "../../../workspace/text.js";
import type { FileImport } from "../../language.js";

// This finds more than the imports, which costs nothing, and needs no parse before the engine has its answers.
const LIKELY_IMPORT =
  /\b(from|import|require|module|reference\s+path\s*=)(?:\s|\(|\/\*[^*]*\*+(?:[^/*][^*]*\*+)*\/|\/\/.*\n)*?(["'`])([^"'`\n]{1,400})\2/g;

/**
 * Hands source texts to the engine. It never reads them itself, so it sees each file decoded as the index does, and
 * a file that has changed since the scan is noticed.
 */
export class SourceTexts {
  private readonly drifted = new Set<string>();

  constructor(
    private readonly root: string,
    private readonly hashes: ReadonlyMap<string, string>,
  ) {}

  has(path: string): boolean {
    return this.hashes.has(path);
  }

  read(path: string): string {
    const text = readTextIfPossible(join(this.root, path));
    if (text === undefined || hashOf(text) !== this.hashes.get(path)) this.drifted.add(path);
    return text ?? "";
  }

  takeDrifted(): string[] {
    const paths = [...this.drifted];
    this.drifted.clear();
    return paths;
  }
}

export function likelyImports(path: string, text: string): FileImport[] {
  return [...text.matchAll(LIKELY_IMPORT)].flatMap(([, keyword = "", , specifier = ""]) => {
    if (keyword.startsWith("reference")) return [{ path, specifier, mode: "reference" }];
    if (keyword === "require") return [{ path, specifier, mode: "require" }];
    return (/\.c[jt]s$/.test(path) ? ["import", "require"] : ["import"]).map((mode) => ({ path, specifier, mode }));
  });
}
