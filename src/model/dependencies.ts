// What a project uses of its dependencies. It is read off the imports alone, so nothing has to be installed.
import type { EdgeKind } from "./graph.js";
import type { LineColumn } from "./positions.js";

export const DEPENDENCY_PREFIX = "dep:";
/** The name of a module that is itself the thing used, as in `axios(url)`. */
export const DEFAULT_EXPORT = "#default";

/** A package, or something in it. */
export interface DependencyName {
  /** As it was imported: `dep:django.db#transaction.atomic`, or `dep:django.db.transaction#atomic`. */
  readonly id: string;
  /** The same however it was imported: `django/db/transaction/atomic`. Each slash stands for one character of the id. */
  readonly path: string;
}

export interface DependencyUse extends DependencyName {
  readonly kind: EdgeKind;
  /** A symbol of the site's own file, or that file. */
  readonly from: string;
  readonly line: number;
  /** Where its name stands, which in a long import is not on `line`. */
  readonly place?: LineColumn | undefined;
  readonly inferred: boolean;
  /** Set if it is taken as a value, or if all of its names are imported: it can then be used by another name. */
  readonly handsOn: boolean;
  /** The name that an import gives it, such as `np`. */
  readonly alias?: string | undefined;
}

export interface DependencyFacts {
  readonly uses: readonly DependencyUse[];
  /**
   * Packed like an account: the words that stand for something outside the project, but not by way of an import, as
   * `get` does in `axios.create().get()`. They mean no symbol, and may mean a dependency's namesake.
   */
  readonly outsideWords: Uint8Array;
}

/** `separator` is the one character that stands before a submodule. */
export function packageNamed(name: string, separator = "/"): DependencyName {
  return { id: DEPENDENCY_PREFIX + name, path: name.replaceAll(separator, "/") };
}

export const isPackageId = (id: string): boolean => !id.includes("#");

export const packageIn = (id: string): string => id.slice(DEPENDENCY_PREFIX.length).replace(/#.*/s, "");

export function nameIn({ id, path }: DependencyName, name: string): DependencyName {
  return { id: `${id}${isPackageId(id) ? "#" : "."}${name}`, path: `${path}/${name}` };
}

export const lastNameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
