import { lstatSync, type Stats } from "node:fs";
import { join } from "node:path";
import { GRAMMARLESS, isConfig, languageOf, MANIFESTS, supportFor } from "../languages/registry.js";
import { roleOf } from "../languages/roles.js";
import { codeOf } from "../model/errors.js";
import { folderOf, nameOf } from "../model/paths.js";
import type { FileContent, FileTable, StoredFile } from "../store/file-table.js";
import { FileTree, type TreeEntry } from "../workspace/files/file-tree.js";
import { CACHE_TAG, reasonToSkipText, unreadable } from "../workspace/files/skip-reasons.js";
import type { Location } from "../workspace/location.js";
import { SETTINGS_FILE } from "../workspace/settings.js";
import { isTooRecentToTrust, stampOf } from "../workspace/stamps.js";
import { countLines, hashOf, readUnlessBinary } from "../workspace/text.js";
import type { OwnLanguageOf } from "./scip/own-languages.js";

/** A path at which the disk may differ from the index. */
export interface Suspect {
  readonly path: string;
  /** What is there now; nothing if the path is gone or no longer part of the project. */
  readonly entry: TreeEntry | undefined;
  readonly stats: Stats | undefined;
}

export type DiskChange =
  | { readonly type: "none" }
  | { readonly type: "restamp"; readonly path: string; readonly stamp: string }
  | { readonly type: "save"; readonly content: FileContent; readonly before: StoredFile | undefined }
  | { readonly type: "remove"; readonly before: StoredFile };

/** These decide which other files belong to the project. */
const SHAPES_THE_TREE = new Set([".gitignore", ".git", SETTINGS_FILE, CACHE_TAG, ...MANIFESTS.keys()]);

export function openTree(location: Location): Promise<FileTree> {
  return FileTree.open(location, { isConfig, isSource: (path) => !!supportFor(path), manifests: MANIFESTS });
}

/** Compares the whole disk with the index, by stamps alone. */
export function sweep(root: string, tree: FileTree, files: FileTable | undefined): Suspect[] {
  const stored = new Map(files?.all().map((file) => [file.path, file]));
  const suspects: Suspect[] = [];
  for (const listed of tree.walk()) {
    const suspect = listed.skipped
      ? { path: listed.path, entry: listed, stats: undefined }
      : lookAt(root, tree, listed.path, listed);
    if (!suspect.entry || stored.get(listed.path)?.stamp !== stampFor(suspect)) suspects.push(suspect);
    stored.delete(listed.path);
  }
  for (const path of stored.keys()) suspects.push({ path, entry: undefined, stats: undefined });
  return suspects;
}

/** Looks at some paths only. Gives nothing if they may have changed the tree itself, which takes a sweep. */
export function lookAtPaths(
  root: string,
  tree: FileTree,
  files: FileTable,
  paths: Iterable<string>,
): Suspect[] | undefined {
  const suspects: Suspect[] = [];
  for (const path of paths) {
    if (path === "" || path.endsWith("/") || files.hasAnyUnder(path)) return undefined;
    if (SHAPES_THE_TREE.has(nameOf(path)) && tree.enters(folderOf(path))) return undefined;
    const suspect = lookAt(root, tree, path, undefined);
    if (suspect.stats?.isDirectory() && (suspect.entry || tree.enters(path))) return undefined;
    if (suspect.entry || files.at(path)) suspects.push(suspect);
  }
  return suspects;
}

function lookAt(root: string, tree: FileTree, path: string, listed: TreeEntry | undefined): Suspect {
  try {
    const stats = lstatSync(join(root, path));
    const entry = listed && stats.isFile() ? listed : tree.entryAt(path, stats);
    const limit = tree.maxFileSizeAt(path);
    if (!entry || entry.skipped || stats.size <= limit) return { path, entry, stats };
    return {
      path,
      entry: { path, skipped: `too large (over ${limit} bytes; see maxFileSize in ${SETTINGS_FILE})` },
      stats,
    };
  } catch (error) {
    const skipped = whyUnreadable(error);
    return { path, entry: skipped === undefined ? undefined : { path, skipped }, stats: undefined };
  }
}

function whyUnreadable(error: unknown): string | undefined {
  const code = codeOf(error);
  if (code === "") throw error;
  return code === "ENOENT" || code === "ENOTDIR" || code === "EISDIR" ? undefined : unreadable(code);
}

/** A skipped file's stamp is the reason for skipping it, so a change of settings makes it look changed. */
function stampFor({ entry, stats }: Suspect): string {
  return entry?.skipped ?? (stats ? stampOf(stats) : "");
}

/** Reads a suspect, and says what the index must do about it. */
export function inspect(
  root: string,
  suspect: Suspect,
  before: StoredFile | undefined,
  ownLanguageOf?: OwnLanguageOf,
): DiskChange {
  const { path, entry, stats } = suspect;
  const gone: DiskChange = before ? { type: "remove", before } : { type: "none" };
  if (!entry) return gone;
  let stamp = !entry.skipped && stats && isTooRecentToTrust(stats) ? "" : stampFor(suspect);
  let { skipped } = entry;
  let text = "";
  try {
    if (skipped === undefined) text = readUnlessBinary(join(root, path));
  } catch (error) {
    skipped = whyUnreadable(error);
    stamp = "";
    if (skipped === undefined) return gone;
  }
  return changeTo({ path, text, stamp, skipped }, before, ownLanguageOf);
}

/** What the index must do about a text. `skipped` is a reason to skip it that its path gave. */
export function changeTo(
  read: { readonly path: string; readonly text: string; readonly stamp: string; readonly skipped?: string | undefined },
  before: StoredFile | undefined,
  ownLanguageOf?: OwnLanguageOf,
): DiskChange {
  const { path, text, stamp } = read;
  const support = supportFor(path, text);
  const skipped = read.skipped ?? reasonToSkipText(path, text, support !== undefined);
  const hash = skipped === undefined ? hashOf(text) : "";
  if (before?.hash === hash && (before.skipped ?? undefined) === skipped) {
    return before.stamp === stamp || stamp === "" ? { type: "none" } : { type: "restamp", path, stamp };
  }
  const language = support ? (languageOf(path, text) ?? support.id) : ownLanguageOf?.(path);
  const source = language && skipped === undefined ? { family: support?.id ?? GRAMMARLESS, language } : undefined;
  const lineCount = source ? countLines(text) : 0;
  return {
    type: "save",
    before,
    content: { path, stamp, hash, skipped, role: roleOf(path, text), lineCount, source },
  };
}

export const altersContent = (change: DiskChange): boolean => change.type === "save" || change.type === "remove";
