// The ways in which a declaration can change the meaning of a file that never used it.

import { takesWholeKey } from "../../model/facts.js";
import type { Captures } from "../../syntax/captures.js";
import type { Parse } from "../../syntax/parse.js";
import { type Declaration, type ParsedFile, TYPE_KINDS } from "../../syntax/parsed-file.js";
import { hashOf } from "../../workspace/text.js";
import type { Reading } from "../compilers/reading.js";
import type { Resolver } from "../parsed/resolver.js";
import { declarationAt } from "../parsed/site-targets.js";

/** Provided by each part of a type, and by what may be an extension method. Either can compete from any file. */
const rivalKey = (name: string): string => `rival ${name}`;
/** Provided by the files in a namespace that has this part, and so can hide a type. */
export const segmentKey = (name: string): string => `segment ${name}`;
/** Provided by the files with a `global using`, a friend assembly, or an extension method that is called unnamed. */
const AMBIENT = "ambient";

const isStatic = ({ signature }: Declaration): boolean => /^[\w ]*\bstatic /.test(signature);
const isRival = ({ kind, owner }: Declaration): boolean =>
  TYPE_KINDS.has(kind) || (kind === "method" && owner !== undefined && isStatic(owner));

/** A digest of the file's `@ambient` code, up to any body, and of the directives that can switch that off. */
export function ambientOf(captures: Captures): string | undefined {
  const { text } = captures.tree;
  const heads = captures
    .all("ambient")
    .map(({ node }) => text.slice(node.startIndex, node.childForFieldName("body")?.startIndex ?? node.endIndex));
  return heads.length > 0 ? hashOf([...heads, text.match(/^[ \t]*(#|using |namespace ).*/gm)].join()) : undefined;
}

export function rivalryOf({ declarations, detail }: ParsedFile): (readonly [key: string, digest: string])[] {
  const namespaces = new Set(declarations.map(({ scope }) => scope.namespace));
  const keys = [
    ...declarations.filter(isRival).map(({ name }) => rivalKey(name)),
    ...[...namespaces].flatMap((each) => each.split(".")).map(segmentKey),
  ];
  return [
    ...keys.map((key) => [key, ""] as const),
    ...(typeof detail === "string" ? [[AMBIENT, detail] as const] : []),
  ];
}

export function dependOnRivals({ file, sites }: Parse, { uses }: Reading, resolver: Resolver): void {
  const { reader } = resolver;
  reader.dependOn(AMBIENT, false);
  for (const { kind, name } of file.declarations) if (TYPE_KINDS.has(kind)) reader.dependOn(rivalKey(name), true);
  const targets = new Map(uses.map(({ offset, target }) => [offset, target]));
  for (const site of sites) {
    const { is, name, offset, flags } = site.expression;
    const target = targets.get(offset) ?? "unknown";
    if (target === "local") continue;
    reader.dependOn(rivalKey(name), true);
    if (flags.has("attribute")) reader.dependOn(rivalKey(`${name}Attribute`), true);
    if (is === "member") continue;
    reader.dependOn(segmentKey(name), false);
    if (typeof target === "string" || target.path === undefined || target.path === file.path) continue;
    // After a global alias or `global using static`, no chain of names leads from here to the type.
    const found = declarationAt(target, site, resolver);
    if (found && (found.name !== name || (found.owner && (isStatic(found) || TYPE_KINDS.has(found.kind)))))
      reader.dependOn(takesWholeKey(target.path), false);
  }
}
