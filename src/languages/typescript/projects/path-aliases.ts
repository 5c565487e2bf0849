import { joinPaths } from "../../../model/paths.js";
import { projectPathOf } from "../../../workspace/location.js";

type Paths = Readonly<Record<string, readonly string[]>>;

/** The project paths that a tsconfig's `paths` give for a specifier. The compiler does not apply them to components. */
export function mappedPaths(root: string, paths: Paths, specifier: string): string[] {
  const [pattern] = patternsFor(paths, specifier);
  if (pattern === undefined) return [];
  const [prefix = "", suffix = ""] = pattern.split("*");
  const middle = specifier.slice(prefix.length, specifier.length - suffix.length);
  return (paths[pattern] ?? []).flatMap(
    (target) =>
      projectPathOf(
        root,
        target.replace("*", () => middle),
      ) ?? [],
  );
}

/** The patterns that match, best first: one without a star, then by the length of what stands before the star. */
function patternsFor(paths: Paths, specifier: string): string[] {
  const rank = (pattern: string): number => (pattern.includes("*") ? pattern.indexOf("*") : specifier.length + 1);
  return Object.keys(paths)
    .filter((pattern) => {
      const [prefix = "", suffix] = pattern.split("*");
      return suffix === undefined
        ? pattern === specifier
        : specifier.startsWith(prefix) && specifier.slice(prefix.length).endsWith(suffix);
    })
    .sort((a, b) => rank(b) - rank(a));
}

/** The folders of a package that a bundler's alias usually stands for. */
const CONVENTIONS: readonly (readonly [alias: RegExp, folders: readonly string[]])[] = [
  [/^[@~]\//, ["src", "app", ""]],
  [/^(@@|~~)\//, [""]],
  [/^\$lib(\/|$)/, ["src/lib"]],
];

/** Where an alias that no tsconfig explains may lead, in the package at `home`. */
export function conventionalPaths(home: string, paths: Paths, specifier: string): string[] {
  if (patternsFor(paths, specifier).some((pattern) => pattern !== "*")) return [];
  return CONVENTIONS.filter(([alias]) => alias.test(specifier)).flatMap(([alias, folders]) =>
    folders.map((folder) => joinPaths(home, folder, `./${specifier.replace(alias, "")}`)),
  );
}
