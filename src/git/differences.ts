import { realpathSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "../model/collections.js";
import { compareText } from "../model/graph.js";
import { type GitResult, succeeded } from "../workspace/git.js";
import { decodeText, readProjectFile } from "../workspace/text.js";
import type { Repository } from "./repository.js";
import { statsAt, untrackedFiles, withoutFilters } from "./working-tree.js";

export type FileStatus = "added" | "modified" | "deleted" | "renamed";

/** Two states of the project, as commit hashes. No base is the empty tree, and no head is the working tree. */
export interface Comparison {
  readonly base: string | undefined;
  readonly head: string | undefined;
}

export interface ChangedFile {
  readonly path: string;
  readonly previousPath: string | undefined;
  readonly status: FileStatus;
  /** Not known for a binary or an untracked file. */
  readonly lines: { readonly added: number; readonly removed: number } | undefined;
  /** The blobs of its two sides. A link, a submodule and a side that is not there have none. */
  readonly before: string | undefined;
  readonly after: string | undefined;
  readonly repository: Repository;
}

export interface Texts {
  readonly before: string;
  readonly after: string;
}

const ON_DISK = "on disk";
const STATUSES: Readonly<Record<string, FileStatus>> = { A: "added", D: "deleted", R: "renamed" };
const MAX_TEXT_BYTES = 4 * 1024 * 1024;

/** Runs git's plumbing, whose output no setting of the user's can change. */
export async function runDiff(
  repository: Repository,
  { base, head }: Comparison,
  flags: readonly string[],
  paths: readonly string[] = [""],
  maxBytes?: number,
): Promise<GitResult> {
  const from = base ?? (await repository.text(["hash-object", "-t", "tree", "--stdin"])).trim();
  const common = ["-M", "--relative", "--ignore-submodules=dirty", ...flags, from];
  const args = [
    ...(head ? ["diff-tree", "-r", ...common, head] : ["diff-index", ...common]),
    ...repository.pathspec(...paths),
  ];
  const config = head ? {} : await withoutFilters(repository);
  return succeeded(args, await repository.run(args, { config, maxBytes }));
}

/** The tracked files that differ, below the root or below one path in it. */
export async function changedFiles(repository: Repository, comparison: Comparison, path = ""): Promise<ChangedFile[]> {
  const { stdout } = await runDiff(repository, comparison, ["-z", "--raw", "--numstat"], [path]);
  const fields = stdout.toString().split("\0").slice(0, -1).reverse();
  const next = (): string => fields.pop() ?? "";
  const nextPath = (): string => repository.toProject(next());
  const listed = new Map<string, ChangedFile>();
  const files: ChangedFile[] = [];
  while (fields.at(-1)?.startsWith(":")) {
    const [oldMode = "", newMode = "", oldBlob, newBlob = "", letters = ""] = next().slice(1).split(" ");
    const status = STATUSES[letters.charAt(0)] ?? "modified";
    const previousPath = status === "renamed" ? nextPath() : undefined;
    const before = oldMode.startsWith("100") ? oldBlob : undefined;
    const after = newMode.startsWith("100") ? (/^0+$/.test(newBlob) ? ON_DISK : newBlob) : undefined;
    const file = { path: nextPath(), previousPath, status, lines: undefined, before, after, repository };
    listed.set(file.path, file);
  }
  // A file that was only touched is in the first list and not in this one, unless it is binary.
  while (fields.length > 0) {
    const [, added, removed, name] = next().match(/^(\S+)\t(\S+)\t(.*)$/s) ?? [];
    const file = listed.get(repository.toProject(name || ([next(), next()][1] as string)));
    const lines = added === "-" ? undefined : { added: Number(added), removed: Number(removed) };
    if (file && listed.delete(file.path)) files.push({ ...file, lines });
  }
  return withoutTouchedBinaries(repository, files);
}

async function withoutTouchedBinaries(repository: Repository, files: ChangedFile[]): Promise<ChangedFile[]> {
  const suspects = files.filter(
    ({ status, lines, after, path }) => status === "modified" && !lines && after === ON_DISK && !path.includes("\n"),
  );
  if (suspects.length === 0) return files;
  const input = suspects.map(({ path }) => `${join(repository.root, path)}\n`).join("");
  const blobs = (await repository.text(["hash-object", "--no-filters", "--stdin-paths"], { input })).split("\n");
  const same = new Set(suspects.filter(({ before }, at) => before === blobs[at]));
  return files.filter((file) => !same.has(file));
}

/** Like `changedFiles`; in the working tree, a file that is not yet tracked counts as added. */
export async function allChangedFiles(repository: Repository, comparison: Comparison): Promise<ChangedFile[]> {
  const [tracked, untracked] = await Promise.all([
    changedFiles(repository, comparison),
    comparison.head ? [] : untrackedFiles(repository),
  ]);
  const files = new Map(tracked.map((file) => [file.path, file]));
  for (const path of untracked.filter((each) => !each.endsWith("/"))) {
    // After `git rm --cached`, a file is both deleted and there.
    const before = files.get(path)?.before;
    const status = before ? "modified" : "added";
    files.set(path, { path, previousPath: undefined, status, lines: undefined, before, after: ON_DISK, repository });
  }
  return [...files.values()].sort((a, b) => compareText(a.path, b.path));
}

/** Both sides of each file, decoded as the index decodes them. A file with a side too large to read has no entry. */
export async function readSides(files: readonly ChangedFile[]): Promise<Map<ChangedFile, Texts>> {
  const stored = new Map<string, string>();
  for (const [repository, held] of groupBy(files, (file) => file.repository)) {
    const blobs = held.flatMap(({ before, after }) => [before ?? [], after === ON_DISK ? [] : (after ?? [])].flat());
    for (const [blob, text] of await readBlobs(repository, blobs)) stored.set(blob, text);
  }
  const textOf = (blob: string | undefined, { repository, path }: ChangedFile): string | undefined =>
    blob === undefined ? "" : blob === ON_DISK ? readWorkingFile(repository.root, path) : stored.get(blob);
  return new Map(
    files.flatMap((file) => {
      const [before, after] = [textOf(file.before, file), textOf(file.after, file)];
      return before === undefined || after === undefined ? [] : [[file, { before, after }] as const];
    }),
  );
}

function readWorkingFile(root: string, path: string): string | undefined {
  const file = join(root, path);
  const stats = statsAt(root, path);
  if (!stats?.isFile() || realpathSync.native(file) !== file) return "";
  return stats.size > MAX_TEXT_BYTES ? undefined : readProjectFile(root, path);
}

/** The texts of blobs, each named by its hash or as `COMMIT:./PATH`. Those that are missing or too large are left out. */
export async function readBlobs(repository: Repository, names: readonly string[]): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  if (names.length === 0) return texts;
  const asInput = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join("");
  const asked = [...new Set(names)].filter((name) => !name.includes("\n"));
  const headers = (await repository.text(["cat-file", "--batch-check"], { input: asInput(asked) })).split("\n");
  const found = asked.flatMap((name, at) => {
    const size = Number(headers[at]?.match(/^[0-9a-f]+ blob (\d+)$/)?.[1]);
    return size <= MAX_TEXT_BYTES ? [{ name, size }] : [];
  });
  const args = ["cat-file", "--batch"];
  const { stdout } = succeeded(args, await repository.run(args, { input: asInput(found.map(({ name }) => name)) }));
  let offset = 0;
  for (const { name, size } of found) {
    const start = stdout.indexOf("\n", offset) + 1;
    offset = start + size + 1;
    if (start === 0 || offset > stdout.length) break;
    texts.set(name, decodeText(stdout.subarray(start, start + size)));
  }
  return texts;
}
