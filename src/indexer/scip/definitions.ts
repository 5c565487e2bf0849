import { groupBy } from "../../model/collections.js";
import { codeOnly, wordsInHead } from "../../model/plain-code.js";
import { type Document, ROLES } from "../../model/scip/messages.js";
import { writtenNameOf } from "../../model/scip/symbols.js";
import type { Definition } from "../../store/scip-table.js";
import type { Placed } from "./placing.js";

/** What a document defines. With its places in the `text` that it describes, also where, and as what. */
export function definitionsIn(
  document: Document,
  described?: { readonly placed: readonly Placed[]; readonly text: string },
): Definition[] {
  const { placed = [], text = "" } = described ?? {};
  const code = codeOnly(text);
  const informations = new Map(document.symbols.map((each) => [each.symbol, each]));
  const written = groupBy(
    placed.filter(({ isDefinition, written }) => isDefinition && written !== ""),
    ({ symbol }) => symbol,
  );
  const named = new Map(
    placed.flatMap((each) =>
      each.isDefinition && each.isNamed && writtenNameOf(each.symbol) ? [[each.offset, each]] : [],
    ),
  );
  const defined = document.occurrences.filter(({ roles }) => roles & ROLES.definition).map(({ symbol }) => symbol);
  const found = new Map<string, Definition>();
  for (const symbol of new Set(defined)) {
    const own = writtenNameOf(symbol);
    if (!own) continue;
    // As everywhere in the graph, a construction leads to the class. A getter stands at its property's name.
    const [first] = (own.is === "constructor" ? written.get(ownerOf(symbol)) : undefined) ?? written.get(symbol) ?? [];
    const at = first && (first.isNamed ? first : (named.get(first.offset) ?? first));
    const writtenAs = at?.symbol ?? symbol;
    found.set(symbol, {
      symbol,
      writtenAs,
      name: writtenNameOf(writtenAs)?.names.at(-1) ?? "",
      place: at && { line: at.line, column: at.column },
      related: (informations.get(symbol)?.relationships ?? []).flatMap((each) =>
        each.isImplementation ? each.symbol : [],
      ),
      bases: at?.symbol === symbol && own.is !== "method" ? basesOf(at, placed, code) : [],
    });
  }
  for (const { symbol, relationships } of document.symbols) {
    const definer = found.get(relationships.find(({ isDefinition }) => isDefinition)?.symbol ?? "");
    if (definer && !found.has(symbol)) found.set(symbol, { ...definer, symbol, related: [], bases: [] });
  }
  return [...found.values()];
}

/** The symbol of the type that a member or an inner type is in. */
export const ownerOf = (symbol: string): string => symbol.replace(/(?:`(?:[^`]|``)*`|[\w+$-]+)(?:\([^)]*\))?[.#]$/, "");

function basesOf({ offset, written, symbol }: Placed, placed: readonly Placed[], code: string): string[] {
  // A variable's type follows it as a class's base does, so a term must say `extends`.
  const head = wordsInHead(code, offset + written.length);
  const isHeir = symbol.endsWith("#") || [...head].some((at) => code.startsWith("extends", at));
  const inHead = isHeir
    ? placed.filter((each) => head.has(each.offset) && !each.isDefinition && each.written !== "")
    : [];
  const types = inHead.map((each) =>
    writtenNameOf(each.symbol)?.is === "constructor" ? ownerOf(each.symbol) : each.symbol,
  );
  return [...new Set(types.filter((each) => each.endsWith("#") && each !== symbol))];
}
