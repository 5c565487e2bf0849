import { distance } from "fastest-levenshtein";
import { UserError } from "../model/errors.js";
import { compareText } from "../model/graph.js";
import { isWithin, nameOf } from "../model/paths.js";
import { wordsOf } from "../model/words.js";
import type { FileRow } from "../store/catalog.js";
import type { NodeRow } from "../store/graph-reader.js";
import { fitOfUnlinked } from "./boundaries/addresses.js";
import { degradation, some, where } from "./caveats.js";
import type { QueryContext } from "./context.js";
import { asOneFunction, partsOf } from "./dispatch.js";
import { asRouteLabel, endpointsNamed } from "./endpoints.js";
import { normalizeName, sectionsNamed, symbolsKnownAs, symbolsNamed } from "./names.js";
import { filesNamed, matchPath, type PathMatch } from "./paths.js";
import { rankNodes } from "./ranking.js";
import {
  type Finding,
  hasMore,
  type Node,
  type NoSingleMatch,
  type Paging,
  pageOf,
  pathNode,
  toNode,
} from "./replies.js";

export type LookupResult =
  | { readonly type: "symbol"; readonly row: NodeRow; readonly note?: string }
  | Exclude<PathMatch, { type: "closed" }>
  | { readonly type: "several"; readonly candidates: readonly Node[] }
  | { readonly type: "none"; readonly suggestions: readonly Node[]; readonly note?: string };

const MAX_SUGGESTIONS = 6;

/** Finds what an id, a name, `Owner.name`, `PATH:LINE` or a path stands for. It never picks one of several in silence. */
export function lookUp(
  context: QueryContext,
  wanted: string,
  file: string | undefined,
  takesFolders: boolean,
): LookupResult {
  const { graph } = context;
  const text = wanted.trim();
  const byId = graph.byId(text) ?? graph.byId(text.replace(/^\.\//, ""));
  if (byId && byId.kind !== "file") return { type: "symbol", row: byId };

  const [, before, line] = text.match(/^(.+?):L?(\d+)(?:[:-]\d+)?$/) ?? [];
  const [located, ...others] = before === undefined ? [] : filesNamed(context, before);
  if (located && others.length === 0) {
    const row = graph.around(located.path, Number(line));
    if (!row && located.language !== null)
      return { type: "none", suggestions: [pathNode(located.path, "file")], note: `That file has no line ${line}.` };
    return row && row.kind !== "file" ? { type: "symbol", row } : { type: "file", file: located };
  }
  if (located) return { type: "several", candidates: [located, ...others].map(({ path }) => pathNode(path, "file")) };

  const isInFile = fileFilter(context, file);
  const everywhere = symbolsNamed(context, text);
  const symbols = everywhere.filter(({ path }) => isInFile(path));
  const path = matchPath(context, text);
  if (path?.type === "file" && (symbols.length === 0 || byId)) return path;
  const folder =
    path?.type === "folder" && file === undefined && (takesFolders || symbols.length === 0) ? path : undefined;
  if (folder && symbols.length === 0) return folder;
  if (symbols.length === 1 && !folder) return { type: "symbol", row: symbols[0] as NodeRow };
  const whole = folder ? undefined : (asOneFunction(graph, symbols) ?? asOnePartial(context, symbols));
  if (whole) {
    const others = symbols.flatMap(({ id }) => (id === whole.id ? [] : id));
    return { type: "symbol", row: whole, note: `It is one with ${some(others)}.` };
  }
  // Where a constructor is named after its class, `Cart` means the class and `Cart.Cart` the constructor.
  const [type, maker] = symbols.toSorted((a, b) => a.id.length - b.id.length);
  if (
    type &&
    maker?.kind === "constructor" &&
    maker.id === `${type.id}.${type.name}` &&
    symbols.length === 2 &&
    !folder
  )
    return { type: "symbol", row: type, note: `Its constructor is ${maker.id}.` };
  const [main, ...peers] = symbols.filter(({ kind }) => kind !== "field");
  if (file !== undefined && main?.qualifiedName === normalizeName(text) && peers.length === 0) {
    const fields = symbols.flatMap(({ id }) => (id === main.id ? [] : id));
    return { type: "symbol", row: main, note: `Fields of the same name: ${some(fields)}.` };
  }
  if (symbols.length > 0) {
    const ranked = rankNodes(context, symbols).map(toNode);
    return { type: "several", candidates: folder ? [pathNode(folder.prefix, "folder"), ...ranked] : ranked };
  }
  const known = symbolsKnownAs(context, text, file);
  if (known.length > 1) return { type: "several", candidates: rankNodes(context, known).map(toNode) };
  if (known[0]) return { type: "symbol", row: known[0], note: `${text} stands for ${known[0].id}.` };
  const endpoints = endpointsNamed(context, text).filter(({ row }) => isInFile(row.path));
  const [only, ...rivals] = endpoints.some(({ serves }) => serves)
    ? endpoints.filter(({ serves }) => serves)
    : endpoints;
  if (only && rivals.length === 0) return { type: "symbol", row: only.row };
  if (only)
    return { type: "several", candidates: [only, ...rivals].map(({ row, label }) => ({ ...toNode(row), label })) };
  const route = asRouteLabel(text);
  if (route && context.links.unlinked().some((request) => fitOfUnlinked(request, route)))
    return { type: "none", suggestions: [], note: "No handler of that route was found, but it is requested." };
  if (path?.type === "closed")
    throw text.startsWith("/") ? new UserError(`No route fits, and ${path.error.message}`) : path.error;

  const files = context.catalog.filesEndingWith(text).filter((row) => isInFile(row.path));
  if (files.length === 1) return { type: "file", file: files[0] as FileRow };
  if (files.length > 1) return { type: "several", candidates: files.map((row) => pathNode(row.path, "file")) };
  const elsewhere = rankNodes(context, everywhere).map(toNode);
  return {
    type: "none",
    suggestions: (elsewhere.length > 0 ? elsewhere : nearestTo(context, text)).slice(0, MAX_SUGGESTIONS),
    ...(elsewhere.length > 0 ? { note: `It is not in ${file}, which was given as file.` } : {}),
  };
}

/** If these are all parts of one symbol, any of them gives its whole answer. */
function asOnePartial(context: QueryContext, rows: readonly NodeRow[]): NodeRow | undefined {
  const parts = rows[0] ? partsOf(context.graph, rows[0]) : [];
  return rows.every(({ ref }) => parts.includes(ref)) ? rankNodes(context, rows)[0] : undefined;
}

export function withoutSingleMatch(
  context: QueryContext,
  wanted: string,
  found: Extract<LookupResult, { type: "several" | "none" }>,
  paging: Paging,
): Finding<NoSingleMatch> {
  const { degraded, notes } = degradation(context, [], { name: wanted.split(/[.#]/).at(-1) ?? "" });
  if (found.type === "none") {
    const body = { node: null, not_found: wanted, suggestions: found.suggestions };
    const places = sectionsNamed(context, wanted).map(where);
    const note =
      places.length > 0
        ? `It is declared at ${some(places)}, but that language is not parsed, so only mentions are known.`
        : found.note;
    return { body, truncated: false, degraded, notes: note ? [note, ...notes] : notes };
  }
  const total = found.candidates.length;
  const body = { node: null, candidates: pageOf(found.candidates, paging), candidates_total: total };
  return { body, truncated: hasMore(total, paging), degraded, notes };
}

function fileFilter(context: QueryContext, file: string | undefined): (path: string) => boolean {
  if (!file) return () => true;
  const match = matchPath(context, file);
  if (match?.type === "closed") throw match.error;
  if (match?.type === "file") return (path) => path === match.file.path;
  if (match?.type === "folder") return (path) => path.startsWith(match.prefix);
  return (path) => isWithin(file, path) || `/${path}/`.includes(`/${file}/`);
}

function nearestTo(context: QueryContext, text: string): Node[] {
  const { graph, catalog } = context;
  const sameFileName = text.includes("#")
    ? []
    : catalog.filesEndingWith(nameOf(text)).map(({ path }) => pathNode(path, "file"));
  const tail = normalizeName(text.slice(text.lastIndexOf("#") + 1));
  const name = (tail.includes("/") ? nameOf(tail) : (tail.split(".").at(-1) ?? "")).slice(0, 100);
  const lower = name.toLowerCase();
  const tolerance = Math.max(2, Math.floor(lower.length / 3));
  const close = graph
    .allNames()
    .filter((other) => Math.abs(other.length - lower.length) <= tolerance)
    .map((other) => ({ other, edits: distance(lower, other.toLowerCase()) }))
    .filter(({ edits }) => edits <= tolerance && edits < lower.length)
    .sort((a, b) => a.edits - b.edits || compareText(a.other, b.other))
    .slice(0, MAX_SUGGESTIONS);
  const rows = close.flatMap(({ other }) => [
    ...graph.named(other),
    ...catalog.filesEndingWith(other).flatMap(({ path }) => graph.byId(path) ?? []),
  ]);
  const distinct = new Map([...rows, ...graph.withWords(wordsOf(name))].map((row) => [row.ref, row]));
  const edits = (row: NodeRow): number =>
    distance(tail.toLowerCase().slice(0, 100), (tail.includes(".") ? row.qualifiedName : row.name).toLowerCase());
  const ranked = rankNodes(
    context,
    [...distinct.values()],
    (row) => edits(row) + 2 * distance(lower, row.name.toLowerCase()),
  ).map(toNode);
  return [...new Map([...sameFileName, ...ranked].map((node) => [node.id, node])).values()];
}
