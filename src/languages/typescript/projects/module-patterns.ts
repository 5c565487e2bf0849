import { runInNewContext } from "node:vm";
import picomatch from "picomatch";
import { isWithin } from "../../../model/paths.js";
import { escapeRegExp } from "../../../model/words.js";
import type { ModulePattern } from "../syntax/pattern-loads.js";

/** A pattern is a repository's text, and may backtrack for hours. */
const MAX_MATCH_MILLISECONDS = 2000;

/** The sources that fit a pattern. `foldersFor` gives the folders that a written one, such as `./jobs/`, may be. */
export function sourcesFitting(
  pattern: ModulePattern,
  sources: readonly string[],
  foldersFor: (written: string) => readonly string[],
): string[] {
  const under = (written: string, fits: (relative: string) => boolean): string[] => {
    const folders = foldersFor(written);
    const folder = folders.find((each) => sources.some((path) => isWithin(each, path)));
    if (folder === undefined) return [];
    const within = sources.filter((path) => isWithin(folder, path));
    const match = (): string[] => within.filter((path) => fits(path.slice(folder === "" ? 0 : folder.length + 1)));
    try {
      return runInNewContext("match()", { match }, { timeout: MAX_MATCH_MILLISECONDS });
    } catch {
      // What a pattern that is malformed or too slow leaves out cannot be known.
      return within;
    }
  };
  switch (pattern.is) {
    case "globs": {
      const matches = (glob: string): string[] => {
        const [, folder = "", rest = ""] = glob.match(/^((?:[^*?[{(\\/]*\/)*)(.*)$/s) ?? [];
        let isMatch: ((path: string) => boolean) | undefined;
        return under(folder || "/", (relative) => {
          isMatch ??= picomatch(rest);
          return isMatch(relative);
        });
      };
      const left = new Set(pattern.globs.flatMap((glob) => (glob.startsWith("!") ? matches(glob.slice(1)) : [])));
      const taken = new Set(pattern.globs.flatMap((glob) => (glob.startsWith("!") ? [] : matches(glob))));
      return [...taken].filter((path) => !left.has(path)).sort();
    }
    case "context": {
      const [, source = "", flags = ""] = pattern.filter.match(/^\/(.*)\/(\w*)$/s) ?? [];
      return under(
        `${pattern.folder.replace(/\/$/, "")}/`,
        (relative) => (pattern.isDeep || !relative.includes("/")) && new RegExp(source, flags).test(`./${relative}`),
      );
    }
    case "computed": {
      const [first = "", ...rest] = pattern.pieces;
      const cut = first.lastIndexOf("/") + 1;
      const name = new RegExp(`^${[first.slice(cut), ...rest].map(escapeRegExp).join("[^/]*")}$`);
      return under(first.slice(0, cut), (relative) => specifiersOf(relative).some((each) => name.test(each)));
    }
  }
}

/** The ways in which an import can write a source's path. */
function specifiersOf(path: string): string[] {
  if (/\.d\.[cm]?ts$/.test(path)) return [];
  const stem = path.replace(/\.\w+$/, "");
  return [path, path.replace(/\.([cm]?)tsx?$/, ".$1js"), stem, stem.replace(/\/index$/, "")];
}
