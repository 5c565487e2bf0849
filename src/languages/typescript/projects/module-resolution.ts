import { existsSync, realpathSync, statSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { type API, ModuleKind, type ModuleResolver, type ResolvedModule } from "typescript/sync";
import { getOrCreate } from "../../../model/collections.js";
import type { ImportAnswer } from "../../../model/facts.js";
import { folderOf, joinPaths } from "../../../model/paths.js";
import { projectPathOf } from "../../../workspace/location.js";
import { earlierTexts } from "../../../workspace/text.js";
import type { FileImport } from "../../analysis.js";
import { isComponent } from "../components/addendum.js";
import { isRenamed } from "../components/script.js";
import type { Applications } from "../frameworks/applications.js";
import { loaderOf } from "./conditions.js";
import type { Project } from "./grouping.js";
import { sourcesFitting } from "./module-patterns.js";
import { type Package, type Packages, splitSpecifier } from "./packages.js";
import { conventionalPaths, mappedPaths } from "./path-aliases.js";
import { platformOf, platformStemOf } from "./platforms.js";
import type { SourceLookup } from "./source-lookup.js";

export interface ModuleAnswer {
  readonly answer: ImportAnswer;
  /** Set if only a convention says that the import leads to that file. */
  readonly guessed?: true;
  /** The declaration file of an installed dependency. */
  readonly installed?: ResolvedModule | undefined;
}

/** Holds the answer that all imports of one meaning share. */
interface Slot {
  found?: ModuleAnswer;
}

/** By specifier. */
type Slots = Map<string, Slot>;

const EXTERNAL: ModuleAnswer = { answer: { outcome: "external" } };
const ASSET =
  /[?#!]|\.(json5?|jsonc|css|scss|sass|less|styl|pcss|svg|png|jpe?g|gif|webp|avif|ico|bmp|woff2?|ttf|otf|eot|mp[34]|webm|ogg|wav|wasm|node|html?|mdx?|txt|csv|xml|ya?ml|toml|graphql|gql)$/i;

const isRelative = (specifier: string): boolean => /^\.\.?(\/|$)/.test(specifier);
export const moduleKindOf = (mode: string): ModuleKind.CommonJS | ModuleKind.ESNext =>
  mode === "require" ? ModuleKind.CommonJS : ModuleKind.ESNext;

/**
 * Decides where every import in the repository leads. Each file's own project decides for it, whichever program it
 * is loaded into, so that two packages can both use `@/`. The engine is then handed the answers.
 */
export class ModuleResolution {
  private readonly slots = new Map<string, Slots>();
  /** Imports come file by file, so the next one mostly needs the same slots. */
  private last: (Pick<FileImport, "path" | "mode"> & { readonly byPath: Slots; readonly byName: Slots }) | undefined;
  private readonly resolvers = new Map<string, ModuleResolver>();
  private readonly fitting = new Map<string, readonly string[]>();

  constructor(
    private readonly api: API,
    private readonly root: string,
    private readonly projectOf: ReadonlyMap<string, Project>,
    private readonly packages: Packages,
    private readonly lookup: SourceLookup,
    private readonly applications: Applications,
  ) {}

  /** Whether any module has a file for one platform. */
  get hasVariants(): boolean {
    return this.lookup.variants.size > 0;
  }

  /** All the files of a module that has one for some platform. */
  variantsOf(path: string): readonly string[] {
    return (this.hasVariants && this.lookup.variants.get(platformStemOf(path))) || [];
  }

  /** Whether a file's tsconfig says which platform's files it gets. */
  choosesPlatform(path: string): boolean {
    return this.projectOf.get(path)?.options.moduleSuffixes !== undefined;
  }

  /** The files that an import loads besides its answer: those that fit its pattern, or its module's variants. */
  furtherFilesOf(entry: FileImport): readonly string[] {
    const { path, specifier, mode } = entry;
    if (mode === "pattern")
      return getOrCreate(this.fitting, `${path}\0${specifier}`, () =>
        sourcesFitting(JSON.parse(specifier), [...this.projectOf.keys()].sort(), (folder) =>
          this.foldersFor(path, folder),
        ).filter((each) => each !== path),
      );
    const answer = this.hasVariants ? this.resolve([entry])[0]?.answer : undefined;
    return answer?.outcome === "file" ? this.variantsOf(answer.target) : [];
  }

  resolve(imports: readonly FileImport[]): ModuleAnswer[] {
    const slots = imports.map((entry) => this.slotOf(entry));
    const open = new Map<Slot, FileImport>();
    imports.forEach((entry, at) => {
      const slot = slots[at] as Slot;
      if (slot.found || open.has(slot)) return;
      const [mode = "", place] = entry.mode.split(" ");
      // The mode `pattern 2` asks for the third of the further files.
      const isFurther = mode === "pattern" || place !== undefined;
      const target = isFurther ? this.furtherFilesOf({ ...entry, mode })[Number(place)] : this.relativeTarget(entry);
      if (target === undefined && isFurther) slot.found = { answer: { outcome: "unknown" } };
      else if (target === undefined) open.set(slot, entry);
      else slot.found = { answer: { outcome: "file", target } };
    });
    if (open.size > 0) this.askEngine(open);
    return slots.map(({ found }) => found ?? EXTERNAL);
  }

  dispose(): void {
    for (const resolver of this.resolvers.values()) resolver.dispose();
  }

  private askEngine(open: ReadonlyMap<Slot, FileImport>): void {
    const replies = this.api.batch(
      ...[...open.values()].map((entry) => {
        const { path, specifier, mode } = entry;
        // An installed package only lends its types, which the syntax finds even where `require` would be refused.
        const isOurs = this.ownerOf(entry) !== undefined;
        const kind = moduleKindOf(isOurs ? this.loaderOf(entry) : mode);
        return this.resolverFor(path, isOurs).resolveModuleName.gen(specifier, join(this.root, folderOf(path)), kind);
      }),
    );
    [...open].forEach(([slot, entry], at) => {
      slot.found = this.judge(entry, replies[at]?.resolvedModule);
    });
  }

  /** A name means the same in every folder of a package, which saves most of the questions. */
  private slotOf(entry: FileImport): Slot {
    const { path, specifier, mode } = entry;
    if (this.last?.path !== path || this.last.mode !== mode) {
      const slotsIn = (place: string): Slots => getOrCreate(this.slots, `${place}\0${mode}`, () => new Map());
      const rules = `${this.projectOf.get(path)?.key}\0${this.loaderOf(entry)}`;
      const byPath = slotsIn(mode.startsWith("pattern") ? path : `${rules}\0${folderOf(path)}`);
      const isNeverByName = mode.startsWith("pattern") || mode === "reference";
      const homes = `${this.homeOf(path)?.folder}\0${this.applications.homeOf(path)}`;
      this.last = { path, mode, byPath, byName: isNeverByName ? byPath : slotsIn(`${rules}\0${homes}`) };
    }
    return getOrCreate(isRelative(specifier) ? this.last.byPath : this.last.byName, specifier, () => ({}));
  }

  private homeOf(path: string): Package | undefined {
    return this.packages.around(folderOf(path))[0];
  }

  /** A path that starts with a slash is taken from the package's folder, which is where a bundler mostly runs. */
  private foldersFor(path: string, written: string): string[] {
    const home = this.homeOf(path)?.folder ?? "";
    if (isRelative(written)) return [joinPaths(folderOf(path), written)];
    if (written.startsWith("/")) return [joinPaths(home, `.${written}`)];
    const { paths = {} } = this.projectOf.get(path)?.options ?? {};
    const inside = `${written}_`;
    const aliased = this.applications.aliasedPath(path, inside);
    const others = aliased === undefined ? conventionalPaths(home, paths, inside) : [aliased];
    return [...mappedPaths(this.root, paths, inside), ...others].map(folderOf);
  }

  private loaderOf(entry: FileImport): string {
    const conditions = this.projectOf.get(entry.path)?.conditions;
    return conditions ? loaderOf(entry, conditions, this.homeOf(entry.path)?.manifest.type) : entry.mode;
  }

  private selectedBy(entry: FileImport): string[] {
    return [this.loaderOf(entry), ...(this.projectOf.get(entry.path)?.conditions.names ?? [])];
  }

  private relativeTarget(entry: FileImport): string | undefined {
    const { path, specifier, mode } = entry;
    if (!isRelative(specifier) && mode !== "reference") return undefined;
    if (this.projectOf.get(path)?.options.moduleSuffixes && !isComponent(specifier)) return undefined;
    return this.lookup.atPath(
      joinPaths(folderOf(path), specifier),
      this.selectedBy(entry),
      /(^|\/)\.{0,2}$/.test(specifier),
    );
  }

  private judge(entry: FileImport, found: ResolvedModule | undefined): ModuleAnswer {
    const { path, specifier, mode } = entry;
    const renamed = !found || isComponent(specifier) ? this.mappedAndRenamed(entry) : undefined;
    if (renamed !== undefined) return { answer: { outcome: "file", target: renamed } };
    const real = found && existsSync(found.resolvedFileName) ? realpathSync.native(found.resolvedFileName) : undefined;
    const inProject = real === undefined ? undefined : projectPathOf(this.root, real);
    const indexed = inProject !== undefined && this.projectOf.has(inProject) ? inProject : undefined;
    const byPath = isRelative(specifier) || mode === "reference";
    const isInstalled = found !== undefined && /[\\/]node_modules[\\/]/.test(real ?? "");
    // `paths` outranks the workspace, but an installed workspace link must not change the answer.
    const viaPackage = found?.isExternalLibraryImport === true;
    const inWorkspace = byPath || (indexed !== undefined && !viaPackage) ? undefined : this.workspaceAnswer(entry);
    if (inWorkspace) return inWorkspace;
    if (indexed !== undefined) return { answer: { outcome: "file", target: indexed } };
    if (isInstalled) return { ...EXTERNAL, installed: /\.[cm]?tsx?$/.test(found.resolvedFileName) ? found : undefined };
    if (ASSET.test(specifier.slice(1))) return EXTERNAL;
    if (byPath) {
      const isOnDisk = found !== undefined || existsSync(join(this.root, folderOf(path), specifier));
      const isFolder = !found && isOnDisk && statSync(join(this.root, folderOf(path), specifier)).isDirectory();
      return isOnDisk && !isFolder ? EXTERNAL : { answer: { outcome: "missing" } };
    }
    const aliased = this.applications.aliasedPath(path, specifier);
    if (aliased !== undefined) {
      const target = this.lookup.atPath(aliased, this.selectedBy(entry), false);
      return { answer: target === undefined ? { outcome: "unknown" } : { outcome: "file", target } };
    }
    const { name } = splitSpecifier(specifier);
    const folder = folderOf(path);
    const isDependency = this.packages.around(folder).some(({ dependencies }) => dependencies[name] !== undefined);
    const isForeign =
      isBuiltin(specifier) || /^\w+:/.test(specifier) || (isDependency && !this.packages.find(name, folder));
    return isForeign ? EXTERNAL : this.guess(entry);
  }

  /** A bundler's config is code, which is never run. Its alias is guessed where exactly one source fits. */
  private guess(entry: FileImport): ModuleAnswer {
    const { path, specifier } = entry;
    const home = this.homeOf(path)?.folder ?? "";
    const places = conventionalPaths(home, this.projectOf.get(path)?.options.paths ?? {}, specifier);
    const [target, rival] = new Set(
      places.flatMap((place) => this.lookup.atPath(place, this.selectedBy(entry), false) ?? []),
    );
    if (target === undefined || rival !== undefined) return { answer: { outcome: "unknown" } };
    return { answer: { outcome: "file", target }, guessed: true };
  }

  /** The compiler finds no file that it knows by another name, none for a platform, and none that is gone from the disk. */
  private mappedAndRenamed(entry: FileImport): string | undefined {
    const { path, specifier, mode } = entry;
    if (isRelative(specifier) || mode === "reference") return undefined;
    return mappedPaths(this.root, this.projectOf.get(path)?.options.paths ?? {}, specifier)
      .flatMap((mapped) => this.lookup.atPath(mapped, this.selectedBy(entry), false) ?? [])
      .find((found) => isRenamed(found) || platformOf(found) || earlierTexts.has(join(this.root, found)));
  }

  /** The package of this repository whose `exports` or `imports` decide where an import leads. */
  private ownerOf({ path, specifier }: FileImport): Package | undefined {
    if (isBuiltin(specifier)) return undefined;
    if (specifier.startsWith("#")) return this.homeOf(path);
    return this.packages.find(splitSpecifier(specifier).name, folderOf(path));
  }

  private workspaceAnswer(entry: FileImport): ModuleAnswer | undefined {
    const { specifier } = entry;
    const owner = this.ownerOf(entry);
    const subpath = specifier.startsWith("#") ? specifier : splitSpecifier(specifier).subpath;
    const conditions = this.selectedBy(entry);
    const target = owner && this.lookup.inPackage(owner, subpath, conditions);
    if (!owner || target === undefined) return undefined;
    const answer = { outcome: "file", target } as const;
    return this.lookup.isUndecided(owner, subpath, conditions) ? { answer, guessed: true } : { answer };
  }

  private resolverFor(path: string, isOurs: boolean): ModuleResolver {
    const project = this.projectOf.get(path);
    if (!project) throw new Error(`${path} is in no project`);
    const { key, options, conditions } = project;
    return getOrCreate(this.resolvers, `${isOurs} ${key}`, () =>
      this.api.createModuleResolver(isOurs ? { ...options, customConditions: [...conditions.names] } : options),
    );
  }
}
