import { wordsOf } from "../../model/words.js";
import { isSection } from "../../store/text/search-reader.js";
import { degradation } from "../caveats.js";
import type { QueryContext } from "../context.js";
import { endpointsNamed } from "../endpoints.js";
import { pathFilter } from "../path-filter.js";
import { type Finding, hasMore, isPaged, type Node, type Paging, pageOf, pathNode, toNode } from "../replies.js";
import { filesCalled, nameMatches } from "./name-matches.js";
import { rankNames } from "./name-order.js";
import { rankAnswers } from "./relevance.js";
import { describeHit, findText, type TextMatch } from "./text-matches.js";

export interface SearchRequest extends Paging {
  readonly query: string;
  readonly path_glob?: string | undefined;
  readonly exhaustive: boolean;
}

export interface SearchResults {
  readonly nodes: readonly Node[];
  readonly text_matches: readonly TextMatch[];
  readonly nodes_total: number;
  readonly text_matches_total: number;
  /** Nodes and text matches together; with `exhaustive`, the files. */
  readonly count: number;
  readonly files?: readonly string[];
  /** Where an identifier or a piece of code is nowhere, what is nearest to it. */
  readonly suggestions?: readonly Node[];
}

const MAX_SUGGESTIONS = 5;
const UNPARSED =
  "Some of these are in a language that is not parsed: info shows their source, and relations only mentions.";
/** Signs that prose has no use for. */
const CODE_SIGNS = /[={}[\];|\\]|&&|\w\([^)]|^\W*$/u;

/** The model is not asked about a symbol's exact name, since that symbol has a vector already. */
export function phraseOf(context: QueryContext, { query, exhaustive }: SearchRequest): string | undefined {
  const text = query.trim().normalize();
  if (/\s/.test(text)) return text;
  return exhaustive || context.searchable.named(text).length > 0 ? undefined : wordsOf(text).join(" ");
}

export function search(context: QueryContext, request: SearchRequest): Finding<SearchResults> {
  const isShown = pathFilter(request.path_glob);
  const query = request.query.trim().normalize();
  const files = filesNamed(context, query).filter((node) => isShown(node.file_path));
  const endpoints = endpointsNamed(context, query, true).filter(({ row }) => isShown(row.path));
  const names = nameMatches(context, query).filter(({ row }) => isShown(row.path));
  const declarations = new Set(names.map(({ row }) => `${row.line} ${row.path}`));
  // The line that declares a listed symbol would only say the same again.
  const hits = findText(context, query, isShown).filter(({ file, line }) => !declarations.has(`${line} ${file.path}`));
  const isWord = /^\p{L}[\p{Ll}\p{Lo}\p{Lm}\p{M}]*$/u.test(query);
  // Whoever writes an identifier or code means it, and must be able to learn that it is nowhere.
  const isQuestion =
    endpoints.length > 0
      ? false
      : isWord
        ? /^\P{Lu}/u.test(query) && !names.some(({ tier }) => tier <= 1)
        : /\s/.test(query) && !(CODE_SIGNS.test(query) && hits.length > 0);
  if (!isQuestion) names.push(...filesCalled(context, query, names).filter(({ row }) => isShown(row.path)));
  const isFound = files.length + endpoints.length + names.length + hits.length > 0;
  const rows =
    isQuestion && !(request.exhaustive && isFound)
      ? rankAnswers(context, query, names, isShown)
      : rankNames(context, names, !request.exhaustive && isPaged(names.length, request));
  const exact = rows.filter(({ name }) => name === query);
  const labelled = new Map(endpoints.map(({ row, label }) => [row.id, { ...toNode(row), label }]));
  const ordered = new Map([...exact, ...endpoints.map(({ row }) => row), ...rows].map((row) => [row.id, row]));
  const nodes = [...files, ...[...ordered.values()].map((row) => labelled.get(row.id) ?? toNode(row))];
  const totals = { nodes_total: nodes.length, text_matches_total: hits.length };

  if (request.exhaustive) {
    const paths = [...new Set([...nodes.map((node) => node.file_path), ...hits.map(({ file }) => file.path)])].sort();
    const body = { nodes: [], text_matches: [], ...totals, count: paths.length, files: pageOf(paths, request) };
    return { body, truncated: hasMore(paths.length, request), degraded: false, notes: [] };
  }
  const nearest = isFound || isQuestion ? [] : rankAnswers(context, query, [], isShown).slice(0, MAX_SUGGESTIONS);
  const body = {
    nodes: pageOf(nodes, request),
    text_matches: pageOf(hits, request).map((hit) => describeHit(context, hit)),
    ...totals,
    count: nodes.length + hits.length,
    ...(nearest.length > 0 ? { suggestions: nearest.map(toNode) } : {}),
  };
  const paths = [...body.nodes, ...body.text_matches].map((entry) => entry.file_path);
  const { degraded, notes } = degradation(context, paths);
  const showsSection = body.nodes.some(({ id }) => isSection(ordered.get(id) ?? { ref: 0 }));
  return {
    body,
    truncated: hasMore(Math.max(nodes.length, hits.length), request),
    degraded,
    notes: showsSection ? [...notes, UNPARSED] : notes,
  };
}

function filesNamed(context: QueryContext, query: string): Node[] {
  if (!/[./]|^[A-Z]\w+file$/.test(query)) return [];
  return context.catalog.filesEndingWith(query).map(({ path }) => {
    const row = context.graph.byId(path);
    return row ? toNode(row) : pathNode(path, "file");
  });
}
