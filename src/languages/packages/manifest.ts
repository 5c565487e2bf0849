// What a language's manifests say of the packages that a project publishes and requires. They are read as data.
import type { ManifestFiles } from "./manifest-files.js";

export interface Requirement {
  /** The package's own name, as its manager spells it. It is empty if only a `folder` is given. */
  readonly name: string;
  /** As it is written, and empty if it is not. */
  readonly range: string;
  /** The file that says so. */
  readonly path: string;
  /** The name by which code imports it, if the manifest gives it another. */
  readonly alias?: string | undefined;
  /** Set if the manifest says where it lies, as `file:../cart` does. The build then takes whatever is there. */
  readonly folder?: string | undefined;
  /** Set if those who require this package do not get it too. */
  readonly isForDevelopment?: boolean;
}

/** One package or application. Several files may describe it, such as `setup.py` and `requirements.txt`. */
export interface Manifest {
  readonly folder: string;
  /** Nothing if it is no package. */
  readonly name: string | undefined;
  /** Nothing if it states none, and leaves that to a tag. */
  readonly version: string | undefined;
  /** Set if it is kept from the registry, where its name may be another package's. */
  readonly isPrivate?: boolean;
  /** The folders and files that its users get, if that is not all of its folder. */
  readonly published?: readonly string[] | undefined;
  readonly requirements: readonly Requirement[];
}

export interface Release {
  readonly name: string;
  readonly version: string | undefined;
}

export interface PackageReader {
  /** As SCIP calls it, such as `npm`. */
  readonly manager: string;
  read(files: ManifestFiles): Manifest[];
  /** Nothing if either is not understood, or the range names no version, as a branch does. */
  accepts(range: string, version: string): boolean | undefined;
  /** The globs of a package's tags, if they are not `v1.2.3` or `1.2.3`. `folder` is its place in its repository. */
  tagsOf?(manifest: Manifest, folder: string): string[];
  /** The package that provides `imported`, the PACKAGE of an id `dep:PACKAGE#NAME`, to the code of a manifest. */
  providerOf(imported: string, manifest: Manifest, files: ManifestFiles): Release | undefined;
}

export const forDevelopment = (requirement: Requirement): Requirement => ({ ...requirement, isForDevelopment: true });

/** A requirement with the version that is installed, or else the first that its range names. */
export function releaseOf({ name, range }: Requirement, installed?: string): Release {
  return { name, version: installed ?? range.match(/(?<![\w.])v?\d+(\.\d[\w+-]*)*/)?.[0] };
}

/** The first of the items whose key is the longest that `text` starts with, up to a separator. */
export function longestPrefixOf<Item>(
  text: string,
  separator: string,
  items: readonly Item[],
  keyOf: (item: Item) => string,
): Item | undefined {
  return items
    .filter((item) => (text + separator).startsWith(keyOf(item) + separator))
    .sort((a, b) => keyOf(b).length - keyOf(a).length)[0];
}

export const textOf = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

export const entriesOf = (value: unknown): [key: string, value: unknown][] =>
  typeof value === "object" && value !== null ? Object.entries(value) : [];
