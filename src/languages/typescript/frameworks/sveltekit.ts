import type { Aliases } from "./aliases.js";
import { asObject, asText, type DataObject, pathFrom } from "./config-data.js";

export function svelteKitAliases(folder: string, config: DataObject): Aliases {
  const { alias, files } = asObject(config.kit);
  const { lib, src = "src" } = asObject(files);
  const plain = (pattern: string): string => pattern.replace(/\/\*$/, "");
  return Object.fromEntries(
    Object.entries({ $lib: asText(lib) ?? `${src}/lib`, ...asObject(alias) }).flatMap(([name, target]) =>
      typeof target === "string" ? [[plain(name), pathFrom(folder, plain(target))]] : [],
    ),
  );
}
