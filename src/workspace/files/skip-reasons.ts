import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { folderOf, foldersUpFrom, nameOf } from "../../model/paths.js";
import { hasSecretName, isKeyFile, SECRET } from "../credentials.js";
import { readTextIfPossible } from "../text.js";

const DEPENDENCIES = /^(node_modules|bower_components|jspm_packages|\.yarn|\.pnpm-store|\.venv|site-packages)$/;
const TOOL_OUTPUT =
  /^(__pycache__|\.(next|nuxt|output|svelte-kit|turbo|angular|docusaurus|parcel-cache|cache|nyc_output|mypy_cache|pytest_cache|tox))$/;
const OUTPUT_BESIDE_A_MANIFEST = /^(dist|build|out|target|coverage)$/;

/** The names of the files that make a folder a package, each with whether its builds write no folder. */
export type Manifests = ReadonlyMap<string, { readonly hasNoOutputFolder?: boolean }>;

/** Cargo and other tools mark their output with this file. */
export const CACHE_TAG = "CACHEDIR.TAG";
export const UNREADABLE = "unreadable";
export const unreadable = (code: string): string =>
  `${UNREADABLE} (${code === "ENAMETOOLONG" ? "path too long" : code})`;

const BUILD_OUTPUT = "build output";

/** A script that a compiler or a bundler wrote into a folder that git does not ignore. */
const IN_OUTPUT_FOLDER = /(^|\/)(dist|build|out)\/.*\.([cm]?js|d\.[cm]?ts)$/s;
const COMPILER_MARK =
  /^(\/\/# sourceMappingURL=|Object\.defineProperty\(exports, ["']__esModule|var __(defProp|create) = Object\.|\/\*{6}\/ )/m;

/** In a repository, git's word counts: a folder called `build` that is not ignored holds someone's work. */
export function reasonToSkipFolder(
  root: string,
  path: string,
  isInRepository: boolean,
  manifests: Manifests,
): string | undefined {
  const name = nameOf(path);
  if (DEPENDENCIES.test(name)) return "dependencies";
  if (TOOL_OUTPUT.test(name)) return BUILD_OUTPUT;
  if (OUTPUT_BESIDE_A_MANIFEST.test(name)) {
    if (existsSync(join(root, path, CACHE_TAG))) return BUILD_OUTPUT;
    if (isInRepository || buildsNoFolder(root, path, manifests)) return undefined;
  }
  if (name === "dist" && !/(^|\/)src\//.test(path)) return BUILD_OUTPUT;
  if (name !== "vendor" && !OUTPUT_BESIDE_A_MANIFEST.test(name)) return undefined;
  // Deeper in a package these are ordinary names, as in `src/commands/build`.
  const parent = dirname(join(root, path));
  if (folderOf(path) !== "" && ![...manifests.keys()].some((manifest) => existsSync(join(parent, manifest))))
    return undefined;
  return name === "vendor" ? "dependencies" : BUILD_OUTPUT;
}

/** Go builds into no folder of its own, and `build` or `target` is a common name for a package there. */
function buildsNoFolder(root: string, path: string, manifests: Manifests): boolean {
  const nearest = foldersUpFrom(folderOf(path))
    .map((folder) => [...manifests].filter(([name]) => existsSync(join(root, folder, name))))
    .find((found) => found.length > 0);
  return nearest?.every(([, { hasNoOutputFolder }]) => hasNoOutputFolder) ?? false;
}

/** A submodule's `.git` file points into `modules/`, a worktree's into `worktrees/`. */
export function isWorktree(folder: string): boolean {
  return /^gitdir:.*[\\/]worktrees[\\/][^\\/]+$/.test(readTextIfPossible(join(folder, ".git"))?.trim() ?? "");
}

export function reasonToSkipName(path: string): string | undefined {
  if (hasSecretName(path)) return SECRET;
  return /[.-]min\.([cm]?js|css)$|\.([cm]?[jt]s|css)\.map$/.test(path) ? "minified" : undefined;
}

export const isBinary = (text: string): boolean => text.slice(0, 8000).includes("\0");

export function reasonToSkipText(path: string, text: string, isSource: boolean): string | undefined {
  if (isBinary(text)) return "binary";
  if (isKeyFile(path, text)) return SECRET;
  if (IN_OUTPUT_FOLDER.test(path) && COMPILER_MARK.test(text)) return BUILD_OUTPUT;
  if (!isSource) return meanLineLength(text) > 20_000 ? "minified" : undefined;
  if (meanLineLength(text) <= 300) return undefined;
  if (meanLineLength(text) > 200_000) return "minified";
  // Code that people wrote can hold a huge literal, such as an icon's path; minified code stays long without them.
  const code = text.replace(/"[^"\n]*"|'[^'\n]*'|`[^`\n]*`|^\s*\/\/.*/gm, '""');
  // A generator may put a long list on one line, but only a minifier takes the spaces from behind its commas.
  const isSpaced = code.split(", ").length > 0.9 * code.split(",").length && code.includes(", ");
  return code.length > 2000 && meanLineLength(code) > 300 && !isSpaced ? "minified" : undefined;
}

function meanLineLength(text: string): number {
  let lines = 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines++;
  return text.length / lines;
}
