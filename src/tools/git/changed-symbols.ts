import type { FileStatus } from "../../git/differences.js";
import type { FileChange, SymbolChange } from "../../impact/compare/changes.js";
import { roleOf } from "../../languages/roles.js";
import type { Node } from "../../query/replies.js";
import { byFile, localId, rangeOf } from "../text.js";
import { inline } from "./git-tool.js";

/** A deleted symbol has the lines that it had. */
export interface ChangedSymbol extends Node {
  readonly change: FileStatus;
  readonly previous_id?: string;
}

/** Those of code come before those of tests, since a long list is cut at its end. */
export function changedSymbolsOf(changes: readonly FileChange[]): ChangedSymbol[] {
  const rank = ({ path }: FileChange): number => Number(roleOf(path, "") !== "main");
  return changes.toSorted((a, b) => rank(a) - rank(b)).flatMap(({ symbols }) => symbols.map(toChangedSymbol));
}

function toChangedSymbol(symbol: SymbolChange): ChangedSymbol {
  const { id, name, qualifiedName, kind, path, line, endLine, signature, change, previous } = symbol;
  const node = { id, name, qualified_name: qualifiedName, kind, file_path: path, line, end_line: endLine, signature };
  return { ...node, change, ...(previous ? { previous_id: previous.id } : {}) };
}

export function renderChangedSymbols(symbols: readonly ChangedSymbol[]): string[] {
  return byFile(symbols, (symbol) => {
    const from = symbol.previous_id ? ` from ${symbol.previous_id}` : "";
    return `${localId(symbol.id, symbol.file_path)} ${rangeOf(symbol)} ${symbol.change}${from}`;
  }).map((line) => inline(line));
}
