// A package can have hundreds of files, so a name is looked up in an index of its folder and not in each of them.
import { append, getOrCreate, groupBy } from "../../model/collections.js";
import { folderOf } from "../../model/paths.js";
import { type Declaration, declarationsIn, isNamed, type ParsedFile } from "../../syntax/parsed-file.js";
import { onlyDeclarationOf } from "../parsed/meaning.js";
import { folderKey } from "../parsed/parsed-files.js";
import type { Resolver } from "../parsed/resolver.js";

export const isTest = (path: string): boolean => /_test\.\w+$/.test(path);

const methodsByFile = new WeakMap<ParsedFile, ReadonlyMap<string, readonly [Declaration, ...Declaration[]]>>();

/** A file's methods, by the name of their receiver's type. */
function methodsIn(file: ParsedFile): ReadonlyMap<string, readonly [Declaration, ...Declaration[]]> {
  return getOrCreate(methodsByFile, file, () =>
    groupBy(
      file.declarations.filter(({ extension }) => extension),
      ({ extension }) => (extension && isNamed(extension.type) ? extension.type.name : ""),
    ),
  );
}

/** Which files of a folder declare a name, or methods for it. It outlasts edits, and so may list a file that no longer does. */
export class FolderIndex {
  private readonly seen = new WeakSet<ParsedFile>();
  private readonly pathsByName = new Map<string, string[]>();

  take(file: ParsedFile): void {
    if (this.seen.has(file)) return;
    this.seen.add(file);
    for (const name of [...file.scope.bindings.keys(), ...methodsIn(file).keys()])
      if (!this.pathsByName.get(name)?.includes(file.path)) append(this.pathsByName, name, file.path);
  }

  pathsWith(name: string): readonly string[] {
    return this.pathsByName.get(name)?.sort() ?? [];
  }
}

/** Some of a folder's files. */
export class Package {
  private readonly byPath = new Map<string, ParsedFile>();

  constructor(
    readonly files: readonly ParsedFile[],
    private readonly index: FolderIndex,
  ) {
    for (const file of files) this.byPath.set(file.path, file);
  }

  only(isKept: (file: ParsedFile) => boolean): Package {
    return new Package(this.files.filter(isKept), this.index);
  }

  filesWith(name: string): ParsedFile[] {
    return this.index.pathsWith(name).flatMap((path) => this.byPath.get(path) ?? []);
  }

  topLevel(name: string): Declaration[] {
    return this.filesWith(name).flatMap(({ scope }) => declarationsIn(scope, name));
  }
}

/** The packages that one file's analysis reads. */
export class Packages {
  private readonly folders = new Map<string, Package>();
  private readonly parts = new Map<string, Package>();
  private readonly methods = new Map<string, readonly Declaration[]>();

  constructor(
    private readonly resolver: Resolver,
    private readonly indexes: Map<string, FolderIndex>,
  ) {}

  /** The files whose names a file can use without an import. */
  around({ path, namespace }: ParsedFile): Package {
    const [folder, seesTests] = [folderOf(path), isTest(path)];
    return getOrCreate(this.parts, `${folder}\0${seesTests}\0${namespace}`, () =>
      this.inFolder(folder).only((each) => each.namespace === namespace && (seesTests || !isTest(each.path))),
    );
  }

  /** An external test also sees what the tests inside the package export. A generator beside it is no part of it. */
  importedFrom(folder: string, seesTests: boolean): Package {
    return getOrCreate(this.parts, `${folder}\0${seesTests}`, () =>
      this.inFolder(folder).only(
        ({ path, namespace }) => (seesTests || !isTest(path)) && !/^(main|documentation|.*_test|)$/.test(namespace),
      ),
    );
  }

  /** The methods that are declared for a type, all of which lie in its own folder. */
  methodsOf(type: Declaration): readonly Declaration[] {
    return getOrCreate(this.methods, type.id, () =>
      this.inFolder(folderOf(type.path))
        .filesWith(type.name)
        .flatMap((file) => {
          const methods = methodsIn(file).get(type.name);
          return methods && this.receiverOf(methods[0])?.id === type.id ? methods : [];
        }),
    );
  }

  receiverOf({ extension }: Declaration): Declaration | undefined {
    return extension && onlyDeclarationOf(this.resolver.typeNamedBy(extension.type));
  }

  private inFolder(folder: string): Package {
    return getOrCreate(this.folders, folder, () => {
      const files = this.resolver.reader.filesProviding(folderKey(folder));
      const index = getOrCreate(this.indexes, folder, () => new FolderIndex());
      for (const file of files) index.take(file);
      return new Package(files, index);
    });
  }
}
