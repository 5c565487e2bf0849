import { compareText } from "../model/graph.js";
import { degradation } from "./caveats.js";
import type { QueryContext } from "./context.js";
import { ROLE_RANK } from "./ranking.js";
import { type Finding, hasMore, type Node, type Paging, pageOf, pathNode, toNode } from "./replies.js";

export interface FolderEntry {
  /** A folder's path ends in a slash. */
  readonly path: string;
  readonly files: number;
  readonly symbols: number;
}

export interface FolderMap {
  readonly node: Node;
  /** Source files by language. */
  readonly languages: Readonly<Record<string, number>>;
  /** What lies directly in the folder, the most used first. */
  readonly entries: readonly FolderEntry[];
  readonly entries_total: number;
  /** The symbols that the most files use. */
  readonly nodes: readonly Node[];
}

const SHOWN_ENTRIES = 60;
const SHOWN_SYMBOLS = 20;
const SYMBOLS_PER_FILE = 3;

export function mapFolder(context: QueryContext, prefix: string, request: Paging): Finding<FolderMap> {
  const { graph, catalog } = context;
  const entryOf = (path: string): string => path.slice(0, path.indexOf("/", prefix.length) + 1 || undefined);
  const languages: Record<string, number> = {};
  const entries = new Map<string, { path: string; files: number; symbols: number; weight: number }>();
  for (const { path, language, symbols } of catalog.filesUnder(prefix)) {
    if (language !== null) languages[language] = (languages[language] ?? 0) + 1;
    const entry = entries.get(entryOf(path)) ?? { path: entryOf(path), files: 0, symbols: 0, weight: 0 };
    entries.set(entry.path, { ...entry, files: entry.files + 1, symbols: entry.symbols + symbols });
  }

  const weights = graph.centralityUnder(prefix);
  const rows = graph.byRefs(weights.map(({ ref }) => ref));
  const central = weights
    .flatMap(({ ref, weight }) => {
      const row = rows.get(ref);
      return row ? [{ row, weight: Math.round(weight * 10) }] : [];
    })
    .sort(
      (a, b) => ROLE_RANK[a.row.role] - ROLE_RANK[b.row.role] || b.weight - a.weight || compareText(a.row.id, b.row.id),
    );
  const perFile = new Map<string, number>();
  const spread = central.filter(({ row, weight }) => {
    const entry = entries.get(entryOf(row.path));
    if (entry && row.role === "main") entry.weight += weight;
    perFile.set(row.path, (perFile.get(row.path) ?? 0) + 1);
    return entries.size < SHOWN_SYMBOLS / SYMBOLS_PER_FILE && entry?.path === row.path
      ? true
      : (perFile.get(row.path) ?? 0) <= SYMBOLS_PER_FILE;
  });

  const ranked = [...entries.values()].sort(
    (a, b) => b.weight - a.weight || b.symbols - a.symbols || compareText(a.path, b.path),
  );
  const paging = { offset: request.offset, limit: Math.min(request.limit, SHOWN_ENTRIES) };
  const body = {
    node: pathNode(prefix || ".", "folder"),
    languages,
    entries: pageOf(ranked, paging).map(({ path, files, symbols }) => ({ path, files, symbols })),
    entries_total: ranked.length,
    nodes:
      request.offset > 1 ? [] : spread.slice(0, Math.min(request.limit, SHOWN_SYMBOLS)).map(({ row }) => toNode(row)),
  };
  return {
    body,
    truncated: hasMore(ranked.length, paging),
    ...degradation(
      context,
      body.nodes.map((node) => node.file_path),
    ),
  };
}
