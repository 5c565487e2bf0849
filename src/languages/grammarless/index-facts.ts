// A file's symbols and edges as its index has them.

import { groupBy } from "../../model/collections.js";
import type { AliasFact, EdgeFact } from "../../model/facts.js";
import type { EdgeKind, SymbolKind } from "../../model/graph.js";
import { wordsInHead } from "../../model/plain-code.js";
import { KINDS } from "../../model/scip/messages.js";
import { identifiersIn } from "../../model/words.js";
import type { IndexedContent, IndexedDefinition, IndexedSymbol, IndexedUse } from "../compilers/indexed-file.js";
import type { Declared, Layout } from "./layout.js";

const TYPE_KINDS = ["interface", "trait", "struct", "enum", "type"] as const;
const IMPORT_LINE = /^[ \t]*(import|export) +[^ (=].*/gm;

/** Says whether a function's declaration has parameters. */
export type TakesArguments = (symbol: IndexedSymbol) => boolean;

export function declarationsByIndex(layout: Layout, definitions: readonly IndexedDefinition[]): Declared[] {
  const owners = new Set(definitions.map(({ symbol }) => symbol.names.slice(0, -1).join(".")));
  return definitions.map((definition) => {
    const { offset, symbol, doc, end = layout.endOfDeclarationAt(offset) } = definition;
    // Scala's objects are terms.
    const isObject = owners.has(symbol.names.join(".")) || layout.code.endsWith("object ", offset);
    return { names: symbol.names, kind: symbolKindOf(definition, isObject), offset, end, doc };
  });
}

function symbolKindOf({ symbol: { names, is }, kind }: IndexedDefinition, isObject: boolean): SymbolKind {
  const isMember = names.length > 1;
  if (is === "type" || (is === "term" && isObject)) return TYPE_KINDS.find((each) => KINDS[each] === kind) ?? "class";
  if (is === "macro") return "macro";
  if (is === "method") return isMember ? "method" : "function";
  if (kind === KINDS.enum_member) return "enum_member";
  return isMember ? "field" : "variable";
}

export function importLinesOf({ code, placeAt }: Layout): number[] {
  return Array.from(code.matchAll(IMPORT_LINE), ({ index }) => placeAt(index).line);
}

export function edgesByIndex(
  layout: Layout,
  content: IndexedContent,
  declarations: readonly Declared[],
  takesArguments: TakesArguments,
): EdgeFact[] {
  const { code, path, placeAt } = layout;
  const [ownerAt, importLines] = [layout.ownersAmong(declarations), new Set(importLinesOf(layout))];
  const inheritance = inheritanceEdges(layout, content, declarations);
  const bases = new Set(inheritance.map(({ line, column }) => `${line} ${column}`));
  const uses = content.uses.flatMap(({ symbol, ...use }) =>
    symbol?.path === undefined ? [] : { ...use, symbol, file: symbol.path, to: layout.idOf(symbol.names, symbol.path) },
  );
  const imports = [...groupBy(uses, ({ file }) => file)].flatMap(([to, [{ offset }]]): EdgeFact | [] =>
    to === path ? [] : { kind: "imports", from: path, to, line: placeAt(offset).line, resolution: "exact" },
  );
  // `new Van(3)` is a use of the type, and at its end one of a constructor that has no name.
  const sites = [...groupBy(uses, ({ offset, length, to }) => `${offset + length} ${to}`).values()];
  const edges = sites.flatMap((together): EdgeFact | [] => {
    const [{ offset, length, symbol, to, isGuess }] = together;
    const { line, column } = placeAt(offset);
    if (importLines.has(line) || bases.has(`${line} ${column}`)) return [];
    const constructs = together.some((each) => each.symbol.is === "constructor");
    const kind = constructs ? "calls" : edgeKindOf(symbol, code, offset + length, takesArguments);
    const handsOn = kind === "references" && symbol.is === "method";
    return { kind, from: ownerAt(offset), to, line, column, resolution: isGuess ? "inferred" : "exact", handsOn };
  });
  return [...imports, ...inheritance, ...edges];
}

/** A type's edge stands where its head names the base. */
function inheritanceEdges(
  layout: Layout,
  { uses, definitions }: IndexedContent,
  declarations: readonly Declared[],
): EdgeFact[] {
  const idOf = ({ names, path }: IndexedSymbol): string => layout.idOf(names, path);
  const edges = definitions.flatMap(({ offset, length, symbol, bases }, at) => {
    const isMember = /^(method|function|field|variable)$/.test(declarations[at]?.kind ?? "");
    const head = isMember || bases.length === 0 ? undefined : wordsInHead(layout.code, offset + length);
    const ofProject = bases.filter((base) => base.path !== undefined && idOf(base) !== idOf(symbol));
    return ofProject.map((base): EdgeFact => {
      const written = head && uses.find((use) => head.has(use.offset) && use.symbol && idOf(use.symbol) === idOf(base));
      const place = written ? layout.placeAt(written.offset) : { line: layout.placeAt(offset).line };
      const resolution = base.hasChanged ? "inferred" : "exact";
      return { kind: isMember ? "overrides" : "extends", from: idOf(symbol), to: idOf(base), ...place, resolution };
    });
  });
  return [...groupBy(edges, ({ from, to }) => `${from} ${to}`).values()].map(([first]) => first);
}

/** A method that takes nothing is called by its bare name. Any other is then handed on, as in `items.map(total)`. */
function edgeKindOf(symbol: IndexedSymbol, code: string, end: number, takesArguments: TakesArguments): EdgeKind {
  if (symbol.is === "macro") return "calls";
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
