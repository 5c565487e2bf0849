import { join } from "node:path";
import { parse as parseJson } from "jsonc-parser";
import { nameIn, packageNamed } from "../../model/dependencies.js";
import type { ParsedFile, Scope } from "../../syntax/parsed-file.js";
import { readTextIfPossible } from "../../workspace/text.js";
import { type Meaning, OUTSIDE, outsideAt } from "../parsed/meaning.js";
import type { Reader } from "../parsed/reader.js";

const vendorOf = (namespace: string): string => namespace.split("\\")[0]?.toLowerCase() ?? "";
const keyOf = (namespace: string): string => `namespace ${namespace.toLowerCase()}`;

export const namespaceKeysOf = ({ declarations }: ParsedFile): string[] => [
  ...new Set(declarations.map(({ scope }) => keyOf(scope.namespace))),
];

/** The vendors of the packages that a folder's `composer.json` requires: `guzzlehttp` for `guzzlehttp/psr7`. */
export function requiredVendors(folder: string): Set<string> {
  const manifest = parseJson(readTextIfPossible(join(folder, "composer.json")) ?? "");
  const names = Object.keys({ ...manifest?.require, ...manifest?.["require-dev"] });
  return new Set(names.map((name) => name.toLowerCase().replace(/-|\/.*/g, "")));
}

/**
 * A full name that the project does not declare. It is a dependency's, unless it has no namespace and so may be the
 * language's own, or its namespace is the project's, as after a rename. So is all of `App\` to the code in it, unless
 * the project requires packages of its own vendor.
 */
export function undeclared(
  name: string,
  { namespace: own }: Scope,
  reader: Reader,
  vendors: ReadonlySet<string>,
): Meaning {
  const end = name.lastIndexOf("\\");
  const namespace = name.slice(0, Math.max(0, end));
  const vendor = vendorOf(namespace);
  if (namespace === "" || (vendor === vendorOf(own) && !vendors.has(vendor))) return OUTSIDE;
  if (reader.pathsProviding(keyOf(namespace), false).length > 0) return OUTSIDE;
  return outsideAt(nameIn(packageNamed(namespace, "\\"), name.slice(end + 1)));
}
