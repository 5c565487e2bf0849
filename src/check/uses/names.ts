// What a name's spelling says of whose it is.
import { escapeRegExp, wordsOf } from "../../model/words.js";
import type { NodeRow } from "../../store/graph-reader.js";

const ACCESS = "\\s*(?:[?!]?\\.|\\??->|::|\\\\)\\s*\\$?";

/** A constructor goes by its class. */
export const calledName = ({ kind, qualifiedName }: Pick<NodeRow, "kind" | "qualifiedName">): string =>
  kind === "constructor" ? qualifiedName.replace(/\.[^.]*$/, "") : qualifiedName;

/** Whether a dependency is unlikely to have it too: it has several words, besides a verb that all code uses. */
export function isDistinctive(name: string): boolean {
  const words = wordsOf(name);
  return (
    words.length > (/^(get|set|is|has|to|add|on|as|from|remove|read|write|find|create)$/.test(words[0] ?? "") ? 2 : 1)
  );
}

/** The name before the dot, wherever a line has this member. A call's result goes by the function's name. */
export function receiversOf(line: string, member: string): string[] {
  const uses = line.matchAll(
    new RegExp(`([\\w$]*)(?:\\([^()]*\\))?[)\\]]*${ACCESS}${escapeRegExp(member)}(?![\\w$])`, "g"),
  );
  return [...uses].map(([, receiver = ""]) => receiver);
}

/** Whether a line reads a member from something that is called after a type, as `open_order.total` does for `Order`. */
export function isNamedAfter(line: string, member: string, type: string): boolean {
  const ending = ` ${wordsOf(type).join(" ")}`;
  return receiversOf(line, member).some((receiver) => ` ${wordsOf(receiver).join(" ")}`.endsWith(ending));
}
