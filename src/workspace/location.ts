import { existsSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { UserError } from "../model/errors.js";

export const INDEX_FOLDER = ".truegraph";

/** Where a project and its index are. Both paths are absolute. */
export interface Location {
  readonly root: string;
  readonly db: string;
}

export function locateProject(options: { root?: string | undefined; db?: string | undefined }): Location {
  const given = resolve(options.root ?? nearestRoot(process.cwd()) ?? ".");
  if (!statSync(given, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UserError(`${given} is not a folder. Pass the project's folder with --root.`);
  }
  const root = realpathSync.native(given);
  if (root === dirname(root) || (existsSync(homedir()) && root === realpathSync.native(homedir()))) {
    throw new UserError(`${root} is too wide to be a project. Run truegraph inside a project, or pass --root.`);
  }
  return {
    root,
    db: options.db === undefined ? join(root, INDEX_FOLDER, "graph.db") : withoutLinks(resolve(options.db)),
  };
}

/** An index inside the root must be known as such by whatever way it was named. The file need not exist. */
export function withoutLinks(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : join(withoutLinks(dirname(path)), basename(path));
}

function nearestRoot(start: string): string | undefined {
  return absoluteFoldersUpFrom(start).find((at) => existsSync(join(at, INDEX_FOLDER)) || existsSync(join(at, ".git")));
}

export function absoluteFoldersUpFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...absoluteFoldersUpFrom(dirname(folder))];
}

/** The project path of an absolute one, or nothing if it lies outside the root. */
export function projectPathOf(root: string, absolute: string): string | undefined {
  const path = relative(root, absolute).split(sep).join("/");
  return path === ".." || path.startsWith("../") || isAbsolute(path) ? undefined : path;
}
