import { hash } from "node:crypto";
import { closeSync, lstatSync, openSync, readFileSync, readSync } from "node:fs";
import { join } from "node:path";
import { getBOMEncoding, legacyHookDecode, normalizeEncoding } from "@exodus/bytes/encoding.js";
import { partitionPoint } from "../model/collections.js";
import { codeOf } from "../model/errors.js";
import type { LineColumn } from "../model/positions.js";
import { maskCredentials } from "./credentials.js";
import { isTooRecentToTrust, stampOf } from "./stamps.js";

/** By absolute path, the texts that this process reads in place of what is on the disk, while it analyses the past. */
export const earlierTexts = new Map<string, string>();

/** Reads a file as every part of truegraph sees it: decoded, with `\n` line ends, and with credentials masked. */
export function readText(file: string): string {
  return earlierTexts.get(file) ?? decodeText(readFileSync(file));
}

const firstBytes = Buffer.alloc(8000);

/** Like `readText`, but of a file that begins like a binary one it gives only a NUL, and reads no further. */
export function readUnlessBinary(file: string): string {
  const descriptor = openSync(file, "r");
  try {
    const start = firstBytes.subarray(0, readSync(descriptor, firstBytes, { position: 0 }));
    // UTF-16 is full of zero bytes that are no NULs.
    const isBinary = start.includes(0) && !getBOMEncoding(start)?.startsWith("utf-16");
    return isBinary ? "\0" : decodeText(readFileSync(descriptor));
  } finally {
    closeSync(descriptor);
  }
}

export function decodeText(bytes: Uint8Array): string {
  return maskCredentials(decodeUnmasked(bytes));
}

/** Decodes by the BOM, or else as the text declares, or else as UTF-8. */
export function decodeUnmasked(bytes: Uint8Array): string {
  const text = legacyHookDecode(bytes, declaredEncoding(bytes) ?? "utf-8");
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

/** A comment such as `# -*- coding: latin-1 -*-` in the first two lines, as Python, Ruby and editors read it. */
function declaredEncoding(bytes: Uint8Array): string | undefined {
  const start = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1", 0, 400);
  const label = start.match(/^(?:.*\r?\n)??[ \t]*#.*?coding[:=][ \t]*([\w.-]+)/)?.[1]?.replace(/-(unix|dos|mac)$/, "");
  if (label === undefined) return undefined;
  // Python also writes `latin-1` for `latin1`, and `euc_jp` for `euc-jp`.
  const spellings = [label, label.replaceAll("_", "-"), label.replace(/[_-]/g, ""), label.replace(/^cp/i, "ms")];
  // A text whose declaration could be read as ASCII is no UTF-16.
  return spellings.map(normalizeEncoding).find((name) => name && !/^utf-16|^replacement/.test(name)) ?? undefined;
}

const NOT_TO_BE_HAD = new Set(["ENOENT", "ENOTDIR", "EISDIR", "EACCES", "EPERM", "ELOOP", "ENAMETOOLONG"]);

/** Like `readText`, for a file that may be absent or closed to us. The scan reports the unreadable ones. */
export function readTextIfPossible(file: string): string | undefined {
  return unlessOutOfReach(() => readText(file));
}

/** The text of an indexed file; empty if it has since gone, or been replaced by a link that could lead anywhere. */
export function readProjectFile(root: string, path: string): string {
  const file = join(root, path);
  return earlierTexts.get(file) ?? unlessOutOfReach(() => (lstatSync(file).isFile() ? readText(file) : "")) ?? "";
}

/** Likewise, but nothing unless the text still has this hash. */
export function readIndexedText(root: string, path: string, expected: string): string | undefined {
  const file = join(root, path);
  if (earlierTexts.has(file)) return earlierTexts.get(file);
  const bytes = unlessOutOfReach(() => (lstatSync(file).isFile() ? readFileSync(file) : undefined));
  if (!bytes) return undefined;
  // Most files are their own text in UTF-8: there was no line end to change, and nothing to mask.
  if (hashOf(bytes) === expected) return bytes.toString();
  const text = decodeText(bytes);
  return hashOf(text) === expected ? text : undefined;
}

const LARGE_FILE_BYTES = 100_000;
const MAX_KEPT_BYTES = 48_000_000;
const kept = { bytes: 0, files: new Map<string, { readonly stamp: string; readonly lines: readonly string[] }>() };

/** Likewise its lines. Those of large files are kept: a server shows one line of each translation again and again. */
export function readProjectLines(root: string, path: string): readonly string[] {
  const file = join(root, path);
  const stats = unlessOutOfReach(() => lstatSync(file));
  const known = kept.files.get(file);
  if (stats && known?.stamp === stampOf(stats)) return known.lines;
  const lines = readProjectFile(root, path).split("\n");
  if (!stats || stats.size < LARGE_FILE_BYTES || isTooRecentToTrust(stats)) return lines;
  if (kept.bytes > MAX_KEPT_BYTES) Object.assign(kept, { bytes: 0, files: new Map() });
  kept.bytes += stats.size;
  kept.files.set(file, { stamp: stampOf(stats), lines });
  return lines;
}

function unlessOutOfReach<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (NOT_TO_BE_HAD.has(codeOf(error))) return undefined;
    throw error;
  }
}

export function linesOf(text: string): string[] {
  return text === "" ? [] : text.replace(/\n$/, "").split("\n");
}

/** The length of `linesOf(text)`. */
export function countLines(text: string): number {
  let count = text === "" || text.endsWith("\n") ? 0 : 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

export function hashOf(text: string | Uint8Array): string {
  return hash("sha1", text, "base64url");
}

function lineStartsOf(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return starts;
}

const lineAmong = (starts: readonly number[], offset: number): number =>
  partitionPoint(starts.length, (at) => (starts[at] ?? 0) <= offset);

/** Maps offsets to 1-based lines. The TypeScript compiler also breaks lines at U+2028, where editors and git do not. */
export function lineFinder(text: string): (offset: number) => number {
  const starts = lineStartsOf(text);
  return (offset) => lineAmong(starts, offset);
}

/** Maps offsets to lines and columns, which both count from 0. */
export function placeFinder(text: string): (offset: number) => { line: number; character: number } {
  const starts = lineStartsOf(text);
  return (offset) => {
    const line = lineAmong(starts, offset) - 1;
    return { line, character: offset - (starts[line] ?? 0) };
  };
}

/** Likewise, with lines that count from 1. */
export function lineColumnFinder(text: string): (offset: number) => LineColumn {
  const starts = lineStartsOf(text);
  return (offset) => {
    const line = lineAmong(starts, offset);
    return { line, column: offset - (starts[line - 1] ?? 0) };
  };
}

/** The lines that hold nothing but a part of one of these spans, and perhaps a comment after it. */
export function linesFilledBy(
  text: string,
  spans: readonly { readonly start: number; readonly end: number }[],
  startsComment: (offset: number) => boolean,
): number[] {
  const lineAt = lineFinder(text);
  const isSpace = (offset: number): boolean => /[ \t\r]/.test(text[offset] ?? "");
  return spans.flatMap(({ start, end }) => {
    let [before, after] = [start - 1, end];
    while (isSpace(before)) before--;
    while (isSpace(after)) after++;
    const first = lineAt(start) + ((text[before] ?? "\n") === "\n" ? 0 : 1);
    const last = lineAt(end - 1) - ((text[after] ?? "\n") === "\n" || startsComment(after) ? 0 : 1);
    return Array.from({ length: last - first + 1 }, (_, at) => first + at);
  });
}
