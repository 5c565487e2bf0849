import { memoized } from "./collections.js";
import { foldersUpFrom, isWithin } from "./paths.js";

/** A package that one repository under the root requires, and that another publishes. */
export interface SiblingLink {
  /** The folder whose code requires it, and the file that says so. */
  readonly folder: string;
  readonly path: string;
  readonly name: string;
  readonly required: string;
  /** The folder of the package. */
  readonly source: string;
  /** The version there, if it is known to be none that is required. */
  readonly otherVersion?: string | undefined;
}

/** The innermost of some repositories that holds a path, or else the root. */
export const repositoryOf = (path: string, repositories: readonly string[]): string =>
  foldersUpFrom(path).find((folder) => repositories.includes(folder)) ?? "";

/** Whether one file's repository holds another's, lies in it, or requires a package of it. */
export type Reach = (from: string, to: string) => boolean;

export function reachIn(repositories: readonly string[], links: readonly SiblingLink[]): Reach {
  if (repositories.length === 0) return () => true;
  const homeOf = memoized((path: string) => repositoryOf(path, repositories));
  const required = new Set(links.map(({ folder, source }) => `${homeOf(folder)}\0${homeOf(source)}`));
  return (from, to) => {
    const [own, other] = [homeOf(from), homeOf(to)];
    return isWithin(own, other) || isWithin(other, own) || required.has(`${own}\0${other}`);
  };
}
