import { createScanner, getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { SetupError } from "../setup-error.js";
import { type ConfigSyntax, type KeyPath, nestUnder } from "./config-syntax.js";
import { lineNumber, lineStart, type TextDraft } from "./text-draft.js";

/**
 * JSON with comments and trailing commas. The edits are splices at the parser's offsets, because its own `modify`
 * reformats the neighbouring lines and drops the comments beside a property that it removes.
 */
export const JSON_SYNTAX: ConfigSyntax = {
  tableNoun: "an object",

  read(text: string, path: KeyPath): unknown {
    const node = findNode(text, path);
    // The parser's objects have no prototype, and would never compare equal to plain ones.
    return node && structuredClone(getNodeValue(node));
  },

  lineOf(text: string, path: KeyPath): number | undefined {
    const node = findNode(text, path);
    return node && lineNumber(text, node.offset);
  },

  set(draft: TextDraft, path: KeyPath, value: unknown): void {
    const node = findNode(draft.text, path);
    const key = path.at(-1);
    if (node !== undefined) {
      const spansLines = draft.text.slice(node.offset, endOf(node)).includes("\n");
      const rendered = spansLines ? render(draft, value, indentAt(draft.text, node.offset)) : JSON.stringify(value);
      draft.splice(node.offset, endOf(node), rendered);
    } else if (key === undefined) {
      draft.appendParagraph([render(draft, value, "")]);
    } else {
      const parent = findNode(draft.text, path.slice(0, -1));
      if (parent === undefined) JSON_SYNTAX.set(draft, path.slice(0, -1), nestUnder([key], value));
      else appendChild(draft, parent, `${JSON.stringify(key)}: `, value);
    }
  },

  remove(draft: TextDraft, path: KeyPath): void {
    const node = findNode(draft.text, path);
    const child = node?.parent?.type === "property" ? node.parent : node;
    if (child?.parent !== undefined) removeChild(draft, child.parent, child);
  },

  removeIfEmpty(draft: TextDraft, path: KeyPath): void {
    const node = findNode(draft.text, path);
    if (node !== undefined && /^[{[]\s*[}\]]$/.test(draft.text.slice(node.offset, endOf(node)))) {
      JSON_SYNTAX.remove(draft, path);
    }
  },
};

/** Adds to the end of a list, which is made if it is missing. In a path, an item's key is its position. */
export function appendItem(draft: TextDraft, path: KeyPath, value: unknown): void {
  const list = findNode(draft.text, path);
  if (list === undefined) JSON_SYNTAX.set(draft, path, [value]);
  else appendChild(draft, list, "", value);
}

function findNode(text: string, path: KeyPath): Node | undefined {
  const errors: ParseError[] = [];
  let node = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (error !== undefined) {
    const cause = printParseErrorCode(error.error).replace(/\B[A-Z]/g, " $&");
    throw new SetupError(
      `it is not valid JSON (${cause.toLowerCase()}). Fix it, then run the command again.`,
      lineNumber(text, error.offset),
    );
  }
  for (const key of path) {
    if (node?.type === "array") {
      node = node.children?.[Number(key)];
      continue;
    }
    if (node?.type !== "object") return undefined;
    const [property, duplicate] = (node.children ?? []).filter((child) => child.children?.[0]?.value === key);
    if (duplicate !== undefined) {
      throw new SetupError(
        `"${key}" appears twice. Keep one, then run the command again.`,
        lineNumber(text, duplicate.offset),
      );
    }
    node = property?.children?.[1];
  }
  return node;
}

/** `label` is a property's key with its colon, and empty for an item of a list. */
function appendChild(draft: TextDraft, object: Node, label: string, value: unknown): void {
  const { text, lineEnding } = draft;
  const last = object.children?.at(-1);
  const closingBrace = endOf(object) - 1;
  // Inserting after the last comment keeps that comment beside the property that it describes.
  const position = text.slice(0, closingBrace).trimEnd().length;
  const hasTrailingComma = last !== undefined && commaAfter(text, last) !== undefined;
  const ownComma = hasTrailingComma ? "," : "";

  if (last !== undefined && !text.slice(object.offset, closingBrace).includes("\n")) {
    draft.splice(position, position, ` ${label}${JSON.stringify(value)}${ownComma}`);
  } else {
    const outerIndent = indentAt(text, object.offset);
    const indent = last === undefined ? outerIndent + indentUnit(text) : indentAt(text, last.offset);
    const property = `${label}${render(draft, value, indent)}${ownComma}`;
    const isBracePlaced = last !== undefined || text.slice(position, closingBrace).includes("\n");
    draft.splice(position, position, lineEnding + indent + property + (isBracePlaced ? "" : lineEnding + outerIndent));
  }
  if (last !== undefined && !hasTrailingComma) draft.splice(endOf(last), endOf(last), ",");
}

function removeChild(draft: TextDraft, object: Node, property: Node): void {
  const { text } = draft;
  const siblings = object.children ?? [];
  const previous = siblings[siblings.indexOf(property) - 1];
  const ownComma = commaAfter(text, property);
  const end = ownComma === endOf(property) ? ownComma + 1 : endOf(property);
  const spaceStart = text.slice(0, property.offset).trimEnd().length;

  if (spaceStart === object.offset + 1 && text.slice(end, endOf(object) - 1).trim() === "") {
    draft.splice(spaceStart, endOf(object) - 1, "");
    return;
  }
  if (ownComma !== undefined && ownComma >= end) draft.splice(ownComma, ownComma + 1, "");
  // The line break before the property may close a `//` comment, so it stays when more follows on this line.
  const keepsLineBreak =
    text.slice(spaceStart, property.offset).includes("\n") && !/^[ \t]*\r?\n/.test(text.slice(end));
  draft.splice(keepsLineBreak ? property.offset : spaceStart, end, "");
  const previousComma = ownComma === undefined && previous !== undefined ? commaAfter(text, previous) : undefined;
  if (previousComma !== undefined) draft.splice(previousComma, previousComma + 1, "");
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

function render(draft: TextDraft, value: unknown, indent: string): string {
  return JSON.stringify(value, null, indentUnit(draft.text)).replaceAll("\n", draft.lineEnding + indent);
}

function indentUnit(text: string): string {
  return /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, offset)))?.[0] ?? "";
}

function endOf(node: Node): number {
  return node.offset + node.length;
}
