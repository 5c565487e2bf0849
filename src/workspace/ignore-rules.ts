import { existsSync } from "node:fs";
import { join } from "node:path";
import ignore, { type Ignore } from "ignore";
import { absoluteFoldersUpFrom, projectPathOf } from "./location.js";
import { stampAt } from "./stamps.js";
import { readTextIfPossible } from "./text.js";

/** One ignore file, and the way from its folder down to the folder that is being judged. */
interface Layer {
  readonly patterns: Ignore;
  readonly prefix: string;
}

/** Patterns in .gitignore's syntax, matched against relative paths. */
export function gitPatterns(patterns: string | readonly string[]): Ignore {
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);
}

/** The .gitignore rules that hold inside one folder. */
export class IgnoreRules {
  private constructor(
    private readonly layers: readonly Layer[],
    /** The stamps of the files that were consulted, present or not. */
    readonly stamps: Readonly<Record<string, string>> = {},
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
  static forRepository(folder: string): IgnoreRules {
    return new IgnoreRules([]).withFile(join(folder, ".git/info/exclude")).withFile(join(folder, ".gitignore"));
  }

  withFile(file: string): IgnoreRules {
    const stamps = { ...this.stamps, [file]: stampAt(file) };
    const text = readTextIfPossible(file);
    return new IgnoreRules(text ? [{ patterns: gitPatterns(text), prefix: "" }, ...this.layers] : this.layers, stamps);
  }

  /** The rules for a subfolder that is not ignored. */
  inside(name: string): IgnoreRules {
    return new IgnoreRules(
      this.layers.map(({ patterns, prefix }) => {
        const folder = `${prefix}${name}/`;
        if (!patterns.ignores(folder)) return { patterns, prefix: folder };
        // A deeper file took this folder back, so the outer one must stop hiding all that is in it.
        const takenBack = `!/${folder.replace(/[\\*?[\]]/g, "\\$&")}`;
        return { patterns: gitPatterns([]).add(patterns).add(takenBack), prefix: folder };
      }),
      this.stamps,
    );
  }

  ignores(name: string, isFolder: boolean): boolean {
    for (const { patterns, prefix } of this.layers) {
      const { ignored, unignored } = patterns.test(`${prefix}${name}${isFolder ? "/" : ""}`);
      if (ignored || unignored) return ignored;
    }
    return false;
  }
}
