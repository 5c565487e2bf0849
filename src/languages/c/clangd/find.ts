import { join } from "node:path";
import type { FindEngine } from "../../../lsp/programs.js";
import { findPrograms } from "../../../workspace/runtime/find-program.js";
import { isFile } from "../build/folders.js";

/** Before 16, clangd says neither where a symbol is declared nor which operators are the user's. */
export const OLDEST_VERSION = 16;
const VERSIONS = Array.from({ length: 12 }, (_, at) => OLDEST_VERSION + 11 - at);
const FOLDERS = [
  ...VERSIONS.map((version) => `/usr/lib/llvm-${version}/bin`),
  "/opt/homebrew/opt/llvm/bin",
  "/usr/local/opt/llvm/bin",
  "/Library/Developer/CommandLineTools/usr/bin",
  "/Applications/Xcode.app/Contents/Developer/Toolchains/XcodeDefault.xctoolchain/usr/bin",
];

/** The plain name first, then the newest of those that Debian numbers, then where installers put it off the PATH. */
export const findClangd: FindEngine = (root) =>
  [
    ...["clangd", ...VERSIONS.map((version) => `clangd-${version}`)].flatMap((name) => findPrograms(name, root)),
    ...FOLDERS.map((folder) => join(folder, "clangd")).filter(isFile),
  ].map((program) => ({ program }));
