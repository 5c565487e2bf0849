import { existsSync, lstatSync, type Stats } from "node:fs";
import { dirname, join } from "node:path";
import { INDEX_FOLDER } from "../workspace/location.js";
import type { Repository } from "./repository.js";

/** What is at a path, links not followed. A file may stand where git expects one of its folders. */
export function statsAt(root: string, path: string): Stats | undefined {
  const file = join(root, path);
  return existsSync(`${dirname(file)}/`) ? lstatSync(file, { throwIfNoEntry: false }) : undefined;
}

/** The files that git neither tracks nor ignores. A repository inside this one is one path, which ends in a slash. */
export function untrackedFiles(repository: Repository, folder = ""): Promise<string[]> {
  return listFiles(repository, ["--others", "--exclude-standard", `--exclude=${INDEX_FOLDER}/`], folder);
}

export function trackedFiles(repository: Repository, folder = ""): Promise<string[]> {
  return listFiles(repository, ["--deduplicate"], folder);
}

async function listFiles(repository: Repository, flags: readonly string[], folder: string): Promise<string[]> {
  const paths = await repository.fields(["ls-files", "-z", ...flags, ...repository.pathspec(folder)]);
  return paths.map((path) => repository.toProject(path));
}

/** The files under a folder, tracked or not, that the path rule lets a reply name. */
export async function visibleFiles(repository: Repository, folder: string): Promise<string[]> {
  const lists = await Promise.all([trackedFiles(repository, folder), untrackedFiles(repository, folder)]);
  return lists.flat().filter((path) => !repository.rule.reasonToWithhold(path));
}

/** To compare a file on disk, git first passes it through the programs that its filters name. These switch them off. */
export async function withoutFilters(repository: Repository): Promise<Record<string, string>> {
  const pattern = "^filter\\..*\\.(clean|smudge|process|required)$";
  const { stdout } = await repository.run(["config", "-z", "--name-only", "--get-regexp", pattern]);
  const keys = stdout.toString().split("\0").slice(0, -1);
  return Object.fromEntries(keys.map((key) => [key, key.endsWith(".required") ? "false" : ""]));
}
