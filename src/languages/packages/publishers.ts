import { groupBy, memoized } from "../../model/collections.js";
import { folderOf, foldersUpFrom, isWithin } from "../../model/paths.js";
import type { SiblingLink } from "../../model/siblings.js";
import type { Manifest, PackageReader, Requirement } from "./manifest.js";
import type { ManifestFiles } from "./manifest-files.js";
import { highestFirst } from "./ranges.js";
import { versionOf } from "./tags.js";

const ASIDE = "tests?|testdata|__\\w+__|fixtures?|e2e|examples?|samples?|templates?|playgrounds?|third[_-]party|vendor";
/** By its folder in its repository, a package that is only there to be tried out, or is a copy of another's. */
const UNPUBLISHED = new RegExp(`^(${ASIDE})$|(^|/)(${ASIDE})/`);

const majorIn = (text = ""): string | undefined => text.match(/\d+/)?.[0];

/** Finds the package under the root that a requirement means. */
export class Publishers {
  private readonly byName: ReadonlyMap<string | undefined, readonly Manifest[]>;
  private readonly versionOf = memoized((manifest: Manifest) => versionOf(manifest, this.reader, this.files));

  constructor(
    private readonly all: readonly Manifest[],
    private readonly reader: PackageReader,
    private readonly files: ManifestFiles,
    private readonly repositoryOf: (path: string) => string,
  ) {
    const published = all.filter(
      ({ folder }) => !UNPUBLISHED.test(folder.slice(repositoryOf(folder).length).replace(/^\//, "")),
    );
    this.byName = groupBy(published, ({ name }) => name?.toLowerCase());
  }

  /** The requirements are those of one manifest for one package. Of two equally good clones it takes neither. */
  chosenFor(requirements: readonly [Requirement, ...Requirement[]], user: Manifest): Manifest | undefined {
    const place = requirements.find(({ folder }) => folder !== undefined)?.folder;
    if (place !== undefined) return this.all.find(({ folder }) => folder === place);
    const fits = (each: Manifest): boolean => !this.refusalOf(requirements, this.versionOf(each) ?? "0.0.0");
    const preferences = [
      (some: Manifest[]) => some.filter(fits),
      (some: Manifest[]) =>
        some.filter((each) => requirements.some(({ range }) => majorIn(range) === majorIn(this.versionOf(each)))),
      (some: Manifest[]) => some.filter(({ folder }) => this.repositoryOf(folder) === this.repositoryOf(user.folder)),
      (some: Manifest[]) => some.filter(({ isPrivate }) => !isPrivate),
      (some: Manifest[]) => this.newestOf(some),
      ...foldersUpFrom(folderOf(user.folder)).map(
        (around) => (some: Manifest[]) => some.filter(({ folder }) => isWithin(around, folder)),
      ),
    ];
    let found = (this.byName.get(requirements[0].name.toLowerCase()) ?? []).filter(
      (each) => !each.isPrivate || fits(each),
    );
    for (const prefer of preferences) {
      const better = found.length > 1 ? prefer(found) : [];
      if (better.length > 0) found = better;
    }
    return found.length === 1 ? found[0] : undefined;
  }

  /** The public packages that no other shares its name with. */
  unrivalled(): Manifest[] {
    return [...this.byName].flatMap(([name, all]) => (name && all.length === 1 && !all[0]?.isPrivate ? all : []));
  }

  linkOf(
    requirements: readonly [Requirement, ...Requirement[]],
    { folder }: Manifest,
    publisher: Manifest,
  ): SiblingLink {
    const isRanged = requirements.some(({ range }) => range !== "");
    const version = isRanged ? this.versionOf(publisher) : undefined;
    const refusal = version === undefined ? undefined : this.refusalOf(requirements, version);
    const { path, range: required, name } = refusal ?? requirements[0];
    return {
      folder,
      path,
      name: publisher.name ?? name,
      required,
      source: publisher.folder,
      otherVersion: refusal && version,
    };
  }

  private refusalOf(requirements: readonly Requirement[], version: string): Requirement | undefined {
    return requirements.find(({ range }) => range !== "" && this.reader.accepts(range, version) === false);
  }

  private newestOf(manifests: readonly Manifest[]): Manifest[] {
    const [newest] = highestFirst(manifests, this.versionOf);
    return manifests.filter((each) => newest && this.versionOf(each) === this.versionOf(newest));
  }
}
