import { nameIn, packageNamed } from "../../model/dependencies.js";
import type { ParsedFile, Scope } from "../../syntax/parsed-file.js";
import { type Meaning, OUTSIDE, outsideAt } from "../parsed/meaning.js";
import type { Reader } from "../parsed/reader.js";

const vendorOf = (namespace: string): string => namespace.split("\\")[0]?.toLowerCase() ?? "";
const keyOf = (namespace: string): string => `namespace ${namespace.toLowerCase()}`;

export const namespaceKeysOf = ({ declarations }: ParsedFile): string[] => [
  ...new Set(declarations.map(({ scope }) => keyOf(scope.namespace))),
];

/**
 * A full name that the project does not declare. It is a dependency's, unless it has no namespace and so may be the
 * language's own, or its namespace is the project's, as after a rename.
 */
export function undeclared(name: string, { namespace: own }: Scope, reader: Reader): Meaning {
  const end = name.lastIndexOf("\\");
  const namespace = name.slice(0, Math.max(0, end));
  if (namespace === "" || vendorOf(namespace) === vendorOf(own)) return OUTSIDE;
  if (reader.pathsProviding(keyOf(namespace), false).length > 0) return OUTSIDE;
  return outsideAt(nameIn(packageNamed(namespace, "\\"), name.slice(end + 1)));
}
