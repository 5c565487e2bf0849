// The kinds of symbols that a search is more or less often after.
import { conventionsOf } from "../../languages/registry.js";
import type { NodeRow } from "../../store/graph-reader.js";

export const TYPES: ReadonlySet<NodeRow["kind"]> = new Set(["class", "interface", "trait", "struct", "enum", "type"]);

export function isDetail({ kind, line, endLine }: NodeRow): boolean {
  return kind === "field" || kind === "enum_member" || (kind === "variable" && endLine - line < 2);
}

export function isTypeOnly(row: NodeRow): boolean {
  const { declarationFiles } = conventionsOf(row).modules;
  return row.kind === "interface" || row.kind === "type" || declarationFiles?.test(row.path) === true;
}

export function isInlineTest(row: NodeRow): boolean {
  return row.kind !== "file" && conventionsOf(row).tests.inlineScope?.test(row.qualifiedName) === true;
}
