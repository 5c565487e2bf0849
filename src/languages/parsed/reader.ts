import { getOrCreate } from "../../model/collections.js";
import type { Declaration, ParsedFile, Scope } from "../../syntax/parsed-file.js";
import { fileKey, nameKey, type ParsedFiles, surfaceKey } from "./parsed-files.js";

/** What each view leaves of a list of providers. Thousands of files may provide a key, and as many look it up. */
const seenLists = new WeakMap<object, WeakMap<readonly string[], readonly string[]>>();

/** One analysis's only way to other files. It notes all that was looked for, found or not, which keeps edges fresh. */
export class Reader {
  readonly dependsOn = new Map<string, boolean>();
  /** Set once a full name has led only into a repository that this one does not require, and may use all the same. */
  hasMetUnrequired = false;
  private readonly providers = new Map<string, readonly string[]>();
  private readonly declaredNames = new Map<string, boolean>();
  private readonly glanced = new Set<string>();
  private readsOnlySurfaces = false;

  /** With `isSeen`, the other files are never guessed at and, unless the file `reachesAll`, not found by any key. */
  constructor(
    private readonly files: ParsedFiles,
    private readonly isSeen?: (path: string) => boolean,
    private readonly reachesAll = false,
  ) {}

  /** Whether some repository is out of this file's sight. */
  get isLimited(): boolean {
    return this.isSeen !== undefined;
  }

  /** False for a file of a repository that this one does not depend on, which then counts as met. */
  reaches(path: string): boolean {
    const isReached = this.reachesAll || (this.isSeen?.(path) ?? true);
    this.hasMetUnrequired ||= !isReached;
    return isReached;
  }

  /**
   * Call this before reading what affects only this file's own edges. The file then depends on the surfaces of what it
   * reads, and a change in those has it resolved again, but not its importers.
   */
  readOnlySurfacesFromNowOn(): void {
    this.readsOnlySurfaces = true;
  }

  /** Without `deep`, only a change in the key's digest counts. With it, the file counts as importing the providers. */
  dependOn(key: string, deep: boolean): void {
    const isDeep = this.dependsOn.get(key);
    if (isDeep || (isDeep === false && !deep)) return;
    this.dependsOn.set(key, deep && !this.readsOnlySurfaces);
    if (!deep || !this.readsOnlySurfaces || this.glanced.has(key)) return;
    this.glanced.add(key);
    for (const path of this.files.pathsProviding(key)) this.dependsOn.set(surfaceKey(path), false);
  }

  has(path: string): boolean {
    this.dependOn(fileKey(path), true);
    return this.files.has(path);
  }

  file(path: string): ParsedFile | undefined {
    return this.has(path) ? this.files.file(path) : undefined;
  }

  /** Whoever has a scope already depends on its file. */
  fileAround({ path }: Scope): ParsedFile {
    return this.files.file(path);
  }

  pathsProviding(key: string, deep = true): readonly string[] {
    this.dependOn(key, deep);
    return getOrCreate(this.providers, key, () => this.reachedAmong(this.files.pathsProviding(key)));
  }

  isProvided(key: string, deep = true): boolean {
    this.dependOn(key, deep);
    return this.isSeen ? this.pathsProviding(key, deep).length > 0 : this.files.isProvided(key);
  }

  /** Without `deep`, the caller may use only what the key's digest covers. */
  filesProviding(key: string, deep = true): ParsedFile[] {
    return this.pathsProviding(key, deep).map((path) => this.files.file(path));
  }

  /** For the key of a full name that the code writes, such as `com.acme.Till`, which may be an unrequired repository's. */
  noteWritten(key: string): void {
    if (this.isSeen && !this.isProvided(key, false)) this.hasMetUnrequired ||= this.files.isProvided(key);
  }

  /** The symbols of a name in the whole family. Only their ids, kinds and arities may be used. */
  candidates(name: string): Declaration[] {
    return this.filesProviding(nameKey(name), false).flatMap(({ path, declarations }) =>
      this.isSeen?.(path) === false ? [] : declarations.filter((each) => each.name === name),
    );
  }

  /** Whether any symbol has this name. After a yes, the file depends on the engine's answer instead of the name. */
  isDeclared(name: string): boolean {
    let isDeclared = this.declaredNames.get(name);
    if (isDeclared !== undefined) return isDeclared;
    isDeclared = this.files.isProvided(nameKey(name));
    if (!isDeclared) this.dependOn(nameKey(name), false);
    this.declaredNames.set(name, isDeclared);
    return isDeclared;
  }

  private reachedAmong(paths: readonly string[]): readonly string[] {
    const { isSeen } = this;
    if (!isSeen || this.reachesAll) return paths;
    return getOrCreate(
      getOrCreate(seenLists, isSeen, () => new WeakMap()),
      paths,
      () => paths.filter(isSeen),
    );
  }
}
