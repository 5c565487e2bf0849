import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { UserError } from "../model/errors.js";
import { foldersUpFrom } from "../model/paths.js";
import type { FileRow } from "../store/catalog.js";
import { hasSecretName, SECRET } from "../workspace/credentials.js";
import { projectPathOf } from "../workspace/location.js";
import type { QueryContext } from "./context.js";

export type PathMatch =
  | { readonly type: "file"; readonly file: FileRow }
  /** `prefix` is empty for the root, and else ends in a slash. */
  | { readonly type: "folder"; readonly prefix: string }
  /** It exists or may exist, but is not ours to show. */
  | { readonly type: "closed"; readonly error: UserError };

/** Finds what a path names. Only what the index lists can be read, which keeps out all that it must not list. */
export function matchPath(context: QueryContext, given: string): PathMatch | undefined {
  const { root, catalog } = context;
  const closed = (cause: string): PathMatch => ({ type: "closed", error: new UserError(`${given} ${cause}`) });
  if (given.includes("\0")) return undefined;
  const spellings = [...new Set([given, given.replaceAll("\\", "/"), given.normalize("NFC"), given.normalize("NFD")])];
  const absolute = spellings.map((spelling) => resolve(root, spelling)).find((candidate) => existsSync(candidate));
  const path = projectPathOf(root, absolute === undefined ? resolve(root, given) : realpathSync.native(absolute));
  if (path === undefined) return closed("is outside the project. Pass a path inside its root.");
  if (hasSecretName(path) && absolute !== undefined) return closed(`${SECRET}, and is never shown.`);
  if (absolute === undefined) return undefined;
  const file = catalog.file(path);
  if (file?.skipped === null) return { type: "file", file };
  if (path === "" || catalog.hasFilesUnder(`${path}/`)) return { type: "folder", prefix: path && `${path}/` };
  const reason = file?.skipped ?? foldersUpFrom(path).flatMap((folder) => catalog.file(`${folder}/`)?.skipped ?? [])[0];
  return closed(`is not indexed (${reason ?? "ignored, excluded or empty"}). Pass a path that search or info lists.`);
}

/** The file at a path, or else the files whose paths end with it. */
export function filesNamed(context: QueryContext, given: string): FileRow[] {
  const match = matchPath(context, given);
  if (match?.type === "closed") throw match.error;
  return match?.type === "file" ? [match.file] : context.catalog.filesEndingWith(given);
}
