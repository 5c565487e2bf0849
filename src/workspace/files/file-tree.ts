import { type Dirent, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { getOrCreate } from "../../model/collections.js";
import { codeOf, UserError, unlessRefused } from "../../model/errors.js";
import { childOf, folderOf, foldersUpFrom, joinPaths, nameOf } from "../../model/paths.js";
import { isCheckedOutTwice } from "../checkouts.js";
import { INDEX_FOLDER, type Location, projectPathOf } from "../location.js";
import { loadSettings, SETTINGS_FILE, USUAL_MAX_FILE_SIZE } from "../settings.js";
import type { Settings } from "../settings-schema.js";
import { hasChanged } from "../stamps.js";
import { IgnoreRules } from "./ignore-rules.js";
import { Selection } from "./selection.js";
import { isWorktree, type Manifests, reasonToSkipFolder, reasonToSkipName, unreadable } from "./skip-reasons.js";

const MAX_FILES = 250_000;
/** How deep a repository is looked for that is ignored, or whose settings count: `teams/shop/api` is three deep. */
const CHILD_DEPTH = 3;
const IGNORED_REPOSITORY = `ignored repository (see include in ${SETTINGS_FILE})`;
const NEVER_LISTED = new Set([".git", ".hg", ".svn", INDEX_FOLDER]);

/** A file to index, or something left out that the user should hear of. A folder's path ends in a slash. */
export interface TreeEntry {
  readonly path: string;
  readonly skipped?: string | undefined;
}

interface Languages {
  isConfig(path: string): boolean;
  isSource(path: string): boolean;
  readonly manifests: Manifests;
}

type EntryType = Pick<Dirent, "isFile" | "isDirectory" | "isSymbolicLink">;
/** A folder is entered with its rules, skipped with a reason, or ignored in silence. */
type FolderVerdict = IgnoreRules | { readonly skipped: string } | undefined;

/** Decides which files belong to a project. It remembers ignore files, so a new one is made when they change. */
export class FileTree {
  private readonly folders = new Map<string, FolderVerdict>();
  /** The root's settings, and then those of the repositories that it holds. */
  private readonly selections: Selection[];
  /** By folder: the rules at the root, and at the top of each repository below it. */
  private readonly tops = new Map<string, IgnoreRules>();
  private readonly db: string | undefined;
  /** Set if the root has no code of its own. Its ignore rules then keep no repository out. */
  private isOnlyHolder = false;

  private constructor(
    private readonly location: Location,
    settings: Settings,
    private readonly languages: Languages,
  ) {
    this.selections = [new Selection("", settings)];
    this.db = projectPathOf(location.root, location.db);
    this.tops.set("", IgnoreRules.forRoot(location.root));
    this.folders.set("", this.tops.get(""));
  }

  static async open(location: Location, languages: Languages): Promise<FileTree> {
    const tree = new FileTree(location, await loadSettings(location.root), languages);
    if (!tree.tops.get("")?.tracksAny(languages.isSource)) await tree.takeInChildren();
    return tree;
  }

  /** The folders of the repositories below the root that were entered so far; after a walk, all of them. */
  get repositories(): string[] {
    return [...this.tops.keys()].filter(Boolean).sort();
  }

  /** The SCIP indexes that the settings of the root and of those repositories name. */
  get scipIndexes(): string[] {
    const paths = this.selections.flatMap(({ folder, settings }) =>
      settings.scip.map((path) => joinPaths(folder, path.replaceAll("\\", "/"))),
    );
    return [...new Set(paths)];
  }

  /** The settings that count for a path: the root's, and then those of the repository that holds it. */
  selectionsFor(path: string): Selection[] {
    return this.selections.filter(({ folder }) => folder === "" || path.startsWith(`${folder}/`));
  }

  /** A repository's own limit counts, unless it sets none. */
  maxFileSizeAt(path: string): number {
    const limits = this.selectionsFor(path).map(({ settings }) => settings.maxFileSize);
    return limits.findLast((each) => each !== USUAL_MAX_FILE_SIZE) ?? USUAL_MAX_FILE_SIZE;
  }

  walk(maxFiles: number = MAX_FILES): TreeEntry[] {
    const entries: TreeEntry[] = [];
    const pending = [""];
    for (let folder = pending.pop(); folder !== undefined; folder = pending.pop()) {
      let children: Dirent[] = [];
      try {
        children = readdirSync(join(this.location.root, folder), { withFileTypes: true });
      } catch (error) {
        if (folder === "") throw error;
        if (codeOf(error) !== "ENOENT") entries.push({ path: `${folder}/`, skipped: unreadable(codeOf(error)) });
      }
      for (const child of children) {
        const path = childOf(folder, child.name);
        const entry = this.entryAt(path, child);
        if (entry) entries.push(entry);
        else if (child.isDirectory() && this.enters(path)) pending.push(path);
      }
      if (entries.length > maxFiles) {
        throw new UserError(
          `${this.location.root} holds more than ${maxFiles.toLocaleString("en")} files. List folders under "exclude" in truegraph.json, or pass a smaller --root.`,
        );
      }
    }
    return entries;
  }

  /** What `walk` lists for this path, if anything. */
  entryAt(path: string, type: EntryType): TreeEntry | undefined {
    if (type.isDirectory()) {
      const verdict = this.judgeFolder(path);
      return verdict && "skipped" in verdict ? { path: `${path}/`, skipped: verdict.skipped } : undefined;
    }
    if (this.rulesAround(path, false)?.ignores(nameOf(path), false) !== false) return undefined;
    // A config decides how the included files are compiled, wherever it lies.
    if (!this.selectionsFor(path).every((each) => each.includes(path)) && !this.languages.isConfig(path))
      return undefined;
    if (type.isSymbolicLink()) return { path, skipped: "symbolic link" };
    return { path, skipped: type.isFile() ? reasonToSkipName(path) : "not a regular file" };
  }

  enters(folder: string): boolean {
    return this.judgeFolder(folder) instanceof IgnoreRules;
  }

  /** Every folder that was entered so far; after a walk, all of the project's. */
  enteredFolders(): string[] {
    return [...this.folders].flatMap(([path, verdict]) => (verdict instanceof IgnoreRules ? [path] : []));
  }

  /** Whether what git tracks or ignores may have changed in a place that no watcher sees, such as `.git`. */
  hasStaleRules(): boolean {
    return [...this.tops.values()].some(({ stamps }) => hasChanged(stamps));
  }

  /** Reads the settings of the outermost repositories, before anything in them is judged. */
  private async takeInChildren(): Promise<void> {
    const { root } = this.location;
    // Before its first commit, or without git, a project shows itself by its manifest.
    const hasManifest = [...this.languages.manifests.keys()].some((name) => existsSync(join(root, name)));
    this.isOnlyHolder = !hasManifest || this.tops.get("")?.tracksAny(Boolean) === true;
    const pending = [""];
    for (const folder of pending) {
      const inner = entriesIn(join(root, folder)).flatMap((each) =>
        each.isDirectory() ? childOf(folder, each.name) : [],
      );
      for (const path of inner.filter((each) => this.enters(each))) {
        if (this.tops.has(path) && existsSync(join(root, path, SETTINGS_FILE)))
          this.selections.push(new Selection(path, await loadSettings(root, path)));
        if (!this.tops.has(path) && depthOf(path) < CHILD_DEPTH) pending.push(path);
      }
    }
  }

  /** The rules of the folder that a path is in, unless the path is left out whatever git says. */
  private rulesAround(path: string, isFolder: boolean): IgnoreRules | undefined {
    const rules = this.judgeFolder(folderOf(path));
    if (!(rules instanceof IgnoreRules) || NEVER_LISTED.has(nameOf(path)) || this.belongsToIndex(path))
      return undefined;
    return this.selectionsFor(path).some((each) => each.excludes(path, isFolder)) ? undefined : rules;
  }

  private belongsToIndex(path: string): boolean {
    return this.db !== undefined && (path === this.db || path.startsWith(`${this.db}-`));
  }

  private judgeFolder(path: string): FolderVerdict {
    return getOrCreate(this.folders, path, () => this.judgeNewFolder(path));
  }

  private judgeNewFolder(path: string): FolderVerdict {
    const outer = this.rulesAround(path, true);
    if (!outer) return undefined;
    const folder = join(this.location.root, path);
    const isRepository = existsSync(join(folder, ".git"));
    const isIgnored = outer.ignores(nameOf(path), true);
    const isNamedOutright = this.selectionsFor(path).some((each) => each.namesOutright(path));
    // A clone beside others may be called `build`.
    const isChild = isRepository && this.isOnlyHolder && /^[^./][^/]*$/.test(path);
    const { root } = this.location;
    const skipped =
      isNamedOutright || isChild ? undefined : reasonToSkipFolder(root, path, !!outer.git, this.languages.manifests);
    if (skipped) return isIgnored ? undefined : { skipped };
    if (isRepository && !(isIgnored && isNamedOutright) && isWorktree(folder) && isCheckedOutTwice(folder, root))
      return isIgnored ? undefined : { skipped: "nested git worktree" };
    if (isIgnored && !this.mayHoldWantedRepository(path, outer, isRepository))
      return isRepository && this.hasNoInclude ? { skipped: IGNORED_REPOSITORY } : undefined;
    if (isRepository) return getOrCreate(this.tops, path, () => IgnoreRules.forRepository(folder));
    const rules = outer.inside(nameOf(path));
    const ignoreFile = join(folder, ".gitignore");
    return existsSync(ignoreFile) ? rules.withFile(ignoreFile) : rules;
  }

  /** An ignored folder is entered only to find repositories: those that `include` names, or that the root is there for. */
  private mayHoldWantedRepository(path: string, outer: IgnoreRules, isRepository: boolean): boolean {
    const isNamed = (each: Selection): boolean =>
      each.leadsThrough(path) || (isRepository && outer.ignoresEverything && each.namesParentOf(path));
    if (this.selectionsFor(path).some(isNamed)) return true;
    const isInChild = foldersUpFrom(folderOf(path)).some((each) => each !== "" && this.tops.has(each));
    const isNear = depthOf(path) < CHILD_DEPTH + Number(isRepository);
    return this.isOnlyHolder && this.hasNoInclude && isNear && !isInChild && !nameOf(path).startsWith(".");
  }

  private get hasNoInclude(): boolean {
    return this.selections[0]?.settings.include.length === 0;
  }
}

const depthOf = (path: string): number => path.split("/").length;

/** A walk meets the same error, and reports it. */
export function entriesIn(folder: string): Dirent[] {
  return unlessRefused(() => readdirSync(folder, { withFileTypes: true })) ?? [];
}
