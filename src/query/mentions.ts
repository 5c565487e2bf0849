// Where a name occurs that no edge can come from: in code that is not analysed, and in strings.

import { extname } from "node:path";
import { conventionsOf, LANGUAGE_SUPPORTS } from "../languages/registry.js";
import { escapeRegExp, holdsWord } from "../model/words.js";
import { linesOf } from "../workspace/text.js";
import type { QueryContext } from "./context.js";

const UNREAD_CODE = LANGUAGE_SUPPORTS.flatMap(({ id, conventions }) =>
  (conventions.calls.unreadCode ?? []).map((code) => ({ ...code, family: id })),
);
export const PARTLY_READ: readonly string[] = UNREAD_CODE.flatMap(({ globs = [] }) => globs);

/** Whether the code of a file that no engine reads has a name. Markup is full of words, so a member must follow its mark. */
export function isInUnreadCode(
  context: QueryContext,
  path: string,
  { name, isMember = false }: { readonly name: string; readonly isMember?: boolean },
  isKin: (family: string) => boolean,
): boolean {
  return UNREAD_CODE.some(({ family, paths, harmless, firstLine }) => {
    if (!isKin(family) || !paths.test(path)) return false;
    const text = context.textOf(path);
    const code = harmless ? text.replace(harmless, "") : text;
    return (
      (firstLine?.test(text) ?? true) &&
      holdsWord(isMember ? code.replace(/->|::/g, ".") : code, isMember ? `.${name}` : name)
    );
  });
}

/** The places, as `PATH:LINE`, where a string ends with the name. Only code and settings count. */
export function stringsNaming(context: QueryContext, name: string, family: string): string[] {
  if (!conventionsOf({ family }).calls.callsByName) return [];
  const pattern = new RegExp(`(["'])(?:[\\w.\\\\]*[.\\\\:@]:?)?${escapeRegExp(name)}\\1`);
  return context.catalog
    .filesThatMayHold(name)
    .filter((file) => file.family === family || extname(file.path) === ".toml")
    .flatMap(({ path }) =>
      linesOf(context.textOf(path)).flatMap((line, at) => (pattern.test(line) ? [`${path}:${at + 1}`] : [])),
    )
    .sort();
}
