import { conventionsOf } from "../../languages/registry.js";
import { UsageError } from "../../model/errors.js";
import { compareText } from "../../model/graph.js";
import { isWithin } from "../../model/paths.js";
import type { SiblingLink } from "../../model/siblings.js";
import { clip } from "../../model/words.js";
import type { FileRow } from "../../store/catalog.js";
import type { NodeRow, Step } from "../../store/graph-reader.js";
import { linesOf } from "../../workspace/text.js";
import { degradation, some } from "../caveats.js";
import type { QueryContext } from "../context.js";
import { dependenciesNamed, isDependencyId } from "../dependencies/naming.js";
import { type LookupResult, lookUp, withoutSingleMatch } from "../lookup.js";
import { sectionsNamed } from "../names.js";
import { ROLE_RANK } from "../ranking.js";
import {
  type Finding,
  hasMore,
  type Node,
  type NoSingleMatch,
  type Paging,
  pageOf,
  pathNode,
  toNode,
} from "../replies.js";
import { mismatchesBetween, versionMismatches, withMismatches } from "../versions.js";
import { type FolderMap, mapCluster, mapFolder } from "./folder-map.js";

export interface InfoRequest extends Paging {
  readonly target: string;
  readonly file?: string | undefined;
  readonly mode: "outline" | "source";
}

export interface SourceView {
  readonly node: Node;
  readonly docstring: string;
  /** Each line is its number in the file, a tab, and its text. */
  readonly source: string;
  readonly lines_total: number;
  /** What a symbol holds, given when its source does not fit. */
  readonly members?: readonly Node[];
}

export interface OutlineView {
  readonly node: Node;
  readonly file_nodes: readonly Node[];
  readonly file_nodes_total: number;
  readonly dependents: readonly string[];
  readonly dependents_total: number;
}

export type Info = SourceView | OutlineView | FolderMap | NoSingleMatch;

const MAX_LINE_LENGTH = 2000;
const SHOWN_CANDIDATES = 25;
const SHOWN_DEPENDENTS = 25;
const NOTHING: LookupResult = { type: "none", suggestions: [] };
const USES: Step = { direction: "in", kinds: ["calls", "references", "extends"] };

export function info(context: QueryContext, request: InfoRequest): Finding<Info> {
  const cluster = mapCluster(context, request.target.trim(), request);
  if (cluster) return cluster;
  const inGraph = isDependencyId(request.target) ? NOTHING : lookUp(context, request.target, request.file, true);
  const found = (inGraph.type === "none" && sectionNamed(context, request)) || inGraph;
  const dependencies = found.type === "none" ? dependenciesNamed(context, request.target).map(({ id }) => id) : [];
  if (dependencies.length > 0)
    throw new UsageError(
      `The source of a dependency is not indexed. Use relations to see where the project uses ${some(dependencies)}.`,
    );
  switch (found.type) {
    case "several":
    case "none": {
      const paging = { offset: request.offset, limit: Math.min(request.limit, SHOWN_CANDIDATES) };
      return withoutSingleMatch(context, request.target, found, paging);
    }
    case "folder": {
      const folder = found.prefix.slice(0, -1);
      const isInside = (link: SiblingLink): boolean => isWithin(folder, link.folder) || isWithin(folder, link.source);
      return withMismatches(mapFolder(context, found.prefix, request), versionMismatches(context.catalog, isInside));
    }
    case "symbol":
      return symbolSource(context, found.row, request);
    case "file":
      return request.mode === "outline" && found.file.language !== null
        ? fileOutline(context, found.file, request)
        : fileSource(context, found.file, request);
  }
}

function sectionNamed(context: QueryContext, { target, file = "" }: InfoRequest): LookupResult | undefined {
  const [row, ...others] = sectionsNamed(context, target).filter(({ path }) => path.includes(file));
  if (!row) return undefined;
  return others.length === 0 ? { type: "symbol", row } : { type: "several", candidates: [row, ...others].map(toNode) };
}

function numbered(lines: readonly string[], firstLine: number, paging: Paging): string {
  return pageOf(lines, paging)
    .map((text, at) => `${firstLine + paging.offset - 1 + at}\t${clip(text, MAX_LINE_LENGTH)}`)
    .join("\n");
}

function symbolSource(context: QueryContext, row: NodeRow, request: InfoRequest): Finding<SourceView> {
  const lines = linesOf(context.textOf(row.path)).slice(row.line - 1, row.endLine);
  const truncated = hasMore(lines.length, request);
  const lastShown = row.line + request.offset + request.limit - 2;
  const unseen =
    truncated && request.mode === "outline"
      ? context.graph.symbolsIn(row.path).filter(({ owner, line }) => owner === row.ref && line > lastShown)
      : [];
  const body = {
    node: toNode(row),
    docstring: context.searchable.docOf(row),
    source: numbered(lines, row.line, request),
    lines_total: lines.length,
    ...(unseen.length > 0 ? { members: unseen.slice(0, request.limit).map(toNode) } : {}),
  };
  const mismatches = mismatchesBetween(context.catalog, [row.path], () => filesLinkedTo(context, [row]));
  return withMismatches({ body, truncated, ...degradation(context, [row.path]) }, mismatches);
}

function fileSource(context: QueryContext, { path }: FileRow, request: InfoRequest): Finding<SourceView> {
  const lines = linesOf(context.textOf(path));
  const body = {
    node: pathNode(path, "file", lines.length),
    docstring: "",
    source: numbered(lines, 1, request),
    lines_total: lines.length,
  };
  return { body, truncated: hasMore(lines.length, request), degraded: false, notes: [] };
}

function fileOutline(context: QueryContext, { path }: FileRow, request: InfoRequest): Finding<OutlineView> {
  const { graph } = context;
  const row = graph.byId(path);
  const symbols = graph.symbolsIn(path);
  // What does not fit on the first page is the detail: top-level symbols come before members.
  const depthOf = ({ qualifiedName, name }: NodeRow): number => qualifiedName.slice(0, -name.length).split(".").length;
  const shown = new Set(
    pageOf(
      symbols.toSorted((a, b) => depthOf(a) - depthOf(b)),
      request,
    ),
  );
  // A file can use another that it does not import, such as one of its own package.
  const used = row && !conventionsOf(row).modules.importersAreAllDependents ? symbols.map(({ ref }) => ref) : [];
  const users = [
    ...graph.countByFile(graph.adjacent(row ? [row.ref] : [], { direction: "in", kinds: ["imports"] })),
    ...graph.countByFile(graph.adjacent(used, USES)).filter((user) => user.path !== path),
  ].sort((a, b) => ROLE_RANK[a.role] - ROLE_RANK[b.role] || compareText(a.path, b.path));
  const dependents = [...new Set(users.map((user) => user.path))];
  const body = {
    node: row ? toNode(row) : pathNode(path, "file"),
    file_nodes: symbols.filter((symbol) => shown.has(symbol)).map(toNode),
    file_nodes_total: symbols.length,
    dependents: dependents.slice(0, Math.min(request.limit, SHOWN_DEPENDENTS)),
    dependents_total: dependents.length,
  };
  const truncated = hasMore(symbols.length, request) || body.dependents.length < dependents.length;
  const linked = (): string[] => filesLinkedTo(context, row ? [row, ...symbols] : symbols);
  return withMismatches(
    { body, truncated, ...degradation(context, [path]) },
    mismatchesBetween(context.catalog, [path], linked),
  );
}

/** The files that use some nodes, and those that they use. */
function filesLinkedTo({ graph }: QueryContext, rows: readonly NodeRow[]): string[] {
  const refs = rows.map(({ ref }) => ref);
  return (["in", "out"] as const)
    .flatMap((direction) => graph.countByFile(graph.adjacent(refs, { direction, kinds: [...USES.kinds, "imports"] })))
    .map(({ path }) => path);
}
