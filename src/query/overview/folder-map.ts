import { groupBy } from "../../model/collections.js";
import { UserError } from "../../model/errors.js";
import { compareText } from "../../model/graph.js";
import type { FileRow } from "../../store/catalog.js";
import { type LinkCounts, linkCounts } from "../boundaries/link-counts.js";
import { degradation } from "../caveats.js";
import type { QueryContext } from "../context.js";
import { type Finding, hasMore, type Node, type Paging, pageOf, pathNode, toNode } from "../replies.js";
import { type Central, centralSymbols, spreadOverFiles } from "./centrality.js";
import { labelsOf } from "./cluster-labels.js";
import { clustersUnder } from "./clusters.js";
import { type EntryPoint, entryPointsAmong } from "./entry-points.js";

export interface FolderEntry {
  /** A folder's path ends in a slash. */
  readonly path: string;
  readonly files: number;
  readonly symbols: number;
}

export interface Cluster {
  readonly id: string;
  readonly label: string;
  readonly files: number;
  /** The qualified names of its most used symbols. */
  readonly key_symbols: readonly string[];
}

export interface ClusterOfFiles {
  readonly cluster: Cluster;
  readonly paths: ReadonlySet<string>;
}

export interface FolderMap {
  readonly node: Node;
  /** Source files by language. */
  readonly languages: Readonly<Record<string, number>>;
  /** Only for the whole project. */
  readonly boundaries?: LinkCounts;
  readonly entry_points: readonly EntryPoint[];
  readonly clusters: readonly Cluster[];
  /** What lies directly in the folder, or the files of a cluster, the most used first. */
  readonly entries: readonly FolderEntry[];
  readonly entries_total: number;
  /** The symbols that the most files use. */
  readonly nodes: readonly Node[];
}

type CountedFile = FileRow & { readonly symbols: number };

const SHOWN = { entries: 60, symbols: 20, entryPoints: 10, keySymbols: 4 };
const SYMBOLS_PER_FILE = 3;
/** A cluster goes by its most used file. A second slash marks the end of the folder whose map it is from. */
const CLUSTER_ID = /^cluster:(?:(.*\/)\/)?(.+)$/s;

export function mapFolder(context: QueryContext, prefix: string, request: Paging): Finding<FolderMap> {
  const files = context.catalog.filesUnder(prefix);
  const central = centralSymbols(context, prefix);
  const entryOf = (path: string): string => path.slice(0, path.indexOf("/", prefix.length) + 1 || undefined);
  const isFirstPage = request.offset === 1;
  const entryPoints = isFirstPage ? entryPointsAmong(context, prefix, files) : [];
  const clusters = isFirstPage ? describeClusters(context, prefix, central) : [];
  const overview = {
    node: pathNode(prefix || ".", "folder"),
    ...(prefix === "" && isFirstPage ? { boundaries: linkCounts(context.links) } : {}),
    entry_points: entryPoints.slice(0, Math.min(request.limit, SHOWN.entryPoints)),
    clusters: clusters.slice(0, request.limit).map(({ cluster }) => cluster),
  };
  return mapOf(context, overview, files, central, entryOf, request);
}

/** Gives nothing if the target is no cluster's id. After an edit, an id leads to the cluster that now holds its file. */
export function mapCluster(context: QueryContext, target: string, request: Paging): Finding<FolderMap> | undefined {
  const [, prefix = "", rest] = target.match(CLUSTER_ID) ?? [];
  if (rest === undefined || context.catalog.file(target)) return undefined;
  const central = centralSymbols(context, prefix);
  const found = describeClusters(context, prefix, central).find(({ paths }) => paths.has(prefix + rest));
  if (!found) throw new UserError(`${target} is no cluster now. Ask info about ${prefix || "."} for the current ones.`);
  const { id, label } = found.cluster;
  const node: Node = { ...pathNode(prefix || ".", "folder"), id, name: label, qualified_name: label, kind: "cluster" };
  const files = context.catalog.filesUnder(prefix).filter(({ path }) => found.paths.has(path));
  const inside = central.filter(({ file }) => found.paths.has(file.path));
  return mapOf(context, { node, entry_points: [], clusters: [] }, files, inside, (path) => path, request);
}

export function describeClusters(context: QueryContext, prefix: string, central: readonly Central[]): ClusterOfFiles[] {
  const groups = clustersUnder(context, prefix);
  const labels = labelsOf(groups, prefix);
  const groupOf = new Map(groups.flatMap((files, at) => files.map(({ path }) => [path, at] as const)));
  const centralByGroup = groupBy(central, ({ file }) => groupOf.get(file.path));
  return groups
    .map((files, at) => {
      const paths = new Set(files.map(({ path }) => path));
      const inside = centralByGroup.get(at) ?? [];
      const anchor = inside[0]?.file.path ?? files[0]?.path ?? "";
      const cluster = {
        id: `cluster:${prefix && `${prefix}/`}${anchor.slice(prefix.length)}`,
        label: labels[at] ?? "",
        files: paths.size,
        key_symbols: [
          ...new Set(spreadOverFiles(context, inside, SHOWN.keySymbols, 1).map(({ qualifiedName }) => qualifiedName)),
        ],
      };
      return { cluster, paths, weight: inside.reduce((sum, { weight }) => sum + weight, 0) };
    })
    .sort((a, b) => b.weight - a.weight || b.paths.size - a.paths.size || compareText(a.cluster.id, b.cluster.id));
}

function mapOf(
  context: QueryContext,
  overview: Pick<FolderMap, "node" | "boundaries" | "entry_points" | "clusters">,
  files: readonly CountedFile[],
  central: readonly Central[],
  entryOf: (path: string) => string,
  request: Paging,
): Finding<FolderMap> {
  const languages: Record<string, number> = {};
  const entries = new Map<string, { path: string; files: number; symbols: number; weight: number }>();
  for (const { path, language, symbols } of files) {
    if (language !== null) languages[language] = (languages[language] ?? 0) + 1;
    const entry = entries.get(entryOf(path)) ?? { path: entryOf(path), files: 0, symbols: 0, weight: 0 };
    entries.set(entry.path, { ...entry, files: entry.files + 1, symbols: entry.symbols + symbols });
  }
  for (const { file, weight } of central) {
    const entry = entries.get(entryOf(file.path));
    if (entry && file.role === "main") entry.weight += weight;
  }
  const ranked = [...entries.values()].sort(
    (a, b) => b.weight - a.weight || b.symbols - a.symbols || compareText(a.path, b.path),
  );
  const paging = { offset: request.offset, limit: Math.min(request.limit, SHOWN.entries) };
  const shownSymbols = request.offset > 1 ? 0 : Math.min(request.limit, SHOWN.symbols);
  const body = {
    ...overview,
    languages,
    entries: pageOf(ranked, paging).map(({ path, files, symbols }) => ({ path, files, symbols })),
    entries_total: ranked.length,
    nodes: spreadOverFiles(context, central, shownSymbols, SYMBOLS_PER_FILE).map(toNode),
  };
  const paths = body.nodes.map((node) => node.file_path);
  return { body, truncated: hasMore(ranked.length, paging), ...degradation(context, paths) };
}
