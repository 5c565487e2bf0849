import { posix } from "node:path";

// Project paths are relative to the root and use forward slashes. The root itself is the empty path.

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function childOf(folder: string, name: string): string {
  return folder === "" ? name : `${folder}/${name}`;
}

export function isWithin(folder: string, path: string): boolean {
  return folder === "" || path === folder || path.startsWith(`${folder}/`);
}

/** The folder itself, then each one above it, ending with the root. */
export function foldersUpFrom(folder: string): string[] {
  const folders = [folder];
  for (let at = folder; at !== ""; at = folderOf(at)) folders.push(folderOf(at));
  return folders;
}

/** Joins and normalises. A result that leaves the root starts with `..`. */
export function joinPaths(...parts: string[]): string {
  const path = posix.join(...parts).replace(/\/$/, "");
  return path === "." ? "" : path;
}
