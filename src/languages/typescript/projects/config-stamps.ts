// The configs that a layout rests on, beyond what the index knows of them. Each stamp is checked before every query.
import { existsSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { parse as parseJson } from "jsonc-parser";
import { absoluteFoldersUpFrom } from "../../../workspace/location.js";
import { stampAt } from "../../../workspace/stamps.js";
import { hashOf, readTextIfPossible } from "../../../workspace/text.js";
import { splitSpecifier } from "./packages.js";
import { mappedEntries } from "./source-lookup.js";

type Stamps = Record<string, string>;

const readJson = (file: string): Record<string, unknown> => ({ ...parseJson(readTextIfPossible(file) ?? "") });

/**
 * Watches the indexed configs while they are read. The function that it returns gives the stamps of those that were
 * not all the while as the index has them: if one of them changes back, no scan will see a difference.
 */
export function watchIndexedConfigs(root: string, hashes: ReadonlyMap<string, string>): () => Stamps {
  const before = [...hashes].map(([path, hash]) => ({
    file: join(root, path),
    hash,
    stamp: stampAt(join(root, path)),
  }));
  return () =>
    Object.fromEntries(
      before
        .filter(({ file, hash, stamp }) => hashOf(readTextIfPossible(file) ?? "") !== hash || stampAt(file) !== stamp)
        .map(({ file, stamp }) => [file, stamp]),
    );
}

/** Stamps the configs that these extend. They can have any name, and frameworks generate them in ignored folders. */
export function stampExtendedConfigs(configFiles: readonly string[]): Stamps {
  const inputs: Stamps = {};
  const pending = new Set(configFiles);
  for (const file of pending) {
    for (const base of [readJson(file).extends].flat()) {
      if (typeof base !== "string") continue;
      const byPath = base.startsWith(".") || isAbsolute(base);
      for (const target of byPath ? [asJson(resolve(dirname(file), base))] : filesInPackage(base, dirname(file))) {
        inputs[target] = stampAt(target);
        pending.add(target);
      }
    }
  }
  return inputs;
}

const asJson = (file: string): string =>
  file.endsWith(".json") || readTextIfPossible(file) !== undefined ? file : `${file}.json`;

/** The files that `extends` may mean in a linked package. An installed one changes only with the install records. */
function filesInPackage(specifier: string, from: string): string[] {
  const { name, subpath } = splitSpecifier(specifier);
  const link = absoluteFoldersUpFrom(from)
    .map((folder) => join(folder, "node_modules", name))
    .find((folder) => existsSync(folder));
  const folder = link && realpathSync.native(link);
  if (!folder || /[\\/]node_modules[\\/]/.test(folder)) return [];
  const manifest = readJson(join(folder, "package.json"));
  const main = typeof manifest.tsconfig === "string" ? manifest.tsconfig : "tsconfig.json";
  const written =
    subpath === "." ? [main] : subpath.endsWith(".json") ? [subpath] : [`${subpath}.json`, `${subpath}/tsconfig.json`];
  return ["package.json", ...mappedEntries({ manifest, name }, subpath, ["node", "require"]), ...written].map((entry) =>
    join(folder, entry),
  );
}
