import { existsSync } from "node:fs";
import { join } from "node:path";
import ignore, { type Ignore } from "ignore";
import { childOf, isWithin } from "../../model/paths.js";
import { absoluteFoldersUpFrom, projectPathOf } from "../location.js";
import { stampAt } from "../stamps.js";
import { readTextIfPossible } from "../text.js";
import { type GitFiles, gitFilesOf } from "./git-files.js";

/** One ignore file, and the way from its folder down to the folder that is being judged. */
interface Layer {
  readonly patterns: Ignore;
  readonly prefix: string;
}

/** Innermost first. In a folder that is itself matched, so is everything. */
type Layers = readonly Layer[] | "everything";

/** Patterns in .gitignore's syntax, matched against relative paths. */
export function gitPatterns(patterns: string | readonly string[], ignorecase = false): Ignore {
  return ignore({ ignorecase, allowRelativePaths: true }).add(patterns);
}

/** What git ignores inside one folder: all that a rule matches, unless it is tracked. */
export class IgnoreRules {
  private constructor(
    /** Nothing outside a repository, where .gitignore files count all the same. */
    readonly git: GitFiles | undefined,
    /** The folder's path in its repository. */
    private readonly folder: string,
    /** In most folders git tracks all, so their layers are worked out only when they are needed. */
    private layersOrMaker: Layers | (() => Layers),
    /** The stamps of the files that were consulted, present or not. */
    readonly stamps: Readonly<Record<string, string>>,
  ) {}

  /** A root inside a larger repository inherits that repository's rules, unless they ignore the root itself. */
  static forRoot(root: string): IgnoreRules {
    const top = absoluteFoldersUpFrom(root).find((folder) => existsSync(join(folder, ".git"))) ?? root;
    let rules = IgnoreRules.forRepository(top);
    let folder = top;
    for (const name of (projectPathOf(top, root) ?? "").split("/").filter(Boolean)) {
      if (rules.ignores(name, true)) return IgnoreRules.forRepository(root);
      folder = join(folder, name);
      rules = rules.inside(name).withFile(join(folder, ".gitignore"));
    }
    return rules;
  }

  /** A repository starts afresh: git applies no outer rule inside a submodule. */
  static forRepository(top: string): IgnoreRules {
    const git = existsSync(join(top, ".git")) ? gitFilesOf(top) : undefined;
    const files = [...(git?.excludeFiles ?? [join(top, ".git/info/exclude")]), join(top, ".gitignore")];
    return files.reduce((rules, file) => rules.withFile(file), new IgnoreRules(git, "", [], git?.stamps ?? {}));
  }

  get ignoresEverything(): boolean {
    return this.layers === "everything";
  }

  /** Whether git tracks such a file in or below the folder. */
  tracksAny(isWanted: (path: string) => boolean): boolean {
    for (const path of this.git?.tracked ?? []) if (isWithin(this.folder, path) && isWanted(path)) return true;
    return false;
  }

  withFile(file: string): IgnoreRules {
    if (this.layers === "everything") return this;
    const stamps = { ...this.stamps, [file]: stampAt(file) };
    const text = readTextIfPossible(file);
    const own = text ? [{ patterns: gitPatterns(text, this.git?.ignoresCase), prefix: "" }] : [];
    return new IgnoreRules(this.git, this.folder, [...own, ...this.layers], stamps);
  }

  inside(name: string): IgnoreRules {
    const descend = ({ patterns, prefix }: Layer): Layer => {
      const folder = `${prefix}${name}/`;
      if (!patterns.ignores(folder)) return { patterns, prefix: folder };
      // A deeper file took this folder back, so the outer one must stop hiding all that is in it.
      const takenBack = `!/${folder.replace(/[\\*?[\]]/g, "\\$&")}`;
      return { patterns: gitPatterns([], this.git?.ignoresCase).add(patterns).add(takenBack), prefix: folder };
    };
    const layers = (): Layers =>
      this.layers === "everything" || this.matches(name, true) ? "everything" : this.layers.map(descend);
    return new IgnoreRules(this.git, childOf(this.folder, name), layers, this.stamps);
  }

  ignores(name: string, isFolder: boolean): boolean {
    return !this.git?.tracked.has(childOf(this.folder, name).normalize()) && this.matches(name, isFolder);
  }

  private get layers(): Layers {
    if (typeof this.layersOrMaker === "function") this.layersOrMaker = this.layersOrMaker();
    return this.layersOrMaker;
  }

  private matches(name: string, isFolder: boolean): boolean {
    if (this.layers === "everything") return true;
    for (const { patterns, prefix } of this.layers) {
      const { ignored, unignored } = patterns.test(`${prefix}${name}${isFolder ? "/" : ""}`);
      if (ignored || unignored) return ignored;
    }
    return false;
  }
}
