import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { folderOf } from "../../model/paths.js";
import { gitTextIfPossible } from "../git.js";
import { hasChanged, stampAt } from "../stamps.js";

/** What only git can say about a repository's files. */
export interface GitFiles {
  /** The tracked files and submodules, and the folders that hold them, in NFC. */
  readonly tracked: ReadonlySet<string>;
  /** The ignore files outside the working tree: the user's global one, then `info/exclude`. */
  readonly excludeFiles: readonly string[];
  readonly ignoresCase: boolean;
  /** Of git's index and settings, on which all of the above rests. */
  readonly stamps: Readonly<Record<string, string>>;
}

const known = new Map<string, GitFiles>();

/** Gives nothing if git is not installed, or `top` is no repository that it can read. */
export function gitFilesOf(top: string): GitFiles | undefined {
  const before = known.get(top);
  if (before && !hasChanged(before.stamps)) return before;
  // These commands start no program that a repository names, so a checkout of another owner is read like any other.
  const ask = (...args: string[]): string | undefined =>
    gitTextIfPossible(top, args, { config: { "safe.directory": "*" } });
  const gitPath = (name: string): string[] => ["--git-path", name];
  const places = ask("rev-parse", "--show-prefix", ...["index", "config", "info/exclude"].flatMap(gitPath));
  const [prefix, index = "", config = "", exclude = ""] = places?.split("\n") ?? [];
  // With a prefix, git has passed over a damaged `.git` and found a repository further up.
  if (prefix !== "") return undefined;
  const userFolder = join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "git");
  const userConfigs = [process.env.GIT_CONFIG_GLOBAL ?? join(homedir(), ".gitconfig"), join(userFolder, "config")];
  const inputs = [index, config, ...userConfigs].map((file) => resolve(top, file));
  const stamps = Object.fromEntries(inputs.map((file) => [file, stampAt(file)]));
  const listed = ask("ls-files", "-z");
  if (listed === undefined) return undefined;
  const tracked = new Set<string>();
  for (const file of listed.normalize().split("\0")) {
    for (let path = file; path !== "" && !tracked.has(path); path = folderOf(path)) tracked.add(path);
  }
  const global = ask("config", "--type=path", "core.excludesFile")?.trimEnd() ?? join(userFolder, "ignore");
  const ignoresCase = ask("config", "--type=bool", "core.ignoreCase") === "true\n";
  const files = { tracked, excludeFiles: [global, exclude].map((file) => resolve(top, file)), ignoresCase, stamps };
  known.set(top, files);
  return files;
}
