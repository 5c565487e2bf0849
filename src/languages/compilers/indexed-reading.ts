// Lets a SCIP index stand in for a compiler, in a language that has a grammar.

import type { SourcePosition } from "../../lsp/engine.js";
import type { EdgeFact } from "../../model/facts.js";
import { symbolId } from "../../model/graph.js";
import type { Parse } from "../../syntax/parse.js";
import { CALLABLE_KINDS, type Declaration } from "../../syntax/parsed-file.js";
import { lineColumnFinder } from "../../workspace/text.js";
import type { Reader } from "../parsed/reader.js";
import { declaredOn } from "../parsed/site-targets.js";
import { type IndexedContent, type IndexedSymbol, type IndexedUse, indexedKey } from "./indexed-file.js";
import type { Reading, Target, Use } from "./reading.js";

export function readingOfIndex(
  { uses, definitions, localOverrides }: IndexedContent,
  { sites, regions }: Parse,
  reader: Reader,
): Reading {
  const siteAt = new Map(sites.map((site) => [site.expression.offset, site]));
  const isWritten = ({ offset, length }: IndexedUse): boolean => length > 0 && !regions.at(offset).isIgnored;
  const found = uses.filter(isWritten).map(({ offset, symbol, local, isGuess }): Use => {
    const site = siteAt.get(offset);
    const target = symbol ? targetOf(symbol, reader) : local && isDeclaredAt(local, reader) ? local : "local";
    const isCall = site ? site.kind === "calls" : symbol?.is === "method";
    return { offset, kind: isCall ? "calls" : "references", target, isGuess, isDirect: isOnSuper(site) };
  });
  // A property's getter, or the parameter that declares it, is a second symbol at the same place.
  const declared = new Set(found.flatMap(({ offset, target }) => (typeof target === "object" ? offset : [])));
  const members = definitions.flatMap(({ offset, symbol: { place, is }, bases }) =>
    place && is !== "type" ? { offset, place, bases } : [],
  );
  const heirs = [...members, ...localOverrides];
  const overrides = heirs.flatMap(({ offset, place: from, bases }) =>
    bases.flatMap(({ place: to }) => (to ? { offset, from, to } : [])),
  );
  const bases = heirs.flatMap((each) => each.bases);
  const paths = new Set([...uses.map(({ symbol }) => symbol), ...bases].flatMap((symbol) => symbol?.path ?? []));
  return {
    uses: found.filter(({ offset, target }) => typeof target === "object" || !declared.has(offset)),
    // Some producers relate no members, and a base that has changed has no place. The name rules then find them.
    ...(overrides.length > 0 && !bases.some(({ hasChanged }) => hasChanged) ? { overrides } : {}),
    reads: [],
    keys: [...paths].map(indexedKey),
  };
}

/** A compiler sees nothing of the languages beside its own, so there the index knows better. */
export function withOtherLanguages(own: Reading, indexed: Reading, isCompiled: (path: string) => boolean): Reading {
  const isForeign = ({ path }: SourcePosition): boolean => path !== undefined && !isCompiled(path);
  const added = indexed.uses.filter(({ target }) => typeof target === "object" && isForeign(target));
  const offsets = new Set(added.map(({ offset }) => offset));
  return {
    ...own,
    uses: [...own.uses.filter(({ offset }) => !offsets.has(offset)), ...added],
    overrides: [...(own.overrides ?? []), ...(indexed.overrides ?? []).filter(({ to }) => isForeign(to))],
    keys: [...(own.keys ?? []), ...(indexed.keys ?? [])],
  };
}

/** Its uses of symbols in other families, such as Scala's from Java. One whose id is not what its names make shows no edge. */
export function edgesToOtherFamilies(
  { uses }: IndexedContent,
  { file, regions, account }: Parse,
  isOwn: (path: string) => boolean,
): EdgeFact[] {
  const placeAt = lineColumnFinder(account.text);
  return uses.flatMap(({ offset, length, symbol }): EdgeFact | [] => {
    const { owner, isIgnored } = regions.at(offset);
    if (symbol?.path === undefined || isOwn(symbol.path) || length === 0 || isIgnored) return [];
    const kind = account.text[offset + length] === "(" ? "calls" : "references";
    const to = symbolId(symbol.path, symbol.names.join("."));
    return { kind, from: owner?.id ?? file.path, to, ...placeAt(offset), resolution: "exact" };
  });
}

const isOnSuper = (site: Parse["sites"][number] | undefined): boolean =>
  site?.expression.is === "member" && site.expression.receiver.is === "super";

const isDeclaredAt = ({ path = "", line, character }: SourcePosition, reader: Reader): boolean =>
  declaredOn(reader.file(path), line + 1).some(({ places }) =>
    places.some((each) => each.line === line + 1 && each.column === character),
  );

function targetOf(symbol: IndexedSymbol, reader: Reader): Target {
  const { path, place, names } = symbol;
  if (place) return isDeclaredAt(place, reader) ? place : "unknown";
  const namesakes = reader.candidates(names.at(-1) ?? "").filter((each) => isNamedBy(each, symbol));
  if (path === undefined) return namesakes.length > 0 ? "unknown" : "outside";
  // Its file has changed, so it is looked for by its names.
  const [only, rival] = reader.has(path) ? namesakes.filter((each) => each.path === path) : [];
  const [name] = only && !rival ? only.places : [];
  return name ? { path, line: name.line - 1, character: name.column } : "unknown";
}

/** A symbol may have more names than its declaration, as `CartKt.total` has for a function at the top of `Cart.kt`. */
function isNamedBy({ qualifiedName, scope, kind }: Declaration, { namespaces, names, is }: IndexedSymbol): boolean {
  const known = new Set([...namespaces, ...names]);
  const written = `${scope.namespace}.${qualifiedName}`.split(/\W+/).filter(Boolean);
  return (
    written.every((name) => known.has(name)) && !(CALLABLE_KINDS.has(kind) && (is === "type" || is === "constructor"))
  );
}
