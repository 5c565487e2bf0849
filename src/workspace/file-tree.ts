import { type Dirent, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Ignore } from "ignore";
import { getOrCreate } from "../model/collections.js";
import { codeOf, UserError } from "../model/errors.js";
import { globMatcher } from "../model/glob.js";
import { childOf, folderOf, isWithin, nameOf } from "../model/paths.js";
import { gitPatterns, IgnoreRules } from "./ignore-rules.js";
import { INDEX_FOLDER, type Location, projectPathOf } from "./location.js";
import type { Settings } from "./settings-schema.js";
import { isWorktree, type Manifests, reasonToSkipFolder, reasonToSkipName, unreadable } from "./skip-reasons.js";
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
  /** The parts of each `include` pattern. */
  private readonly included: readonly (readonly string[])[];
  /** The rules at the root, and at the top of each repository below it. */
  private readonly repositories: IgnoreRules[];
  private readonly db: string | undefined;

  constructor(
    private readonly location: Location,
    readonly settings: Settings,
    private readonly languages: { isConfig(path: string): boolean; readonly manifests: Manifests },
  ) {
    const anchored = (patterns: readonly string[]): Ignore | undefined =>
      patterns.length === 0 ? undefined : gitPatterns(patterns.map((pattern) => pattern.replace(/^(!?)\.\//, "$1/")));
    this.exclude = anchored(settings.exclude);
    this.include = anchored(settings.include);
    this.db = projectPathOf(location.root, location.db);
    this.included = settings.include.map((pattern) => pattern.replace(/^\.?\/|(\/\*\*)?\/?$/g, "").split("/"));
    this.repositories = [IgnoreRules.forRoot(location.root)];
    this.folders.set("", this.repositories[0]);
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
    if (this.include && !this.include.ignores(path) && !this.languages.isConfig(path)) return undefined;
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
    return this.repositories.some(({ stamps }) => hasChanged(stamps));
  }

  /** The rules of the folder that a path is in, unless the path is left out whatever git says. */
  private rulesAround(path: string, isFolder: boolean): IgnoreRules | undefined {
    const rules = this.judgeFolder(folderOf(path));
    if (!(rules instanceof IgnoreRules) || NEVER_LISTED.has(nameOf(path)) || this.belongsToIndex(path))
      return undefined;
    return this.exclude?.ignores(isFolder ? `${path}/` : path) ? undefined : rules;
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
    const isNamed = this.isOnTheWayToIncluded(path);
    const isIgnored = outer.ignores(nameOf(path), true);
    // An ignored folder is entered only to find the child repositories that `include` names.
    const isInNamedFolder = this.included.some((parts) => parts.join("/") === folderOf(path));
    const isWanted = isNamed || (isInNamedFolder && outer.ignoresEverything && existsSync(join(folder, ".git")));
    if (isIgnored && !isWanted) return undefined;
    const isNamedOutright = this.included.some((parts) => isWithin(path, parts.join("/")));
    const skipped = isNamedOutright
      ? undefined
      : reasonToSkipFolder(this.location.root, path, outer.git !== undefined, this.languages.manifests);
    if (skipped) return isIgnored ? undefined : { skipped };
    if (existsSync(join(folder, ".git"))) {
      if (isWorktree(folder) && !(isIgnored && isNamedOutright)) return { skipped: "nested git worktree" };
      const rules = IgnoreRules.forRepository(folder);
      this.repositories.push(rules);
      return rules;
    }
    const rules = outer.inside(nameOf(path));
    const ignoreFile = join(folder, ".gitignore");
    return existsSync(ignoreFile) ? rules.withFile(ignoreFile) : rules;
  }

  /** The pattern `services/api-?/src` leads through `services` and `services/api-1`. */
  private isOnTheWayToIncluded(path: string): boolean {
    const names = path.split("/");
    const leadsThrough = (part: string | undefined, name: string): boolean =>
      part !== undefined && part !== "**" && globMatcher(part)(name);
    return this.included.some((parts) => names.every((name, at) => leadsThrough(parts[at], name)));
  }
}
