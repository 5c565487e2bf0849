import { join } from "node:path";
import { getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import { folderOf, joinPaths } from "../../model/paths.js";
import { readTextIfPossible } from "../../workspace/text.js";
import { valueAt } from "../conventions.js";

const IN_PYPROJECT = [
  ["pytest", "ini_options", "pythonpath"],
  ["pytest", "pythonpath"],
  ["setuptools", "package-dir", ""],
  ["setuptools", "packages", "find", "where"],
  ["pyright", "extraPaths"],
  ["mypy", "mypy_path"],
];
/** A value goes on over the indented lines that follow. */
const IN_INI = /^(?:pythonpath|python_paths|package_dir|where)[ \t]*[=:](.*(?:\r?\n[ \t].*)*)/gm;

/** The folders that a config puts on Python's path, as pytest's `pythonpath` does. */
export function declaredRoots(root: string, config: string): string[] {
  const text = readTextIfPossible(join(root, config)) ?? "";
  const values = config.endsWith(".toml") ? inPyproject(text) : [...text.matchAll(IN_INI)].map(([, value]) => value);
  return values
    .flatMap((value) => (Array.isArray(value) ? value : typeof value === "string" ? value.split(/[\s=]+/) : []))
    .flatMap((folder) => (typeof folder === "string" && folder !== "" ? joinPaths(folderOf(config), folder) : []));
}

function inPyproject(text: string): unknown[] {
  try {
    const content = getStaticTOMLValue(parseTOML(text, { tomlVersion: "1.1" }));
    const packages = valueAt(content, "tool", "poetry", "packages");
    return [
      ...IN_PYPROJECT.map((keys) => valueAt(content, "tool", ...keys)),
      ...(Array.isArray(packages) ? packages.map((each) => valueAt(each, "from")) : []),
    ];
  } catch (error) {
    // No tool reads a broken file, so the usual folders are all there is.
    if (error instanceof ParseError) return [];
    throw error;
  }
}
