import { isUtf8 } from "node:buffer";
import * as fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { SetupError, systemErrorCode } from "../setup-error.js";

const BYTE_ORDER_MARK = "\uFEFF";

export interface TextFile {
  /** Where the bytes are, or would be, after every link is followed. */
  readonly realPath: string;
  readonly exists: boolean;
  /** Empty for a missing file, and without the byte order mark. */
  readonly text: string;
  readonly hasByteOrderMark: boolean;
}

export function readTextFile(path: string): TextFile {
  const realPath = followLinks(path);
  if (!fs.existsSync(realPath)) return { realPath, exists: false, text: "", hasByteOrderMark: false };
  if (!fs.statSync(realPath).isFile()) {
    throw new SetupError("it is not a regular file. Move it away, then run the command again.");
  }
  const bytes = fs.readFileSync(realPath);
  // Decoding anything else and writing it back would change the user's bytes.
  if (!isUtf8(bytes)) throw new SetupError("it is not UTF-8 text. Save it as UTF-8, then run the command again.");
  const content = bytes.toString("utf8");
  const hasByteOrderMark = content.startsWith(BYTE_ORDER_MARK);
  return { realPath, exists: true, text: hasByteOrderMark ? content.slice(1) : content, hasByteOrderMark };
}

export function writeTextFile(file: TextFile, text: string): void {
  // An atomic write renames over the file, which would get past a read-only mode.
  if (file.exists) fs.accessSync(file.realPath, fs.constants.W_OK);
  else fs.mkdirSync(dirname(file.realPath), { recursive: true });
  writeFileAtomic.sync(file.realPath, file.hasByteOrderMark ? BYTE_ORDER_MARK + text : text);
}

/** Like `realpath`, but the file may be missing, and so may the target of a link on the way. */
export function followLinks(path: string): string {
  try {
    return fs.realpathSync.native(path);
  } catch (error) {
    const code = systemErrorCode(error);
    if ((code !== "ENOENT" && code !== "ENOTDIR") || dirname(path) === path) throw error;
  }
  const folder = followLinks(dirname(path));
  const inFolder = join(folder, basename(path));
  const isFolder = fs.existsSync(folder) && fs.statSync(folder).isDirectory();
  const isLink = isFolder && fs.lstatSync(inFolder, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? followLinks(resolve(folder, fs.readlinkSync(inFolder))) : inFolder;
}

/** How many of the folders above a path do not exist yet. */
export function countMissingFolders(path: string): number {
  const folder = dirname(path);
  return folder === path || fs.existsSync(folder) ? 0 : 1 + countMissingFolders(folder);
}

/** Removes up to `count` of the folders above a path, stopping at the first that holds something. */
export function removeEmptyFolders(path: string, count: number): void {
  const folder = dirname(path);
  if (count === 0) return;
  if (fs.existsSync(folder)) {
    if (fs.readdirSync(folder).length > 0) return;
    fs.rmdirSync(folder);
  }
  removeEmptyFolders(folder, count - 1);
}
