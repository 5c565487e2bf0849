import { compareText } from "../model/graph.js";
import { wordsOf } from "../model/words.js";
import type { FileRow } from "../store/catalog.js";
import type { NodeRow } from "../store/graph-reader.js";
import { degradation } from "./caveats.js";
import type { QueryContext } from "./context.js";
import { escapeRegExp } from "./mentions.js";
import { normalizeName } from "./names.js";
import { type PathFilter, pathFilter } from "./path-filter.js";
import { ROLE_RANK, rankNodes, relevance } from "./ranking.js";
import { type Finding, hasMore, type Node, type Paging, pageOf, pathNode, toNode } from "./replies.js";

export interface SearchRequest extends Paging {
  readonly query: string;
  readonly path_glob?: string | undefined;
  readonly exhaustive: boolean;
}

export interface TextMatch {
  readonly file_path: string;
  readonly line: number;
  readonly text: string;
  readonly node_id: string;
}

export interface SearchResults {
  readonly nodes: readonly Node[];
  readonly text_matches: readonly TextMatch[];
  readonly nodes_total: number;
  readonly text_matches_total: number;
  /** Nodes and text matches together; with `exhaustive`, the files. */
  readonly count: number;
  readonly files?: readonly string[];
}

interface Hit {
  readonly file: FileRow;
  readonly line: number;
  readonly text: string;
  readonly column: number;
  /** 0 as a whole word in the same case, 1 in the same case, 2 in another. */
  readonly looseness: number;
  /** How many hits come before it in its file. */
  readonly place: number;
}

const EXCERPT_LENGTH = 160;
/** What could be a name, or words from one. A query with other signs is code or prose, to be found as written. */
const NAME_LIKE = /^[\p{L}\p{M}\p{N}_$#.\- ]+$/u;

export function search(context: QueryContext, request: SearchRequest): Finding<SearchResults> {
  const isShown = pathFilter(request.path_glob);
  const query = request.query.trim().normalize();
  const nodes = [...filesNamed(context, query), ...symbolsLike(context, query).map(toNode)].filter((node) =>
    isShown(node.file_path),
  );
  const declarations = new Set(
    nodes.flatMap((node) => (node.kind === "file" ? [] : [`${node.line} ${node.file_path}`])),
  );
  // The line that declares a listed symbol would only say the same again.
  const hits = findText(context, query, isShown).filter(({ file, line }) => !declarations.has(`${line} ${file.path}`));
  const totals = { nodes_total: nodes.length, text_matches_total: hits.length };

  if (request.exhaustive) {
    const files = [...new Set([...nodes.map((node) => node.file_path), ...hits.map(({ file }) => file.path)])].sort();
    const body = { nodes: [], text_matches: [], ...totals, count: files.length, files: pageOf(files, request) };
    return { body, truncated: hasMore(files.length, request), degraded: false, notes: [] };
  }
  const body = {
    nodes: pageOf(nodes, request),
    text_matches: pageOf(hits, request).map((hit) => describe(context, hit)),
    ...totals,
    count: nodes.length + hits.length,
  };
  const paths = [...body.nodes, ...body.text_matches].map((entry) => entry.file_path);
  return {
    body,
    truncated: hasMore(Math.max(nodes.length, hits.length), request),
    ...degradation(context, paths),
  };
}

function filesNamed(context: QueryContext, query: string): Node[] {
  if (!/[./]|^[A-Z]\w+file$/.test(query)) return [];
  return context.catalog.filesEndingWith(query).map(({ path }) => {
    const row = context.graph.byId(path);
    return row ? toNode(row) : pathNode(path, "file");
  });
}

/** Exact names first, then names in another case, prefixes, and names with a part for each word. */
function symbolsLike(context: QueryContext, query: string): NodeRow[] {
  const { graph } = context;
  const name = normalizeName(query);
  const words = wordsOf(name);
  const joined = words.join("");
  const byId = graph.byId(query);
  const aliased = graph.alsoNamed(name);
  const found = [
    ...aliased,
    ...(byId && byId.kind !== "file" ? [byId] : []),
    ...graph.named(query),
    ...graph.named(name),
    ...(NAME_LIKE.test(name) ? graph.withWords(words) : []),
  ];
  const tiers = new Map<number, number>();
  const tierOf = (row: NodeRow): number | undefined => {
    if (row.id === query || row.name === query || `.${row.qualifiedName}`.endsWith(`.${name}`)) return 0;
    if (aliased.some(({ ref }) => ref === row.ref)) return 1;
    const own = wordsOf(row.name);
    if (own.join("") === joined || wordsOf(row.qualifiedName).join("") === joined) return 1;
    const inOwnName = relevance(words, row.name);
    const loose = row.role === "main" ? 2 : 6;
    if (own.join("").startsWith(joined)) return words.every((word) => own.includes(word)) ? loose : loose + 1;
    if (inOwnName === words.length) return words.every((word) => own.includes(word)) ? loose + 1 : loose + 2;
    // A member is no match merely because its owner is.
    return relevance(words, row.qualifiedName.slice(0, -row.name.length)) === words.length ? undefined : loose + 3;
  };
  const rows = found.filter((row) => {
    const tier = tiers.has(row.ref) ? undefined : tierOf(row);
    if (tier !== undefined) tiers.set(row.ref, tier);
    return tier !== undefined;
  });
  return rankNodes(context, rows, (row) => tiers.get(row.ref) ?? 0);
}

function findText(context: QueryContext, query: string, isShown: PathFilter): Hit[] {
  const literal = query.replace(/\r\n?/g, "\n");
  const pattern = new RegExp(escapeRegExp(literal), "giu");
  const hits: Hit[] = [];
  for (const file of context.catalog.filesThatMayHold(literal)) {
    if (!isShown(file.path)) continue;
    const text = context.textOf(file.path).normalize();
    let line = 1;
    let lineStart = 0;
    let place = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      let lineEnd = text.indexOf("\n", lineStart);
      for (; lineEnd >= 0 && lineEnd < match.index; lineEnd = text.indexOf("\n", lineStart)) {
        lineStart = lineEnd + 1;
        line++;
      }
      if (lineEnd < 0) lineEnd = text.length;
      const isWord = !/\w/.test((text[match.index - 1] ?? "") + (text[pattern.lastIndex] ?? ""));
      const looseness = match[0] !== literal ? 2 : isWord ? 0 : 1;
      hits.push({
        file,
        line,
        text: text.slice(lineStart, lineEnd),
        column: match.index - lineStart,
        looseness,
        place: place++,
      });
      pattern.lastIndex = lineEnd + 1;
    }
  }
  // Three hits from each file come before a fourth from any, so that one file cannot fill a page.
  return hits.sort(
    (a, b) =>
      ROLE_RANK[a.file.role] - ROLE_RANK[b.file.role] ||
      a.looseness - b.looseness ||
      Math.floor(a.place / 3) - Math.floor(b.place / 3) ||
      Number(a.file.language === null) - Number(b.file.language === null) ||
      compareText(a.file.path, b.file.path) ||
      a.line - b.line,
  );
}

function describe(context: QueryContext, { file, line, text, column }: Hit): TextMatch {
  const start = text.trim().length > EXCERPT_LENGTH && column > EXCERPT_LENGTH / 2 ? column - EXCERPT_LENGTH / 4 : 0;
  const rest = text.slice(start).trim();
  const excerpt = `${start > 0 ? "…" : ""}${rest.slice(0, EXCERPT_LENGTH)}${rest.length > EXCERPT_LENGTH ? "…" : ""}`;
  return {
    file_path: file.path,
    line,
    text: excerpt.toWellFormed(),
    node_id: context.graph.around(file.path, line)?.id ?? file.path,
  };
}
