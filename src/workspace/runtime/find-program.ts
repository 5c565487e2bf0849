// Every program is started by its full path, since Windows would look in the working folder first. Nothing inside the
// project is ever a candidate.
import { realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { projectPathOf } from "../location.js";
import { stampAt } from "../stamps.js";
import { inCache } from "./cache.js";

/** Where `init` puts the engines that it installs. */
export const ownProgramsFolder = (): string => inCache("bin");

export const programFile = (folder: string, name: string): string =>
  join(folder, process.platform === "win32" ? `${name}.exe` : name);

/** An agent that was started from a desktop has little on its PATH, so the usual install folders count too. */
export function searchFolders(root: string): string[] {
  const { PATH = "", GOBIN, GOPATH, GOROOT, CARGO_HOME } = process.env;
  const home = homedir();
  const folders = [
    ...PATH.split(delimiter),
    GOBIN ?? join(GOPATH?.split(delimiter)[0] ?? join(home, "go"), "bin"),
    join(CARGO_HOME ?? join(home, ".cargo"), "bin"),
    join(home, ".local/bin"),
    join(GOROOT ?? "/usr/local/go", "bin"),
    "/opt/homebrew/bin",
    "/usr/local/bin",
    ownProgramsFolder(),
  ];
  return [...new Set(folders)].filter((folder) => isAbsolute(folder) && projectPathOf(root, folder) === undefined);
}

/** Every program of a name, in the order of preference. The first may be a proxy with nothing behind it. */
export function findPrograms(name: string, root: string): string[] {
  return searchFolders(root)
    .map((folder) => programFile(folder, name))
    .filter((file) => /^\d/.test(stampAt(file)) && statSync(file).isFile())
    .filter((file) => projectPathOf(root, realpathSync.native(file)) === undefined);
}
