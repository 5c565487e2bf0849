import { childOf, folderOf, joinPaths } from "../../model/paths.js";
import { stringsIn, valueAt } from "../conventions.js";
import {
  entriesOf,
  forDevelopment,
  longestPrefixOf,
  type Manifest,
  type PackageReader,
  textOf,
} from "../packages/manifest.js";
import type { ManifestFiles } from "../packages/manifest-files.js";
import { acceptsSemver } from "../packages/ranges.js";

interface Locked {
  readonly name: string;
  readonly range: string;
  readonly path: string;
  readonly namespaces: readonly string[];
}

export const packageReader: PackageReader = {
  manager: "composer",
  read: (files) => files.matching(/(^|\/)composer\.json$/).map((path) => manifestAt(path, files)),
  accepts: (range, version) => acceptsSemver(asSemver(range), version),
  providerOf(imported, { folder }, files) {
    const offers = lockedIn(folder, files).flatMap((each) =>
      each.namespaces.map((namespace) => ({ ...each, namespace })),
    );
    const found = longestPrefixOf(imported, "\\", offers, ({ namespace }) => namespace);
    return found && { name: found.name, version: found.range };
  },
};

function manifestAt(path: string, files: ManifestFiles): Manifest {
  const [folder, content] = [folderOf(path), files.json(path)];
  const required = ["require", "require-dev"].flatMap((kind) =>
    entriesOf(valueAt(content, kind)).map(([name, range]) => ({
      name: name.toLowerCase(),
      range: String(range),
      path,
      isForDevelopment: kind === "require-dev",
    })),
  );
  // Code freely uses what its packages bring along.
  const brought = lockedIn(folder, files).filter((each) => !required.some(({ name }) => name === each.name));
  const loaded = stringsIn(["psr-4", "psr-0", "classmap", "files"].map((kind) => valueAt(content, "autoload", kind)));
  return {
    folder,
    name: textOf(valueAt(content, "name"))?.toLowerCase(),
    version: textOf(valueAt(content, "version")),
    published:
      loaded.length > 0 ? loaded.map(([, each]) => joinPaths(folder, `./${each.replace(/\*.*/, "")}`)) : undefined,
    requirements: [...required, ...brought.map(forDevelopment)],
  };
}

/** The packages that are installed or, if none are, locked. */
function lockedIn(folder: string, files: ManifestFiles): Locked[] {
  const path = ["vendor/composer/installed.json", "composer.lock"]
    .map((name) => childOf(folder, name))
    .find(files.json);
  if (path === undefined) return [];
  return ["packages", "packages-dev"]
    .flatMap((kind) => entriesOf(valueAt(files.json(path), kind)))
    .map(([, entry]) => ({
      name: String(valueAt(entry, "name")).toLowerCase(),
      range: textOf(valueAt(entry, "version")) ?? "",
      path,
      namespaces: ["psr-4", "psr-0"]
        .flatMap((kind) => entriesOf(valueAt(entry, "autoload", kind)))
        .map(([namespace]) => namespace.replace(/\\$/, "")),
    }));
}

/** Composer also writes `|` and `,`, ends a range with `@dev`, and means all of version 1 from 1.2 on by `~1.2`. */
const asSemver = (range: string): string =>
  range
    .replace(/@\w+|(?<=x)-dev/g, "")
    .replace(/\|+/g, "||")
    .replaceAll(",", " ")
    .replace(/~ *v?(\d+)\.(\d+)(?![\d.])/g, ">=$1.$2 $1.x");
