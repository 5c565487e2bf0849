import { hash } from "node:crypto";
import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { codeOf } from "../model/errors.js";

/** Reads a file as every part of truegraph sees it: decoded by its BOM or else as UTF-8, with `\n` line ends. */
export function readText(file: string): string {
  return decodeText(readFileSync(file));
}

export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes).replace(/\r\n?/g, "\n");
}

const NOT_TO_BE_HAD = new Set(["ENOENT", "ENOTDIR", "EISDIR", "EACCES", "EPERM", "ELOOP"]);

/** Like `readText`, for a file that may be absent or closed to us. The scan reports the unreadable ones. */
export function readTextIfPossible(file: string): string | undefined {
  return unlessOutOfReach(() => readText(file));
}

/** The text of an indexed file; empty if it has since gone, or been replaced by a link that could lead anywhere. */
export function readProjectFile(root: string, path: string): string {
  const file = join(root, path);
  return unlessOutOfReach(() => (lstatSync(file).isFile() ? readText(file) : "")) ?? "";
}

function unlessOutOfReach(read: () => string): string | undefined {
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

export function hashOf(text: string): string {
  return hash("sha1", text, "base64url");
}

/** Maps offsets to 1-based lines. The TypeScript compiler also breaks lines at U+2028, where editors and git do not. */
export function lineFinder(text: string): (offset: number) => number {
  const starts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return (offset) => {
    let low = 0;
    let high = starts.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  };
}
