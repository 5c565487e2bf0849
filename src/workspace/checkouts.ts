// Which folders are checkouts of one repository, from the files that gitrepository-layout(5) describes.
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";

export interface Checkout {
  readonly top: string;
  /** The git folder that all worktrees of the repository share. */
  readonly repository: string;
}

/** The checkout that holds a folder, which is given by its real path. */
export function checkoutOf(folder: string): Checkout | undefined {
  if (!existsSync(join(folder, ".git"))) return dirname(folder) === folder ? undefined : checkoutOf(dirname(folder));
  return { top: folder, repository: sharedGitFolder(folder) ?? join(folder, ".git") };
}

/** Where the project at `root` is in the checkout that holds `folder`, if both are of one repository. */
export function projectInCheckoutOf(folder: string, root: string): string | undefined {
  const [own, other] = [checkoutOf(root), checkoutOf(folder)];
  if (own === undefined || own.repository !== other?.repository) return undefined;
  const project = join(other.top, relative(own.top, root));
  // On another branch the project's folder may be missing, or be a link that leads elsewhere.
  return realFolder(project) === project ? project : undefined;
}

/** Where the project at `root` is in each other checkout of its repository. */
export function siblingProjectsOf(root: string): string[] {
  const repository = checkoutOf(root)?.repository;
  const worktrees = repository && realFolder(join(repository, "worktrees"));
  if (!repository || !worktrees) return [];
  const gitPaths = readdirSync(worktrees).flatMap((name) => pathIn(join(worktrees, name, "gitdir")) ?? []);
  return [repository, ...gitPaths]
    .flatMap((gitPath) => projectInCheckoutOf(dirname(gitPath), root) ?? [])
    .filter((project) => project !== root);
}

/** Whether the repository of a worktree has another checkout that lies in the root, or holds it. */
export function isCheckedOutTwice(top: string, root: string): boolean {
  const holds = (outer: string, inner: string): boolean => (inner + sep).startsWith(outer + sep);
  // Of a worktree whose repository does not know it, as of a copy, nothing can be told.
  const isKnown = checkoutOf(top)?.repository !== join(top, ".git");
  return !isKnown || siblingProjectsOf(top).some((other) => holds(root, other) || holds(other, root));
}

/** The real path of a folder, or nothing if there is no such folder. */
export function realFolder(path: string): string | undefined {
  return existsSync(path) && statSync(path).isDirectory() ? realpathSync.native(path) : undefined;
}

function sharedGitFolder(top: string): string | undefined {
  const own = pathIn(join(top, ".git"));
  if (own === undefined) return undefined;
  const shared = pathIn(join(own, "commondir"));
  // The first checkout of a submodule has its git folder elsewhere, such as in `.git/modules/NAME`.
  if (shared === undefined) return basename(own) === ".git" ? undefined : own;
  // A copy of a worktree has the same `.git` file, but the repository does not point back to it.
  return pathIn(join(own, "gitdir")) === join(top, ".git") ? shared : undefined;
}

function pathIn(file: string): string | undefined {
  if (!existsSync(file) || !statSync(file).isFile()) return undefined;
  const path = resolve(dirname(file), readFileSync(file, "utf8").replace(/^gitdir: |\r?\n$/g, ""));
  return existsSync(path) ? realpathSync.native(path) : undefined;
}
