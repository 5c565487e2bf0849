import { groupBy, memoized } from "../../model/collections.js";
import { folderOf, foldersUpFrom } from "../../model/paths.js";
import { LANGUAGE_SUPPORTS } from "../registry.js";
import type { Manifest, PackageReader, Release } from "./manifest.js";
import { ManifestFiles } from "./manifest-files.js";
import { versionOf } from "./tags.js";

export interface PackageId extends Release {
  readonly manager: string;
}

/** A source file, as the index has it. */
interface Source {
  readonly path: string;
  readonly family: string | null;
}

interface Family {
  readonly reader: PackageReader;
  around(path: string): Manifest[];
  readonly versionOf: (manifest: Manifest) => string | undefined;
}

/** Says which package a file belongs to, and which one an import means. A family is read when it is first asked about. */
export class ProjectPackages {
  private readonly familyOf = memoized((id: string | null): Family | undefined => {
    const reader = this.readers.get(id);
    if (!reader) return undefined;
    const byFolder = groupBy(reader.read(this.files), ({ folder }) => folder);
    return {
      reader,
      around: (path) => foldersUpFrom(folderOf(path)).flatMap((folder) => byFolder.get(folder) ?? []),
      versionOf: memoized((manifest) => versionOf(manifest, reader, this.files)),
    };
  });

  private constructor(
    private readonly files: ManifestFiles,
    private readonly readers: ReadonlyMap<string | null, PackageReader | undefined>,
  ) {}

  /** `paths` are those of all indexed files. */
  static async open(root: string, paths: Iterable<string>): Promise<ProjectPackages> {
    const readers = LANGUAGE_SUPPORTS.map(
      async ({ id, packages }) => [id, (await packages?.())?.packageReader] as const,
    );
    return new ProjectPackages(new ManifestFiles(root, paths), new Map(await Promise.all(readers)));
  }

  /** The nearest package around a file. */
  publisherOf({ path, family: id }: Source): PackageId | undefined {
    const family = this.familyOf(id);
    const manifest = family?.around(path).find(({ name }) => name !== undefined);
    if (!family || manifest?.name === undefined) return undefined;
    return { manager: family.reader.manager, name: manifest.name, version: family.versionOf(manifest) };
  }

  /** The package behind the PACKAGE of an id `dep:PACKAGE#NAME` in a file. The standard library is in none. */
  providerOf(imported: string, { path, family: id }: Source): PackageId | undefined {
    const family = this.familyOf(id);
    for (const manifest of family?.around(path) ?? []) {
      const release = family?.reader.providerOf(imported, manifest, this.files);
      if (family && release) return { manager: family.reader.manager, ...release };
    }
    return undefined;
  }
}
