import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { folderOf, foldersUpFrom, nameOf } from "../model/paths.js";
import { readTextIfPossible } from "./text.js";

const DEPENDENCIES = /^(node_modules|bower_components|jspm_packages|\.yarn|\.pnpm-store|\.venv|site-packages)$/;
const TOOL_OUTPUT =
  /^(__pycache__|\.(next|nuxt|output|svelte-kit|turbo|angular|docusaurus|parcel-cache|cache|nyc_output|mypy_cache|pytest_cache|tox))$/;
const OUTPUT_BESIDE_A_MANIFEST = /^(dist|build|out|target|coverage)$/;
export const MANIFESTS: readonly string[] = ["package.json", "Cargo.toml", "go.mod", "composer.json", "pyproject.toml"];

export const SECRET = "may hold secrets";
export const UNREADABLE = "unreadable";

export function reasonToSkipFolder(root: string, path: string): string | undefined {
  const name = nameOf(path);
  if (DEPENDENCIES.test(name)) return "dependencies";
  if (TOOL_OUTPUT.test(name)) return "build output";
  if (OUTPUT_BESIDE_A_MANIFEST.test(name) && isInGoModule(root, path)) return undefined;
  if (name === "dist" && !/(^|\/)src\//.test(path)) return "build output";
  if (name !== "vendor" && !OUTPUT_BESIDE_A_MANIFEST.test(name)) return undefined;
  // Deeper in a package these are ordinary names, as in `src/commands/build`.
  const parent = dirname(join(root, path));
  if (folderOf(path) !== "" && !MANIFESTS.some((manifest) => existsSync(join(parent, manifest)))) return undefined;
  return name === "vendor" ? "dependencies" : "build output";
}

/** Go builds into no folder of its own, and `build` or `target` is a common name for a package. */
function isInGoModule(root: string, path: string): boolean {
  const manifestsIn = (folder: string): string[] => MANIFESTS.filter((name) => existsSync(join(root, folder, name)));
  return (
    String(
      foldersUpFrom(folderOf(path))
        .map(manifestsIn)
        .find((found) => found.length > 0),
    ) === "go.mod"
  );
}

/** A submodule's `.git` file points into `modules/`, a worktree's into `worktrees/`. */
export function isWorktree(folder: string): boolean {
  return /^gitdir:.*[\\/]worktrees[\\/][^\\/]+$/.test(readTextIfPossible(join(folder, ".git"))?.trim() ?? "");
}

const SECRET_NAME =
  /^\.env(rc)?$|^\.env[._-]|\.env$|^id_(rsa|dsa|ecdsa|ed25519)(_sk)?$|\.(pem|key|ppk|p8|p12|pfx|jks)$/i;
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY( BLOCK)?-----(\s|\\n)+[\w+/:-]/;

export function reasonToSkipName(name: string): string | undefined {
  if (SECRET_NAME.test(name)) return SECRET;
  return /[.-]min\.([cm]?js|css)$|\.([cm]?[jt]s|css)\.map$/.test(name) ? "minified" : undefined;
}

export function reasonToSkipText(text: string, isSource: boolean): string | undefined {
  if (text.slice(0, 8000).includes("\0")) return "binary";
  if (!isSource) return PRIVATE_KEY.test(text) ? SECRET : meanLineLength(text) > 20_000 ? "minified" : undefined;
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
