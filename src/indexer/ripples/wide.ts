import { RIPPLE } from "../../model/facts.js";
import type { Backlog, SourceState } from "../../store/work/backlog.js";

export interface Ripple {
  /** How many imports away from a change each affected file is. */
  readonly distances: ReadonlyMap<string, number>;
  /** Projects in which any file may be affected, because they load an affected global. */
  readonly wholeProjects: ReadonlySet<string>;
  /** Projects that load an affected file, and must be opened to see whether they now load something else. */
  readonly probedProjects: ReadonlySet<string>;
}

/** The importers of `opaque` files are affected too, though those files are not. */
export type Spread = (seeds: readonly string[], opaque?: readonly string[]) => Ripple;

export const NO_RIPPLE: Ripple = { distances: new Map(), wholeProjects: new Set(), probedProjects: new Set() };

/**
 * Finds all transitive importers of the changed surfaces. It cannot stop at a file whose own edges stay the same:
 * with `export const cart = makeCart()`, a new return type changes what `cart.total()` means in that file's importers.
 */
export function wideRipples(backlog: Backlog, starts: readonly SourceState[]): Spread {
  return (seeds, opaque = []) => {
    let frontier = [...seeds, ...opaque];
    if (frontier.length === 0) return NO_RIPPLE;
    const distances = new Map<string, number>();
    for (let distance = 1; frontier.length > 0; distance++) {
      frontier = [...new Set(backlog.dependentsOf(frontier))].filter((path) => !distances.has(path));
      for (const path of frontier) distances.set(path, distance);
    }

    const affected = new Set([...seeds, ...distances.keys()]);
    const globals = starts.filter(
      ({ path, global, ripple }) => affected.has(path) && (global || ripple === RIPPLE.global),
    );
    const projects = backlog.projects();
    const borrowersOf = (paths: ReadonlySet<string>): string[] =>
      projects.filter(({ borrowed }) => borrowed.some((path) => paths.has(path))).map(({ key }) => key);
    return {
      distances,
      wholeProjects: new Set([
        ...globals.flatMap(({ project }) => project ?? []),
        ...borrowersOf(new Set(globals.map(({ path }) => path))),
      ]),
      probedProjects: new Set(borrowersOf(affected)),
    };
  };
}
