// The symbols that only the compiler sees, such as `read_flow` after `GAUGE(flow)`. Their ids need no parse.
import type { SymbolFact } from "../../model/facts.js";
import { type SymbolKind, symbolId } from "../../model/graph.js";
import { type Declaration, NO_FLAGS, type ParsedFile } from "../../syntax/parsed-file.js";
import type { ClangdReading, Entity } from "./clangd/answers.js";

const kindOf = ({ sort, owners }: Entity): SymbolKind =>
  sort === "value" ? "field" : owners.length > 0 ? "method" : "function";

const idOf = ({ path = "", owners, name }: Entity): string => symbolId(path, [...owners, name].join("."));

/** Stands for the symbol that `madeSymbol` gives its file. */
export function madeDeclaration(entity: Entity, { path, scope }: ParsedFile): Declaration {
  const { name, owners, line } = entity;
  const place = {
    path,
    scope,
    line: line + 1,
    endLine: line + 1,
    column: 0,
    endColumn: 0,
    start: 0,
    end: 0,
    places: [],
  };
  const nothing = { owner: undefined, extension: undefined, inner: undefined, arity: undefined, flags: NO_FLAGS };
  const kind = kindOf(entity);
  const named = { id: idOf(entity), name, qualifiedName: [...owners, name].join("."), kind } as const;
  return { is: "declaration", ...named, ...place, ...nothing, signature: "", doc: "", decorators: [], bases: [] };
}

export function madeSymbol(entity: ClangdReading["members"][number], file: ParsedFile, text: string): SymbolFact {
  const { name, owners, line, endLine } = entity;
  return {
    id: idOf(entity),
    name,
    qualifiedName: [...owners, name].join("."),
    kind: kindOf(entity),
    owner: file.declarations.find(({ qualifiedName }) => qualifiedName === owners.join("."))?.id,
    line: line + 1,
    endLine: endLine + 1,
    signature: text.split("\n", line + 1)[line]?.trim() ?? "",
    doc: "",
    decorators: [],
  };
}
