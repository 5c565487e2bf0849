import { readlinkSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { UserError, unlessRefused } from "../model/errors.js";
import { projectPathOf } from "../workspace/location.js";

const MAX_LINKS = 40;

/**
 * Resolves the links in an absolute path, which need not exist, and fails if any step of the way lies in the project:
 * a link in there can be pointed elsewhere as easily as a file can be edited.
 */
export function resolveOutsideProject(root: string, path: string, role: string): string {
  let links = 0;
  const follow = (from: string): string => {
    if (dirname(from) === from) return from;
    const step = join(follow(dirname(from)), basename(from));
    if (projectPathOf(root, step) !== undefined) {
      throw new UserError(
        `The ${role} ${path} is inside the project, or is reached through it, where an agent's edits can change it. It must lie outside ${root}.`,
      );
    }
    // A step that cannot be read as a link cannot be followed either, and whoever opens it learns why.
    const target = unlessRefused(() => readlinkSync(step));
    if (target === undefined) return step;
    if (++links > MAX_LINKS) throw new UserError(`The ${role} ${path} is a loop of links. Name the file itself.`);
    return follow(resolve(dirname(step), target));
  };
  return follow(path);
}
