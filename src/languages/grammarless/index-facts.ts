// A file's symbols and edges as its index has them.

import type { AliasFact, EdgeFact } from "../../model/facts.js";
import type { EdgeKind, SymbolKind } from "../../model/graph.js";
import { wordsInHead } from "../../model/plain-code.js";
import { KINDS } from "../../model/scip/messages.js";
import { identifiersIn } from "../../model/words.js";
import type { IndexedContent, IndexedDefinition, IndexedSymbol, IndexedUse } from "../compilers/indexed-file.js";
import type { Declared, Layout } from "./layout.js";

const TYPE_KINDS = ["interface", "trait", "struct", "enum", "type"] as const;
const IMPORT_LINE = /^[ \t]*(import|export|use|open|require)\b.*/gm;

/** Says whether a function's declaration has parameters. */
export type TakesArguments = (symbol: IndexedSymbol) => boolean;

export function declarationsByIndex(layout: Layout, definitions: readonly IndexedDefinition[]): Declared[] {
  const owners = new Set(definitions.map(({ symbol }) => symbol.names.slice(0, -1).join(".")));
  return definitions.map(({ offset, symbol: { names, is }, kind: numbered, doc, end }) => {
    const isMember = names.length > 1;
    // Scala's objects are terms.
    const isType =
      is === "type" ||
      (is === "term" &&
        (owners.has(names.join(".")) || /\bobject +$/.test(layout.code.slice(Math.max(0, offset - 12), offset))));
    const plain: SymbolKind =
      is === "method" ? (isMember ? "method" : "function") : is === "macro" ? "macro" : isMember ? "field" : "variable";
    const kind = isType
      ? (TYPE_KINDS.find((each) => KINDS[each] === numbered) ?? "class")
      : numbered === KINDS.enum_member
        ? "enum_member"
        : plain;
    return { names, kind, offset, end: end ?? layout.endOfDeclarationAt(offset), doc };
  });
}

export function importLinesOf({ code, placeAt }: Layout): number[] {
  return Array.from(code.matchAll(IMPORT_LINE), ({ index }) => placeAt(index).line);
}

export function edgesByIndex(
  layout: Layout,
  { uses, definitions }: IndexedContent,
  declarations: readonly Declared[],
  takesArguments: TakesArguments,
): EdgeFact[] {
  const { code, path, placeAt } = layout;
  const [ownerAt, importLines] = [layout.ownersAmong(declarations), new Set(importLinesOf(layout))];
  const idOf = (symbol: IndexedSymbol): string => layout.idOf(symbol.names, symbol.path);
  const edges = new Map<string, EdgeFact>();
  const add = (key: string, edge: EdgeFact): unknown => edges.has(key) || edges.set(key, edge);
  const inHeads = new Map<number, readonly string[]>();
  for (const [at, { offset, length, symbol, bases }] of definitions.entries()) {
    const isType = declarations[at]?.kind !== "method" && declarations[at]?.kind !== "field";
    if (isType && bases.length > 0)
      for (const each of wordsInHead(code, offset + length)) inHeads.set(each, bases.map(idOf));
    for (const base of bases.filter((each) => each.path !== undefined)) {
      const [from, to] = [idOf(symbol), idOf(base)];
      const written = isType
        ? uses.find((use) => inHeads.has(use.offset) && use.offset > offset && use.symbol && idOf(use.symbol) === to)
        : undefined;
      const place = written ? placeAt(written.offset) : { line: placeAt(offset).line };
      const kind = isType ? "extends" : "overrides";
      if (from !== to)
        add(`${from} ${to}`, { kind, from, to, ...place, resolution: base.hasChanged ? "inferred" : "exact" });
    }
  }
  // `new Van(3)` is a use of the type, and right after it one of a constructor that has no name.
  const constructed = new Set(
    uses.flatMap(({ offset, length, symbol }) =>
      length === 0 && symbol?.is === "constructor" ? `${offset} ${idOf(symbol)}` : [],
    ),
  );
  for (const { offset, length, symbol, isGuess } of uses) {
    if (symbol?.path === undefined) continue;
    const [to, place, resolution] = [
      idOf(symbol),
      placeAt(offset),
      isGuess ? ("inferred" as const) : ("exact" as const),
    ];
    if (symbol.path !== path)
      add(symbol.path, { kind: "imports", from: path, to: symbol.path, line: place.line, resolution: "exact" });
    const isMerged = length === 0 && edges.has(`${offset} ${to}`);
    if (isMerged || importLines.has(place.line) || inHeads.get(offset)?.includes(to)) continue;
    const kind = constructed.has(`${offset + length} ${to}`)
      ? "calls"
      : kindOf(symbol, code, offset + length, takesArguments);
    const handsOn = kind === "references" && symbol.is === "method";
    add(`${offset + length} ${to}`, { kind, from: ownerAt(offset), to, ...place, resolution, handsOn });
  }
  return [...edges.values()];
}

/** A method that takes nothing is called by its bare name. Any other is then handed on, as in `items.map(total)`. */
function kindOf(symbol: IndexedSymbol, code: string, end: number, takesArguments: TakesArguments): EdgeKind {
  if (symbol.is === "constructor" || symbol.is === "macro") return "calls";
  const next = code.slice(end, end + 80).match(/^ *(.|\n|$)/)?.[1] ?? "";
  if (symbol.is !== "method") return symbol.is === "type" && next === "(" ? "calls" : "references";
  return /^[),;_}\]\n]?$/.test(next) && takesArguments(symbol) ? "references" : "calls";
}

/** The names that an import gives, as `twice` in `import Stock.{double => twice}`. */
export function aliasesAmong(layout: Layout, uses: readonly IndexedUse[]): AliasFact[] {
  const imported = new Set(layout.code.match(IMPORT_LINE)?.flatMap(identifiersIn));
  const aliases = uses.flatMap(({ offset, length, symbol }) => {
    const name = layout.text.slice(offset, offset + length);
    const isAlias = symbol?.path !== undefined && imported.has(name) && !symbol.names.includes(name);
    return isAlias ? { name, target: layout.idOf(symbol.names, symbol.path) } : [];
  });
  return [...new Map(aliases.map((each) => [`${each.name} ${each.target}`, each])).values()];
}
