import { existsSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { UserError } from "../model/errors.js";
import { clip } from "../model/words.js";
import { checkoutOf, projectInCheckoutOf, realFolder } from "./checkouts.js";

export const INDEX_FOLDER = ".truegraph";

/** Where a project and its index are. Both paths are absolute. */
export interface Location {
  readonly root: string;
  readonly db: string;
}

export const indexIn = (root: string): string => join(root, INDEX_FOLDER, "graph.db");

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
    db: options.db === undefined ? indexIn(root) : withoutLinks(resolve(options.db)),
  };
}

/** The project in the worktree that a tool's `root` names. Each checkout has an index of its own. */
export function locateWorktree(own: Location, given: string): Location {
  const folder = realFolder(resolve(own.root, given));
  if (folder === own.root) return own;
  const root = folder && projectInCheckoutOf(folder, own.root);
  const isClone = folder && !root && projectPathOf(own.root, folder) && realFolder(join(folder, ".git"));
  if (isClone)
    throw new UserError(
      `root: ${clip(given, 300)} is a repository under ${own.root}, where those that are indexed share a graph. Leave root out, and give paths from there.`,
    );
  if (!root || (folder !== root && folder !== checkoutOf(root)?.top)) {
    const wayOut = root ? `Pass ${root}` : "Pass a folder that git worktree list shows, or leave root out";
    throw new UserError(`root: ${clip(given, 300)} is not a worktree of the project at ${own.root}. ${wayOut}.`);
  }
  return root === own.root ? own : locateProject({ root });
}

/** An index inside the root must be known as such by whatever way it was named. The file need not exist. */
export function withoutLinks(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : join(withoutLinks(dirname(path)), basename(path));
}

function nearestRoot(start: string): string | undefined {
  const checkout = checkoutOf(start);
  // A new worktree has no index yet, so the main checkout shows which of its subfolders is a project.
  const inMainCheckout = (folder: string): string =>
    checkout && basename(checkout.repository) === ".git"
      ? join(dirname(checkout.repository), relative(checkout.top, folder))
      : folder;
  return absoluteFoldersUpFrom(start).find(
    (at) => at === checkout?.top || [at, inMainCheckout(at)].some((folder) => existsSync(join(folder, INDEX_FOLDER))),
  );
}

export function absoluteFoldersUpFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...absoluteFoldersUpFrom(dirname(folder))];
}

/** The project path of an absolute one, or nothing if it lies outside the root. */
export function projectPathOf(root: string, absolute: string): string | undefined {
  const path = relative(root, absolute).split(sep).join("/");
  return path === ".." || path.startsWith("../") || isAbsolute(path) ? undefined : path;
}
