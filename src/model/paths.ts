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

/** `a.PY` becomes `a.py`, and `a.D.TS` becomes `a.d.ts`. */
export function withPlainExtension(path: string): string {
  return path.replace(/(\.d(?=\.[cm]?ts$))?\.\w+$/i, (extension) => extension.toLowerCase());
}

/** Maps the path that an import would use to the real one: `a.py` to `a.PY`, unless there is an `a.py` too. */
export function spellingsOf(paths: Iterable<string>): Map<string, string> {
  const sorted = [...paths].sort();
  return new Map([withPlainExtension, String].flatMap((spell) => sorted.map((path) => [spell(path), path] as const)));
}

/** Engines take a backslash for a separator, and refuse control characters. `a\b` becomes `aU+005Cb`. */
export function withPlainCharacters(path: string): string {
  return path.replace(/[\\\p{Cc}]/gu, (odd) => `U+${odd.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`);
}

export const withoutExtension = (path: string): string => path.replace(/(\.d)?\.[^./]*$/, "");

/** What a file is called, without its extension. One with a stock name, such as `index.ts`, goes by its folder. */
export function topicOf(path: string): string {
  const stem = withoutExtension(nameOf(path));
  if (!/^(index|mod|lib|main|__init__|__main__|route|page)$/.test(stem)) return stem;
  return nameOf(folderOf(path).replace(/(^|\/)(src|lib)$/, "")) || stem;
}

/** A path or an id for a line of text. One that holds a line break or another control character is quoted, as in git. */
export function shownPath(path: string): string {
  return /\p{Cc}/u.test(path) ? JSON.stringify(path) : path;
}
