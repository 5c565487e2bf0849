import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";

// Some packages are large, and only a few of their files are needed. The build compresses those into `dist/packed`,
// under their paths in `node_modules`, so that the packages need not be installed.
const packedPathOf = (path: string): string => fileURLToPath(new URL(`packed/${path}`, import.meta.url));

export function readPacked(path: string): Buffer {
  return gunzipSync(readFileSync(packedPathOf(`${path}.gz`)));
}

export function packedNamesIn(folder: string): string[] {
  return readdirSync(packedPathOf(folder)).map((name) => name.replace(/\.gz$/, ""));
}
