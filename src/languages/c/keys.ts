// The keys through which C files depend on each other, where no `#include` shows it.
import { groupBy } from "../../model/collections.js";
import { nameOf } from "../../model/paths.js";
import type { ParsedFile } from "../../syntax/parsed-file.js";
import { hashOf } from "../../workspace/text.js";
import { tailOf } from "./include-paths.js";
import { linkablesIn } from "./linkage.js";

/** Provided by the files that include a header of this name. */
export const includerKey = (name: string): string => `includes ${name}`;
/** Provided by the files that declare or define something of this name for the linker. */
export const linkKey = (name: string): string => `links ${name}`;

export function linkKeysOf(file: ParsedFile): [key: string, digest: string][] {
  const specifiers = file.imports.flatMap(({ path, flags }) => (flags.has("file") ? path : []));
  const digestOf = (content: unknown): string => hashOf(JSON.stringify(content)).slice(0, 8);
  const included = groupBy(specifiers, (each) => nameOf(tailOf(each)));
  const linked = groupBy(linkablesIn(file), ({ declaration }) => declaration.name);
  return [
    ...[...included].map(([name, all]): [string, string] => [includerKey(name), digestOf(all)]),
    ...[...linked].map(([name, all]): [string, string] => [
      linkKey(name),
      digestOf(all.map(({ declaration, line, ...rest }) => [declaration.id, declaration.kind, rest])),
    ]),
  ];
}
