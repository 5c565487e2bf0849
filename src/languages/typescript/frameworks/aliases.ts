import { joinPaths } from "../../../model/paths.js";

/** The paths that a framework's own aliases stand for, by alias. Its generated tsconfig would say the same. */
export type Aliases = Readonly<Record<string, string>>;

/** `~/utils/area` under `{ "~": "app" }` is `app/utils/area`. The longest alias counts. */
export function aliasedPath(aliases: Aliases, specifier: string): string | undefined {
  const [alias] = Object.keys(aliases)
    .filter((each) => specifier === each || specifier.startsWith(`${each}/`))
    .sort((a, b) => b.length - a.length);
  return alias === undefined ? undefined : joinPaths(aliases[alias] ?? "", `.${specifier.slice(alias.length)}`);
}
