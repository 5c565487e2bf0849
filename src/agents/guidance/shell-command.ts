// How the instructions and the skill tell an agent to start this installation from a shell.
import { existsSync, realpathSync } from "node:fs";
import { delimiter, isAbsolute, join, sep } from "node:path";
import type { LaunchOptions } from "../launch.js";

export interface ShellCommand {
  readonly start: string;
  /** It holds paths of this machine, which a teammate may not have. */
  readonly isLocal: boolean;
}

const PACKAGE_CLI = "node_modules/truegraph/dist/cli.js";

/** The first form that runs here, from the one that suits most machines to the one that suits this one alone. */
export function shellCommand({ root, cliPath, portable }: LaunchOptions): ShellCommand {
  if (portable || isOnPath(cliPath)) return { start: "truegraph", isLocal: false };
  // Without the flag, npx would fetch the registry's package of that name, which is somebody else's.
  if (isSameFile(join(root, PACKAGE_CLI), cliPath)) return { start: "npx --no-install truegraph", isLocal: false };
  const node = quote(process.execPath);
  // PowerShell takes a line that starts with a quote for a string.
  const program = process.platform === "win32" && node.startsWith('"') ? "node" : node;
  return { start: `${program} ${quote(cliPath)}`, isLocal: true };
}

/** A command as a Markdown code span, whose fence is longer than any run of backticks in a path. */
export function codeSpan({ start }: ShellCommand, words: string): string {
  const fence = "`".repeat(1 + Math.max(0, ...(start.match(/`+/g) ?? []).map((run) => run.length)));
  return `${fence}${start} ${words}${fence}`;
}

/** What a teammate's agent needs to know of a committed command. */
export function adviceForOtherMachines({ isLocal }: ShellCommand): string[] {
  return isLocal ? ["On a machine without those paths, put `truegraph` in their place.", ""] : [];
}

function isOnPath(cliPath: string): boolean {
  return (
    (process.env.PATH ?? "")
      .split(delimiter)
      // npx and npm run add `node_modules/.bin` for their own children only.
      .filter((folder) => isAbsolute(folder) && !folder.split(sep).includes("node_modules"))
      // On Windows npm makes no link, but a script beside the package.
      .some((folder) => isSameFile(join(folder, process.platform === "win32" ? PACKAGE_CLI : "truegraph"), cliPath))
  );
}

function isSameFile(one: string, other: string): boolean {
  return existsSync(one) && existsSync(other) && realpathSync.native(one) === realpathSync.native(other);
}

export function quote(path: string): string {
  const isWindows = process.platform === "win32";
  const word = isWindows ? path.replaceAll("\\", "/") : path;
  if (/^[\w@+./:-]+$/.test(word)) return word;
  return isWindows ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}
