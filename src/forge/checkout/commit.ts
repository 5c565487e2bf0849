import { existsSync, lstatSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Repository } from "../../git/repository.js";
import { UserError } from "../../model/errors.js";
import { clip } from "../../model/words.js";
import { hasSecretName, holdsKeyOrToken, SECRET } from "../../workspace/credentials.js";
import type { GitOptions } from "../../workspace/git.js";
import { projectPathOf, withoutLinks } from "../../workspace/location.js";
import { inScratchFolder } from "../../workspace/runtime/scratch.js";
import { decodeUnmasked } from "../../workspace/text.js";
import type { Operation } from "../operation.js";
import { requireAgentBranch } from "./branches.js";
import { sessionVariables, trustedPrograms } from "./trusted-programs.js";

export interface CommitOutcome {
  readonly branch: string;
  readonly commit: string;
  readonly files: readonly string[];
  readonly created: boolean;
}

const UNFINISHED = ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply"];
const FROM_INPUT = ["--pathspec-from-file=-", "--pathspec-file-nul"];
const MAX_SCANNED_BYTES = 16 * 1024 * 1024;

/**
 * Commits the named paths as they are on the disk. The commit is built in an index of its own and then takes the
 * branch in one step, so a failure leaves nothing behind, and other staged work is neither committed nor unstaged.
 */
export async function commitPaths(
  operation: Operation,
  repository: Repository,
  given: readonly string[],
  text: string,
): Promise<CommitOutcome> {
  const branch = await repository.currentBranch();
  operation.target = branch ?? "HEAD";
  requireAgentBranch(operation, branch, "committed to");
  const paths = given.map((path) => checkedPath(operation, repository.root, path));
  const gitFolder = (await repository.text(["rev-parse", "--absolute-git-dir"])).trim();
  operation.requireAll([
    {
      name: "nothing_unfinished",
      passed: !UNFINISHED.some((name) => existsSync(join(gitFolder, name))),
      otherwise: "A merge, rebase, revert or cherry-pick is under way. Finish or abort it first.",
    },
    {
      name: "index_free",
      passed: !existsSync(join(gitFolder, "index.lock")),
      otherwise: "Another git process holds index.lock. Try again when it has ended.",
    },
  ]);

  const config = await trustedPrograms(repository, operation.notes);
  const { tree, files } = await buildTree(operation, repository, paths, config);
  const message = withTrailer(operation.forge.conceal(text), operation.requester.client);
  const { head } = repository;
  if (files.length === 0) {
    const last = head && (await repository.text(["log", "-1", "--format=%B", head]));
    operation.commit = head ?? null;
    if (head && last?.trim() === message.trim()) return { branch, commit: head, files, created: false };
    throw new UserError(`Nothing to commit: no changes in ${clip(paths.join(", "), 500)}.`);
  }

  const signs = (await repository.valueIfAny(["config", "--type=bool", "commit.gpgSign"])) === "true";
  const args = ["commit-tree", tree, ...(head ? ["-p", head] : []), ...(signs ? ["-S"] : [])];
  const commit = (await repository.text(args, { input: message, config, env: sessionVariables() })).trim();
  operation.commit = commit;
  await operation.write(async () => {
    const reason = `commit: ${message.split("\n")[0]}`;
    await repository.text(["update-ref", "-m", reason, `refs/heads/${branch}`, commit, head ?? ""]);
  });
  const reset = await repository.run(["reset", "--quiet", commit, ...FROM_INPUT], { input: files.join("\0"), config });
  if (reset.status !== 0) operation.notes.push(`git's index is behind; run git reset on these paths. ${reset.stderr}`);
  return { branch, commit, files, created: true };
}

function checkedPath(operation: Operation, root: string, given: string): string {
  if (given.includes("\0")) throw new UserError("A path cannot hold a NUL character. Remove it.");
  const absolute = resolve(root, given);
  // A link is committed as a link, so its own name is kept.
  const path = projectPathOf(root, join(withoutLinks(dirname(absolute)), basename(absolute)));
  const isInside = path !== undefined && projectPathOf(root, withoutLinks(absolute)) !== undefined;
  operation.require(
    "paths_inside_project",
    isInside && !/(^|\/)\.git(\/|$)/i.test(path),
    `${given} is outside the project, or in .git. Pass paths inside its root.`,
  );
  operation.require("paths_named", path !== "", `${given} is the whole project. Name the files to commit.`);
  return path ?? "";
}

async function buildTree(
  operation: Operation,
  repository: Repository,
  paths: readonly string[],
  config: Readonly<Record<string, string>>,
): Promise<{ tree: string; files: string[] }> {
  return inScratchFolder(async (scratch) => {
    const options = {
      config: { ...config, "core.splitIndex": "false" },
      env: { GIT_INDEX_FILE: join(scratch, "index") },
    };
    await repository.text(["read-tree", repository.head ?? "--empty"], options);
    const before = (await repository.text(["write-tree"], options)).trim();
    await stage(repository, await withoutCommittedDeletions(repository, paths), options);
    const tree = (await repository.text(["write-tree"], options)).trim();
    const files = await repository.fields(["diff-tree", "-r", "-z", "--name-only", "--relative", before, tree]);
    const secrets = files.filter((path) => holdsSecret(operation, repository.root, path));
    operation.require(
      "no_secret_files",
      secrets.length === 0,
      `${clip(secrets.join(", "), 500)} ${SECRET} (an environment file, a private key or a token). Leave that out.`,
    );
    return { tree, files };
  });
}

/** Adds the paths to the index that `options` name, which holds HEAD. */
async function stage(repository: Repository, paths: readonly string[], options: GitOptions): Promise<void> {
  const runOn = async (list: readonly string[], ...args: string[]): Promise<void> => {
    if (list.length > 0) await repository.text(args, { ...options, input: list.join("\0") });
  };
  const tracked = new Set(await repository.fields(["ls-files", "-z"], options));
  // An edit that the user hides from git status is private, and must not go along with its folder.
  const hidden = (await repository.fields(["ls-files", "-z", "-v"]))
    .filter((entry) => /^[Sa-z]/.test(entry))
    .map((entry) => entry.slice(2))
    .filter((path) => tracked.has(path) && !paths.includes(path));
  await runOn(hidden, "update-index", "--assume-unchanged", "-z", "--stdin");
  // With --all, git turns down even a tracked file if its folder is ignored.
  const isFolder = (path: string): boolean =>
    existsSync(join(repository.root, path)) && lstatSync(join(repository.root, path)).isDirectory();
  const isTrackedFile = (path: string): boolean => tracked.has(path) && !isFolder(path);
  const [files, others] = [paths.filter(isTrackedFile), paths.filter((path) => !isTrackedFile(path))];
  await runOn(files, "add", "--update", ...FROM_INPUT);
  await runOn(others, "add", "--all", ...FROM_INPUT);
}

/** A call that is repeated names the files that its first run deleted, and git would take those for a mistake. */
async function withoutCommittedDeletions(repository: Repository, paths: readonly string[]): Promise<string[]> {
  if (!repository.head) return [...paths];
  const args = ["diff-tree", "-r", "-t", "-z", "--no-commit-id", "--name-only", "--relative", "--diff-filter=D"];
  const deleted = new Set(await repository.fields([...args, repository.head]));
  const exists = (path: string): boolean => !!lstatSync(join(repository.root, path), { throwIfNoEntry: false });
  return paths.filter((path) => !deleted.has(path) || exists(path));
}

/** Deleting such a file gives nothing away. */
function holdsSecret(operation: Operation, root: string, path: string): boolean {
  const file = join(root, path);
  if (!existsSync(file)) return false;
  if (hasSecretName(path)) return true;
  const stats = lstatSync(file);
  const text = stats.isFile() && stats.size <= MAX_SCANNED_BYTES ? decodeUnmasked(readFileSync(file)) : "";
  return holdsKeyOrToken(text) || operation.forge.conceal(text) !== text;
}

/** `git interpret-trailers` would do this, but it runs the commands that the checkout's config names. */
function withTrailer(text: string, client: string): string {
  const trailer = `AI-Assisted-By: ${client} (through truegraph)`;
  const message = text.replace(/\r\n?/g, "\n").trim();
  const [, ...paragraphs] = message.split(/\n\s*\n/);
  const lastLines = paragraphs.at(-1)?.split("\n") ?? [""];
  if (!lastLines.every((line) => /^[\w-]+: \S/.test(line))) return `${message}\n\n${trailer}\n`;
  return lastLines.includes(trailer) ? `${message}\n` : `${message}\n${trailer}\n`;
}
