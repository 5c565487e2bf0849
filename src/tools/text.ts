// The text replies. A file's path stands once, and under it one line for each node; path and line make up the id.

import { groupBy } from "../model/collections.js";
import { shownPath } from "../model/paths.js";
import { clip } from "../model/words.js";
import type { Node, NoSingleMatch, Paging } from "../query/replies.js";
import { heading } from "./reply.js";

const LISTED_SIGNATURE = 140;

/** The part of an id after its path, with the `#`; empty for a file. */
export const localId = (id: string, path: string): string => id.slice(path.length);

/** An id without its path and its `#`. */
export const shortId = (id: string): string => id.slice(id.indexOf("#") + 1);

export function rangeOf({ line, end_line }: Node): string {
  return line === end_line ? `L${line}` : `L${line}-${end_line}`;
}

/** A node's signature without the name, which the line already shows: `(net: number): number`. */
export function briefSignature({ signature: written, name, kind }: Node): string {
  if (kind === "file" || kind === "folder") return "";
  // A Go method's receiver says no more than its id does.
  const signature = written.replace(/^func \([^)]*\) /, "");
  const at = signature.search(new RegExp(`(?<![\\w$])${name.replace(/[^\w]/g, "\\$&")}(?![\\w$])`));
  const before = signature.slice(0, at);
  const isPlain = at >= 0 && !/[(<{=]/.test(before);
  if (!isPlain) return clip(signature, LISTED_SIGNATURE);
  const keywords = before.replace(
    /\b(export|default|declare|public|function|def|func|fun|fn|pub(?!\())\b ?|[\w$.]+\.$/g,
    "",
  );
  const rest = signature.slice(at + name.length);
  const isFunction = kind === "function" || kind === "method";
  const shown = isFunction
    ? keywords.replace(/\b(const|let|var) /, "") + rest.replace(/^\s*[=:] /, "")
    : keywords.trimEnd() + rest;
  return clip(shown.trim(), LISTED_SIGNATURE);
}

export function headline(node: Node): string {
  if (node.kind === "dependency") return `${node.id} dependency`;
  return `${shownPath(node.id)} ${node.kind} ${rangeOf(node)}${node.signature && ` ${node.signature}`}`;
}

export function nodeLine(node: Node): string {
  return node.kind === "file" || node.kind === "folder"
    ? `(${node.kind})`
    : `${localId(node.id, node.file_path)} ${rangeOf(node)} ${node.label ? `[${node.label}] ` : ""}${briefSignature(node)}`;
}

/** Groups lines under their files, in the order in which the files first appear. */
export function byFile<Item extends { readonly file_path: string }>(
  items: readonly Item[],
  lineOf: (item: Item) => string,
): string[] {
  return [...groupBy(items, ({ file_path }) => file_path)].flatMap(([path, group]) => [
    shownPath(path),
    ...group.map((item) => ` ${lineOf(item)}`.trimEnd()),
  ]);
}

export function renderNoSingleMatch(reply: NoSingleMatch, paging: Paging): string[] {
  if ("candidates" in reply) {
    const title = heading(
      "Ambiguous. Pass one id (path + #name) of these candidates,",
      reply.candidates.length,
      reply.candidates_total,
      paging,
    );
    const areDependencies = reply.candidates[0]?.kind === "dependency";
    return [
      title,
      ...(areDependencies ? reply.candidates.map(({ id }) => ` ${id}`) : byFile(reply.candidates, nodeLine)),
    ];
  }
  const missing = `Nothing is named "${clip(reply.not_found, 200)}".`;
  return reply.suggestions.length === 0
    ? [`${missing} Try search.`]
    : [`${missing} Nearest:`, ...byFile(reply.suggestions, nodeLine)];
}
