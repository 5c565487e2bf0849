// Why a list of callers or callees may be short, even though every file was analysed.

import { extname } from "node:path";
import { namesBase } from "../../languages/conventions.js";
import { conventionsOf } from "../../languages/registry.js";
import { folderOf, foldersUpFrom, isWithin } from "../../model/paths.js";
import { counted } from "../../model/words.js";
import type { NodeRow } from "../../store/graph-reader.js";
import { some, where } from "../caveats.js";
import type { QueryContext } from "../context.js";
import { membersAbove } from "../dispatch.js";
import { stringsNaming } from "../mentions.js";

/** Whether it has a decorator or an attribute, other than those that only describe. */
export function mayBeRegistered({ graph }: QueryContext, row: NodeRow): boolean {
  const { describingDecorators } = conventionsOf(row).calls;
  return graph.decoratorsOf(row.ref).some((decorator) => !describingDecorators?.test(decorator));
}

/** While there is any such doubt, "no callers" is not said. */
export function doubtsAboutCallers(
  context: QueryContext,
  row: NodeRow,
  owner: NodeRow | undefined,
  hasNone: boolean,
): string[] {
  const isLocal = row.kind === "function" && owner !== undefined && owner.kind !== "namespace";
  if (isLocal || row.kind === "type" || row.kind === "interface" || row.kind === "file") return [];
  const notes = unresolvedNamesakes(context, row, row.kind === "constructor" ? (owner?.name ?? "") : row.name);
  return hasNone ? [...notes, ...hiddenWaysIn(context, row, owner)] : notes;
}

/** The ways in which a symbol may be called that leave no edge. */
function hiddenWaysIn(context: QueryContext, row: NodeRow, owner: NodeRow | undefined): string[] {
  const { kind, family, name, path } = row;
  const { calls } = conventionsOf(row);
  const isImplicit = (
    kind === "method" ? calls.implicitMethods : kind === "function" ? calls.implicitFunctions : undefined
  )?.test(name);
  const isDerived = context.graph.adjacent([owner?.ref ?? -1], { direction: "out", kinds: ["extends"] }).length > 0;
  const strings = stringsNaming(context, name, family);
  const lookalikes = kind === "method" && calls.isStructural ? calledInterfaceMembers(context, row) : [];
  const unread = context.catalog
    .skipped()
    .flatMap((file) =>
      extname(file.path) === extname(path) && /^(too large|unreadable)/.test(file.reason) ? [file.path] : [],
    );
  return [
    isImplicit && "The language calls it without naming it.",
    !isImplicit &&
      kind === "method" &&
      mayServeForeignType(context, row, owner) &&
      "It may be called through a type of a dependency or the standard library, which has no node.",
    kind === "constructor" &&
      isDerived &&
      calls.constructsSubclasses &&
      "A base class may construct it without naming it, as in cls() or new static.",
    kind !== "class" &&
      mayBeRegistered(context, row) &&
      "It has a decorator or an attribute, through which a framework may call it.",
    strings.length > 0 && `A string names it, and may be a way to call it: ${some(strings)}.`,
    lookalikes.length > 0 && `If it is used as another type, calls may arrive through ${some(lookalikes)}.`,
    unread.length > 0 && `Not searched for callers: ${some(unread)}.`,
  ].filter((note) => typeof note === "string");
}

/** The calls of this name that lead nowhere known. Those nearest to the symbol are the likeliest to reach it. */
function unresolvedNamesakes({ graph }: QueryContext, row: NodeRow, name: string): string[] {
  const places = [row.path, ...foldersUpFrom(folderOf(row.path))];
  const distanceOf = (path: string): number => places.findIndex((place) => isWithin(place, path));
  const calls = graph
    .unresolvedNamed(name, row.family, row.kind === "method" || row.kind === "field")
    .filter(
      ({ isRead }) =>
        !isRead || row.kind === "field" || (row.kind === "method" && conventionsOf(row).calls.hasPropertyMethods),
    )
    .sort((a, b) => distanceOf(a.path) - distanceOf(b.path));
  const sites = some([...new Set(calls.map(where))]);
  const count = counted(calls.length, calls.some(({ isRead }) => isRead) ? "use" : "call");
  return calls.length === 0 ? [] : [`${count} named "${name}" could not be resolved, and may reach it: ${sites}.`];
}

/** Whether it may override or implement something that is declared outside the project. */
export function mayServeForeignType({ graph }: QueryContext, row: NodeRow, owner: NodeRow | undefined): boolean {
  if (membersAbove(graph, [row.ref]).size > 0 || /\bprivate\b|^static\b/.test(row.signature)) return false;
  const { servesForeignType } = conventionsOf(row).calls;
  if (servesForeignType) return servesForeignType(row, owner);
  const bases = graph.adjacent([owner?.ref ?? -1], { direction: "out", kinds: ["extends", "implements"] });
  return namesBase(owner?.signature ?? "", conventionsOf(row)) && bases.length === 0;
}

/** A class can satisfy an interface or a protocol without saying so, and then no edge links their members. */
function calledInterfaceMembers({ graph }: QueryContext, row: NodeRow): string[] {
  const namesakes = graph.named(row.name).filter(({ ref, family }) => ref !== row.ref && family === row.family);
  const owners = graph.byRefs(namesakes.flatMap(({ owner }) => owner ?? []));
  const isStructural = (owner: NodeRow | undefined): boolean =>
    !!owner && !!conventionsOf(owner).calls.isStructural?.(owner);
  return namesakes
    .filter(({ owner }) => isStructural(owners.get(owner ?? -1)))
    .filter(({ ref }) => graph.adjacent([ref], { direction: "in", kinds: ["calls"] }).length > 0)
    .map(({ id }) => id)
    .sort();
}

export function doubtsAboutCallees(context: QueryContext, row: NodeRow): string[] {
  const calls = context.graph.unresolvedIn(row);
  const names = calls.map(({ name, line }) => `${name} L${line}`);
  return calls.length === 0
    ? []
    : [`${counted(calls.length, "call")} in it could not be resolved: ${some([...new Set(names)])}.`];
}
