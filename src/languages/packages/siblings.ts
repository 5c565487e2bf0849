// How the repositories under one root depend on each other, in one language family.
import { append, groupBy, memoized } from "../../model/collections.js";
import { childOf, folderOf, isWithin, joinPaths, nameOf, withoutExtension } from "../../model/paths.js";
import type { SiblingLink } from "../../model/siblings.js";
import { projectPathOf } from "../../workspace/location.js";
import { hashOf } from "../../workspace/text.js";
import type { ProjectPlan, WorkspaceView } from "../analysis.js";
import type { Manifest, PackageReader, Requirement } from "./manifest.js";
import { ManifestFiles } from "./manifest-files.js";
import { Publishers } from "./publishers.js";

/** All that one manifest says of one package, and that package. */
interface Use {
  readonly requirements: readonly [Requirement, ...Requirement[]];
  readonly publisher: Manifest;
}

/**
 * Code sees its own *codebase*, those around it and in it, and the packages that it requires of others, at any distance.
 * A codebase is a repository. If that has a manifest, it also takes in its submodules and the clones that have none.
 * If it has only code, it takes in the submodules that have none.
 */
export class Siblings {
  readonly links: SiblingLink[] = [];
  /** The stamps of what was read besides the configs. */
  readonly inputs: Readonly<Record<string, string>> = {};
  private readonly repositories: ReadonlySet<string>;
  private readonly manifests: ReadonlyMap<string, readonly Manifest[]> = new Map();
  private readonly uses = new Map<Manifest, Use[]>();
  /** What an import leads to by a package's name alone, where no manifest says what is required. */
  private readonly byNameAlone: readonly Manifest[] = [];
  /** By repository, the codebase that it is or is part of. */
  private readonly codebases: ReadonlyMap<string, string> = new Map();

  /** With one repository nothing is read. Without a reader nothing says what is required, and all is one codebase. */
  constructor(root: string, { sources, configs, repositories }: WorkspaceView, reader: PackageReader | undefined) {
    this.repositories = new Set(["", ...(reader ? repositories : [])]);
    if (!reader || !this.areSeveral) return;
    const files = new ManifestFiles(root, [...configs.keys(), ...sources.keys()]);
    const all = reader.read(files);
    const publishers = new Publishers(all, reader, files, this.repositoryOf);
    this.manifests = groupBy(all, ({ folder }) => folder);
    this.byNameAlone = publishers.unrivalled().map(asNamed);
    this.codebases = this.findCodebases(all, [...sources.keys()], files);
    for (const manifest of all) {
      const byPackage = groupBy(manifest.requirements, (each) => `${each.alias ?? (each.name || each.folder)}`);
      for (const requirements of byPackage.values()) {
        const publisher = publishers.chosenFor(requirements, manifest);
        if (!publisher) continue;
        append(this.uses, manifest, { requirements, publisher });
        if (this.areApart(manifest.folder, publisher.folder))
          this.links.push(publishers.linkOf(requirements, manifest, publisher));
      }
    }
    this.inputs = Object.fromEntries(
      Object.entries(files.inputs).filter(([file]) => !configs.has(projectPathOf(root, file) ?? "")),
    );
  }

  get areSeveral(): boolean {
    return this.repositories.size > 1;
  }

  /** Whether two paths lie in different repositories. */
  private areApart(one: string, other: string): boolean {
    return this.repositoryOf(one) !== this.repositoryOf(other);
  }

  /** The folder of the codebase that holds a path. */
  codebaseOf(path: string): string {
    return (this.areSeveral && this.codebases.get(this.repositoryOf(path))) || "";
  }

  /** The package of another repository that the manifest in a folder requires under a name. */
  requiredBy(folder: string, name: string): Manifest | undefined {
    const publisher = (this.manifests.get(folder) ?? [])
      .flatMap((manifest) => this.uses.get(manifest) ?? [])
      .find(({ requirements: [first] }) => (first.alias ?? first.name) === name)?.publisher;
    return publisher && this.areApart(folder, publisher.folder) ? publisher : undefined;
  }

  /** The packages that a codebase takes from other repositories, the nearest first. */
  readonly packagesOf = memoized((codebase: string): readonly Manifest[] => {
    const own = [...this.manifests.values()].flat().filter(({ folder }) => this.codebaseOf(folder) === codebase);
    if (own.length === 0) return this.byNameAlone;
    const reached = new Set(own);
    // Of two versions of a package, one that is required directly hides one that is only brought along.
    const names = new Set(own.flatMap(({ requirements }) => requirements.map(({ name }) => name)));
    for (const manifest of reached)
      for (const { publisher, requirements } of this.uses.get(manifest) ?? []) {
        const isLeftOut =
          names.has(publisher.name ?? publisher.folder) || requirements.every((each) => each.isForDevelopment);
        if (isLeftOut && !own.includes(manifest)) continue;
        reached.add(publisher);
        names.add(publisher.name ?? publisher.folder);
      }
    return [...reached].slice(own.length);
  });

  /** Tells whether a codebase sees a file. Nothing if all files see each other. */
  readonly viewOf = memoized((codebase: string): ((path: string) => boolean) | undefined => {
    if (!this.areSeveral) return undefined;
    const published = this.publishedTo(codebase);
    return memoized(
      (path) => this.areKin(codebase, this.codebaseOf(path)) || published.some((each) => isWithin(each, path)),
    );
  });

  /** Whether one file sees the other, or a codebase requires both and so can pass a value of one to the other. */
  areSeenTogether(one: string, other: string): boolean {
    const sees = (from: string, path: string): boolean => this.viewOf(this.codebaseOf(from))?.(path) ?? true;
    const requires = (codebase: string, path: string): boolean =>
      this.publishedTo(codebase).some((each) => isWithin(each, path));
    return (
      sees(one, other) ||
      sees(other, one) ||
      [...this.codebases.values()].some((each) => requires(each, one) && requires(each, other))
    );
  }

  /** Has a project's fingerprints cover what its files see of other repositories. */
  withBasis(plan: ProjectPlan): ProjectPlan {
    if (!this.areSeveral) return plan;
    const basis = [...new Set(plan.files.map((path) => this.codebaseOf(path)))].map((codebase) => [
      codebase,
      this.publishedTo(codebase),
      [...this.repositories].filter((each) => this.areKin(codebase, this.codebaseOf(each))),
      this.links.flatMap(({ folder, name, source }) =>
        this.codebaseOf(folder) === codebase ? [folder, name, source] : [],
      ),
    ]);
    const { fingerprint, portableFingerprint = fingerprint } = plan;
    const hash = hashOf(JSON.stringify(basis));
    return { ...plan, fingerprint: fingerprint + hash, portableFingerprint: portableFingerprint + hash };
  }

  /** Whether one of two codebases holds the other. */
  areKin(one: string, other: string): boolean {
    return isWithin(one, other) || isWithin(other, one);
  }

  private publishedTo(codebase: string): string[] {
    return this.packagesOf(codebase).flatMap(({ folder, published = [folder] }) => published);
  }

  private readonly repositoryOf: (path: string) => string = memoized((path) =>
    this.repositories.has(path) ? path : this.repositoryOf(folderOf(path)),
  );

  private findCodebases(
    manifests: readonly Manifest[],
    sources: readonly string[],
    files: ManifestFiles,
  ): Map<string, string> {
    const telling = manifests.filter(({ name, requirements }) => name !== undefined || requirements.length > 0);
    const described = new Set(telling.map(({ folder }) => this.repositoryOf(folder)));
    const withCode = new Set(sources.map((path) => this.repositoryOf(folderOf(path))));
    const codebases = new Map<string, string>();
    for (const folder of [...this.repositories].sort()) {
      const parent = this.repositoryOf(folderOf(folder));
      const outer = codebases.get(parent) ?? "";
      const isSubmodule = (): boolean =>
        [...files.text(childOf(parent, ".gitmodules")).matchAll(/^\s*path *= *"?([^"\n]+)/gm)].some(
          ([, path = ""]) => joinPaths(parent, path.trim()) === folder,
        );
      const isPart = described.has(outer)
        ? !described.has(folder) || isSubmodule()
        : withCode.has(outer) && !described.has(folder) && isSubmodule();
      codebases.set(folder, isPart ? outer : folder);
    }
    return codebases;
  }
}

/** Of the distribution `acme-cart` that is the package `acme_cart`, and no `utils` beside it. */
function asNamed(manifest: Manifest): Manifest {
  const { name = "", published = [] } = manifest;
  const spell = (text: string): string => text.toLowerCase().replace(/[-_.]/g, "");
  return { ...manifest, published: published.filter((path) => spell(withoutExtension(nameOf(path))) === spell(name)) };
}
