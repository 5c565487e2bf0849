// These languages spread one type over several files, so a symbol is found by its full name and not through its owner.
import { type Declaration, type ParsedFile, scopesAround } from "../../syntax/parsed-file.js";

export const symbolKey = (fullName: string): string => `is ${fullName}`;
export const namespaceKey = (namespace: string): string => `namespace ${namespace}`;
export const extenderKey = (name: string): string => `extension ${name}`;
/** Provided by a file for every way in which its path can end. */
export const tailKey = (tail: string): string => `tail ${tail}`;
export const GLOBAL_IMPORTS = "global imports";

export const dotted = (...parts: string[]): string =>
  parts.filter(Boolean).join(".").replace(/^::/, "").replaceAll("::", ".");

/** A namespace, and each one around it down to the global one. */
export function namespacesAround(namespace: string): string[] {
  const segments = dotted(namespace).split(".").filter(Boolean);
  return [...segments.map((_, at) => segments.slice(0, segments.length - at).join(".")), ""];
}

/** Nothing for a symbol inside a function or a type without a name. */
export function fullNameOf({ scope, qualifiedName }: Declaration): string | undefined {
  const isLocal = scopesAround(scope).some(
    ({ kind, declaration, extension }) =>
      kind === "function" || kind === "block" || (kind === "type" && !declaration && !extension),
  );
  return isLocal ? undefined : dotted(scope.namespace, qualifiedName);
}

/** The names by which other files can find a symbol. The members of C's enums are also known without their owner's. */
export function namesOf(declaration: Declaration): string[] {
  const full = fullNameOf(declaration);
  if (full === undefined) return [];
  return declaration.flags.has("unscoped") && declaration.owner
    ? [full, full.replace(/[^.]+\.([^.]+)$/, "$1")]
    : [full];
}

/** A type with a compact name, such as `Atlas::Printable`, says that there is an `Atlas`. */
function namespaceOf(declaration: Declaration): string {
  const { scope, flags, extension } = declaration;
  const full = extension && flags.has("makesOwner") ? fullNameOf(declaration) : undefined;
  return full?.replace(/\.[^.]*$/, "") ?? scope.namespace;
}

export function keysOf({ path, declarations, imports }: ParsedFile): string[] {
  return [
    ...declarations.flatMap(namesOf).map(symbolKey),
    ...declarations.flatMap(({ flags, name }) => (flags.has("extension") ? [extenderKey(name)] : [])),
    ...[...new Set(declarations.map(namespaceOf))].flatMap(namespacesAround).filter(Boolean).map(namespaceKey),
    ...path.split("/").map((_, at, segments) => tailKey(segments.slice(at).join("/"))),
    ...(imports.some(({ flags }) => flags.has("global")) ? [GLOBAL_IMPORTS] : []),
  ];
}
