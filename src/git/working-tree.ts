import { existsSync, lstatSync, type Stats } from "node:fs";
import { dirname, join } from "node:path";
import { INDEX_FOLDER } from "../workspace/location.js";
import { PathRule } from "./path-rule.js";
import type { Repository } from "./repository.js";

/** What is at a path, links not followed. A file may stand where git expects one of its folders. */
export function statsAt(root: string, path: string): Stats | undefined {
  const file = join(root, path);
  return existsSync(`${dirname(file)}/`) ? lstatSync(file, { throwIfNoEntry: false }) : undefined;
}

export const pathspec = (...paths: readonly string[]): string[] => ["--", ...paths.map((path) => path || ".")];

/** The files that git neither tracks nor ignores. A repository inside this one is one path, which ends in a slash. */
export function untrackedFiles(repository: Repository, folder = ""): Promise<string[]> {
  const excluded = `--exclude=${INDEX_FOLDER}/`;
  return repository.fields(["ls-files", "-z", "--others", "--exclude-standard", excluded, ...pathspec(folder)]);
}

export async function trackedFiles(repository: Repository, folder = ""): Promise<string[]> {
  return repository.fields(["ls-files", "-z", "--deduplicate", ...pathspec(folder)]);
}

/** The files under a folder, tracked or not, that the path rule lets a reply name. */
export async function visibleFiles(repository: Repository, folder: string): Promise<string[]> {
  const rule = new PathRule(repository.root);
  const lists = await Promise.all([trackedFiles(repository, folder), untrackedFiles(repository, folder)]);
  return lists.flat().filter((path) => !rule.reasonToWithhold(path));
}

/** To compare a file on disk, git first passes it through the programs that its filters name. These switch them off. */
export async function withoutFilters(repository: Repository): Promise<Record<string, string>> {
  const pattern = "^filter\\..*\\.(clean|smudge|process|required)$";
  const { stdout } = await repository.run(["config", "-z", "--name-only", "--get-regexp", pattern]);
  const keys = stdout.toString().split("\0").slice(0, -1);
  return Object.fromEntries(keys.map((key) => [key, key.endsWith(".required") ? "false" : ""]));
}
