import { RIPPLE, type RippleKind } from "../model/facts.js";

export interface RippleFile {
  readonly path: string;
  readonly project: string | null;
  readonly global: 0 | 1;
  readonly ripple: RippleKind;
}

export interface RippleInput {
  readonly files: readonly RippleFile[];
  readonly projects: readonly { readonly key: string; readonly borrowed: readonly string[] }[];
  /** Files whose imports are not known, and which may therefore import anything. */
  readonly opaque: readonly string[];
  importersOf(paths: readonly string[]): readonly string[];
}

export interface Ripple {
  /** How many imports away from a change each affected file is. */
  readonly distances: ReadonlyMap<string, number>;
  /** Projects in which any file may be affected, because they load an affected global. */
  readonly wholeProjects: ReadonlySet<string>;
  /** Projects that load an affected file, and must be opened to see whether they now load something else. */
  readonly probedProjects: ReadonlySet<string>;
}

/**
 * Finds all transitive importers of the changed surfaces. It cannot stop at a file whose own edges stay the same:
 * with `export const cart = makeCart()`, a new return type changes what `cart.total()` means in that file's importers.
 */
export function spreadRipple({ files, projects, opaque, importersOf }: RippleInput): Ripple {
  const seeds = files.filter((file) => file.ripple >= RIPPLE.surface).map((file) => file.path);
  const distances = new Map<string, number>();
  let frontier = [...seeds, ...opaque];
  for (let distance = 1; frontier.length > 0; distance++) {
    frontier = importersOf(frontier).filter((path) => !distances.has(path));
    for (const path of frontier) distances.set(path, distance);
  }

  const affected = new Set([...seeds, ...distances.keys()]);
  const globals = files.filter(
    ({ path, global, ripple }) => ripple === RIPPLE.global || (global === 1 && affected.has(path)),
  );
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
}
