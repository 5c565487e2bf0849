// What the readers of Maven's and Gradle's files agree on.

/** A version that is empty is not known. */
export interface Artifact {
  readonly group: string;
  readonly name: string;
  readonly version: string;
  readonly classifier?: string;
}

/** Who compiles against a dependency: the module and those that use it, the module alone, or only its tests. */
export type Reach = "users" | "own" | "tests";

export interface Dependency {
  readonly reach: Reach;
  /** Nothing for a module that is named by its place in the build. */
  readonly artifact?: Artifact;
  /** The folder of the project's module that it means, if any. */
  readonly module?: string | undefined;
  readonly takesTests: boolean;
}

export interface Module {
  readonly folder: string;
  /** What it is published as. */
  readonly artifact?: Artifact | undefined;
  /** The source folders that are not the usual ones, as paths in the project. */
  readonly mainFolders: readonly string[];
  readonly testFolders: readonly string[];
  readonly dependencies: readonly Dependency[];
  /** The versions that it prescribes for what its dependencies bring along, by `keyOf`. */
  readonly versions: ReadonlyMap<string, string>;
  /** Set if code that is not read may add dependencies. */
  readonly isPartlyKnown: boolean;
}

export const UNREAD: Omit<Module, "folder"> = {
  mainFolders: [],
  testFolders: [],
  dependencies: [],
  versions: new Map(),
  isPartlyKnown: true,
};

export const keyOf = ({ group, name }: Pick<Artifact, "group" | "name">): string => `${group}:${name}`;

/** The text of each build file, by its path in the project. */
export type BuildFiles = ReadonlyMap<string, string>;
