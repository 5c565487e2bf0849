import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import path from "node:path";

/** Installed packages are outside the repository, even though they lie below its root. */
export function pathInRepository(root, absolutePath) {
  const segments = path.relative(root, absolutePath).split(path.sep);
  if (segments[0] === ".." || segments.includes("node_modules")) return undefined;
  return segments.join("/");
}

export const isGitRoot = (root) => existsSync(path.join(root, ".git"));

export function runGit(root, ...gitArguments) {
  // Without optional locks, `git status` does not rewrite the index of the repository being measured.
  return execFileSync("git", ["--no-optional-locks", "-C", root, ...gitArguments], {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
}

export function listRepositoryFiles(root) {
  const files = isGitRoot(root)
    ? runGit(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")
    : readdirSync(root, { recursive: true });
  return files
    .map((file) => pathInRepository(root, path.join(root, file)))
    .filter(Boolean)
    .sort();
}

/** Git also lists deleted files, so each one is looked for on the disk. */
export const listSourceFiles = (root, isSourcePath, listedFiles = []) =>
  [...new Set([...listRepositoryFiles(root), ...listedFiles])].filter(
    (file) => isSourcePath(file) && statSync(path.join(root, file), { throwIfNoEntry: false })?.isFile(),
  );
