import { SyntaxKind as Kind } from "typescript/ast";
import type { SyntaxFile } from "./nodes.js";
import { outlineOf } from "./outline.js";
import { receiverOf } from "./roles.js";
import { sitesOf } from "./sites.js";

export interface FreeName {
  readonly name: string;
  /** Where it is first used. */
  readonly offset: number;
}

/** The names that a file uses and that no scope around them declares. */
export function freeNamesIn(file: SyntaxFile, path: string): FreeName[] {
  const free = new Map<string, FreeName>();
  for (const { token, role, scope } of sitesOf(file, path, outlineOf(file, path)).names) {
    const name = token.text ?? "";
    const isListed = token.parent.kind === Kind.ExportSpecifier && token.parent.parent.parent.moduleSpecifier;
    if (token.kind !== Kind.Identifier || free.has(name) || receiverOf(token) || isListed) continue;
    if (token.parent.kind === Kind.ImportType || scope.find(role.meaning, name)) continue;
    if (!scope.hasAtTop(name)) free.set(name, { name, offset: token.getStart() });
  }
  return [...free.values()];
}
