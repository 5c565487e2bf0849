import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import { SetupError } from "../setup-error.js";
import { type ConfigSyntax, isTable, type KeyPath, nestUnder } from "./config-syntax.js";
import { lineEnd, lineStart, type TextDraft } from "./text-draft.js";

/** A `[table]` or a `key = value` pair, with its path from the top of the file. */
interface Definition {
  readonly path: KeyPath;
  readonly node: AST.TOMLTable | AST.TOMLKeyValue;
}

/** TOML, in which a table may be spelled with a header, inline or with dotted keys. Edits keep the spelling. */
export const TOML_SYNTAX: ConfigSyntax = {
  tableNoun: "a table",

  read(text: string, path: KeyPath): unknown {
    const top: unknown = getStaticTOMLValue(parse(text));
    return structuredClone(path.reduce((value, key) => (isTable(value) ? value[key] : undefined), top));
  },

  lineOf(text: string, path: KeyPath): number | undefined {
    return listDefinitions(text).find((definition) => startsWith(definition.path, path))?.node.loc.start.line;
  },

  set(draft: TextDraft, path: KeyPath, value: unknown): void {
    const definitions = listDefinitions(draft.text);
    const parentPath = path.slice(0, -1);
    const host = definitions.findLast((definition) => startsWith(path, definition.path));

    if (host?.node.type === "TOMLKeyValue") {
      const held = host.node.value;
      if (host.path.length === path.length) draft.splice(...held.range, renderValue(value));
      else if (held.type === "TOMLInlineTable") appendInline(draft, held, path.slice(host.path.length), value);
      return;
    }
    if (isTable(value)) {
      const pairs = Object.entries(value).map(([key, inner]) => renderPair([key], inner));
      draft.appendParagraph([`[${renderKey(path)}]`, ...pairs]);
      return;
    }
    const hostPath = host?.path ?? [];
    const hostNode = host?.node;
    const anchor =
      hostPath.length === parentPath.length
        ? hostNode
        : definitions.findLast(
            ({ node, path: siblingPath }) =>
              startsWith(siblingPath, parentPath) &&
              node.type === "TOMLKeyValue" &&
              (node.parent === hostNode || node.parent.type === "TOMLTopLevelTable"),
          )?.node;
    if (anchor === undefined) {
      TOML_SYNTAX.set(draft, parentPath, nestUnder(path.slice(-1), value));
      return;
    }
    const position = lineEnd(draft.text, anchor.range[1]);
    draft.splice(position, position, draft.lineEnding + renderPair(path.slice(hostPath.length), value));
  },

  remove(draft: TextDraft, path: KeyPath): void {
    // A table can be spread over several places, and each removal moves the offsets of the rest.
    for (;;) {
      const node = listDefinitions(draft.text).find((definition) => startsWith(definition.path, path))?.node;
      if (node === undefined) return;
      if (node.type === "TOMLTable") draft.removeParagraph(...node.range);
      else removePair(draft, node);
    }
  },

  removeIfEmpty(): void {
    // A parent table is implied by its children's headers, so `set` never writes one that would have to go.
  },
};

function parse(text: string): AST.TOMLProgram {
  try {
    return parseTOML(text, { tomlVersion: "1.1" });
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    throw new SetupError(
      `it is not valid TOML (${error.message}). Fix it, then run the command again.`,
      error.lineNumber,
    );
  }
}

/** Every definition in source order, so that a table comes before what it holds. */
function listDefinitions(text: string): readonly Definition[] {
  const visit = (node: Definition["node"], above: KeyPath): Definition[] => {
    const path = node.type === "TOMLTable" ? node.resolvedKey.map(String) : [...above, ...getStaticTOMLValue(node.key)];
    const holder = node.type === "TOMLTable" ? node : node.value;
    return [{ path, node }, ...("body" in holder ? holder.body.flatMap((child) => visit(child, path)) : [])];
  };
  return parse(text).body[0].body.flatMap((node) => visit(node, []));
}

function appendInline(draft: TextDraft, table: AST.TOMLInlineTable, path: KeyPath, value: unknown): void {
  const last = table.body.at(-1);
  const position = last?.range[1] ?? table.range[0] + 1;
  draft.splice(position, position, (last === undefined ? "" : ", ") + renderPair(path, value));
}

function removePair(draft: TextDraft, pair: AST.TOMLKeyValue): void {
  const { text } = draft;
  const [start, end] = pair.range;
  if (pair.parent.type !== "TOMLInlineTable") {
    const from = lineStart(text, start);
    const lineBreakBefore = text.endsWith("\r\n", from) ? 2 : 1;
    if (from === 0) draft.removeParagraph(start, end);
    else draft.splice(from - lineBreakBefore, lineEnd(text, end), "");
    return;
  }
  const { body, range } = pair.parent;
  const previous = body[body.indexOf(pair) - 1];
  if (previous !== undefined) draft.splice(previous.range[1], end, "");
  else draft.splice(start, body[1]?.range[0] ?? range[1] - 1, "");
}

function renderPair(path: KeyPath, value: unknown): string {
  return `${renderKey(path)} = ${renderValue(value)}`;
}

function renderKey(path: KeyPath): string {
  return path.map((key) => (/^[\w-]+$/.test(key) ? key : renderValue(key))).join(".");
}

function renderValue(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(renderValue).join(", ")}]`;
  if (isTable(value)) {
    const pairs = Object.entries(value).map(([key, inner]) => renderPair([key], inner));
    return `{ ${pairs.join(", ")} }`;
  }
  // A JSON string is a TOML basic string, except that TOML also forbids a raw DEL.
  return JSON.stringify(value).replaceAll("\u007f", "\\u007f");
}

function startsWith(path: KeyPath, prefix: KeyPath): boolean {
  return prefix.every((key, index) => path[index] === key);
}
