import { type Dirent, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Ignore } from "ignore";
import { codeOf, UserError } from "../model/errors.js";
import { childOf, folderOf, isWithin, nameOf } from "../model/paths.js";
import { gitPatterns, IgnoreRules } from "./ignore-rules.js";
import { INDEX_FOLDER, type Location, projectPathOf } from "./location.js";
import type { Settings } from "./settings.js";
import { isWorktree, reasonToSkipFolder, reasonToSkipName, UNREADABLE } from "./skip-reasons.js";
import { hasChanged } from "./stamps.js";

const MAX_FILES = 250_000;
const NEVER_LISTED = new Set([".git", ".hg", ".svn", INDEX_FOLDER]);

/** A file to index, or something left out that the user should hear of. A folder's path ends in a slash. */
export interface TreeEntry {
  readonly path: string;
  readonly skipped?: string | undefined;
}

type EntryType = Pick<Dirent, "isFile" | "isDirectory" | "isSymbolicLink">;
/** A folder is entered with its rules, skipped with a reason, or ignored in silence. */
type FolderVerdict = IgnoreRules | { readonly skipped: string } | undefined;

/** Decides which files belong to a project. It remembers ignore files, so a new one is made when they change. */
export class FileTree {
  private readonly folders = new Map<string, FolderVerdict>();
  private readonly exclude: Ignore | undefined;
  private readonly include: Ignore | undefined;
  private readonly db: string | undefined;

  constructor(
    private readonly location: Location,
    readonly settings: Settings,
    private readonly isConfig: (path: string) => boolean,
  ) {
    const anchored = (patterns: readonly string[]): Ignore | undefined =>
      patterns.length === 0 ? undefined : gitPatterns(patterns.map((pattern) => pattern.replace(/^(!?)\.\//, "$1/")));
    this.exclude = anchored(settings.exclude);
    this.include = anchored(settings.include);
    this.db = projectPathOf(location.root, location.db);
    this.folders.set("", IgnoreRules.forRoot(location.root));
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
        if (codeOf(error) !== "ENOENT")
          entries.push({ path: `${folder}/`, skipped: `${UNREADABLE} (${codeOf(error)})` });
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
    if (!this.rulesAdmitting(path, false)) return undefined;
    // A config decides how the included files are compiled, wherever it lies.
    if (this.include && !this.include.ignores(path) && !this.isConfig(path)) return undefined;
    if (type.isSymbolicLink()) return { path, skipped: "symbolic link" };
    return { path, skipped: type.isFile() ? reasonToSkipName(nameOf(path)) : "not a regular file" };
  }

  enters(folder: string): boolean {
    return this.judgeFolder(folder) instanceof IgnoreRules;
  }

  /** Every folder that was entered so far; after a walk, all of the project's. */
  enteredFolders(): string[] {
    return [...this.folders].flatMap(([path, verdict]) => (verdict instanceof IgnoreRules ? [path] : []));
  }

  /** Whether the root's ignore files have changed. Some lie above it or in `.git`, where no watcher looks. */
  hasStaleRules(): boolean {
    const rules = this.folders.get("");
    return rules instanceof IgnoreRules && hasChanged(rules.stamps);
  }

  private rulesAdmitting(path: string, isFolder: boolean): IgnoreRules | undefined {
    const rules = this.judgeFolder(folderOf(path));
    const name = nameOf(path);
    if (!(rules instanceof IgnoreRules) || NEVER_LISTED.has(name) || this.belongsToIndex(path)) return undefined;
    return rules.ignores(name, isFolder) || this.exclude?.ignores(isFolder ? `${path}/` : path) ? undefined : rules;
  }

  private belongsToIndex(path: string): boolean {
    return this.db !== undefined && (path === this.db || path.startsWith(`${this.db}-`));
  }

  private judgeFolder(path: string): FolderVerdict {
    if (!this.folders.has(path)) this.folders.set(path, this.judgeNewFolder(path));
    return this.folders.get(path);
  }

  private judgeNewFolder(path: string): FolderVerdict {
    const outer = this.rulesAdmitting(path, true);
    if (!outer) return undefined;
    const named = this.settings.include.some((pattern) => isWithin(path, pattern.replace(/^\.?\//, "")));
    const skipped = named ? undefined : reasonToSkipFolder(this.location.root, path);
    if (skipped) return { skipped };
    const folder = join(this.location.root, path);
    if (existsSync(join(folder, ".git"))) {
      return isWorktree(folder) ? { skipped: "nested git worktree" } : IgnoreRules.forRepository(folder);
    }
    const rules = outer.inside(nameOf(path));
    const ignoreFile = join(folder, ".gitignore");
    return existsSync(ignoreFile) ? rules.withFile(ignoreFile) : rules;
  }
}
