// The map: the clusters that `info` lists or, inside one of them, its folders and files, with the links between them.
import { conventionsOf } from "../../languages/registry.js";
import { groupBy, increment, memoized, tally } from "../../model/collections.js";
import { UserError } from "../../model/errors.js";
import { compareText } from "../../model/graph.js";
import { topicOf } from "../../model/paths.js";
import type { LinkCounts } from "../../query/boundaries/link-counts.js";
import { degradation } from "../../query/caveats.js";
import type { QueryContext } from "../../query/context.js";
import { spreadOverFiles } from "../../query/overview/centrality.js";
import type { EntryPoint } from "../../query/overview/entry-points.js";
import { type Finding, type Node, toNode } from "../../query/replies.js";
import type { NodeRow } from "../../store/graph-reader.js";
import { groupByFolder, groupOf, isIn } from "./folders.js";
import { type Page, pageAt } from "./paging.js";
import { type Survey, surveyOf } from "./survey.js";

export interface MapRequest {
  readonly cluster?: string | undefined;
  /** Narrows a cluster. Alone, it shows the project by folders, of which the root is `/`. */
  readonly folder?: string | undefined;
  readonly page: number;
}

export interface MapPart {
  /** A cluster's id, or a path. */
  readonly id: string;
  readonly kind: "cluster" | "folder" | "file";
  readonly label: string;
  readonly files: number;
  /** Where most of its files are. */
  readonly home: string;
  readonly key_symbols: readonly string[];
}

export interface MapLink {
  readonly from: string;
  readonly to: string;
  /** How many files of the first use the second. */
  readonly files: number;
  /** How many uses of a symbol by a file that makes. */
  readonly uses: number;
  readonly crosses: boolean;
  readonly inferred: boolean;
}

export interface ProjectMap {
  readonly cluster?: { readonly id: string; readonly label: string };
  readonly files: number;
  readonly parts: Page<MapPart>;
  /** The strongest first. Inside a cluster, some lead to the `neighbours` or come from them. */
  readonly links: readonly MapLink[];
  readonly neighbours: readonly { readonly id: string; readonly label: string }[];
  readonly languages: readonly (readonly [name: string, files: number])[];
  readonly boundaries?: LinkCounts;
  readonly entry_points: readonly EntryPoint[];
  readonly nodes: readonly Node[];
}

const PARTS = 12;
const SHOWN = { symbols: 8, keySymbols: 3, entryPoints: 8 };
const SYMBOLS_PER_FILE = 2;

export function projectMap(context: QueryContext, request: MapRequest): Finding<ProjectMap> {
  const survey = surveyOf(context);
  // After an edit, an id leads to the cluster that now holds its file.
  const own = survey.clusters.find(({ paths }) => paths.has(request.cluster?.replace(/^cluster:/, "") ?? ""));
  if (request.cluster && !own) throw new UserError("That cluster is gone. The map has the current ones.");
  const folder = request.folder?.replace(/^\/$/, "");
  const paths = (own ? [own] : survey.clusters)
    .flatMap((cluster) => [...cluster.paths])
    .filter((path) => isIn(folder ?? "", path));
  const isWhole = !own && folder === undefined;
  const inside = new Set(paths);
  const central = survey.central.filter(({ file }) => inside.has(file.path));
  const groups = pageAt(isWhole ? clustersOf(survey) : foldersOf(survey, paths), request.page, PARTS);

  const others = own ? survey.clusters.filter((other) => other !== own) : [];
  const partOf = new Map([
    ...others.flatMap(({ cluster, paths }) => [...paths].map((path) => [path, cluster.id] as const)),
    ...groups.items.flatMap(({ id, members }) => members.map((path) => [path, id] as const)),
  ]);
  const centralByPart = groupBy(central, ({ file }) => partOf.get(file.path));
  const parts = groups.items.map(({ members, ...part }): MapPart => {
    const best = spreadOverFiles(context, centralByPart.get(part.id) ?? [], SHOWN.keySymbols, 1);
    return { ...part, files: members.length, key_symbols: [...new Set(best.map(briefNameOf))] };
  });
  const nodes = spreadOverFiles(context, central, SHOWN.symbols, SYMBOLS_PER_FILE).map(toNode);
  const languages = survey.files.flatMap(({ path, language }) => (language && inside.has(path) ? language : []));
  const body = {
    ...(own ? { cluster: { id: own.cluster.id, label: own.cluster.label } } : {}),
    files: paths.length,
    parts: { ...groups, items: parts },
    links: linksAmong(survey, partOf, inside),
    neighbours: others.map(({ cluster: { id, label } }) => ({ id, label })),
    languages: [...tally(languages)].sort((a, b) => b[1] - a[1]),
    ...(own || folder ? {} : { boundaries: survey.boundaries }),
    entry_points: survey.entryPoints
      .filter(({ file_path }) => isWhole || inside.has(file_path))
      .slice(0, SHOWN.entryPoints),
    nodes,
  };
  const shownPaths = nodes.map(({ file_path }) => file_path);
  return { body, truncated: false, ...degradation(context, shownPaths) };
}

const briefNameOf = (row: NodeRow): string =>
  row.name === conventionsOf(row).modules.defaultExport ? topicOf(row.path) : row.name;

type Group = Omit<MapPart, "files" | "key_symbols"> & { readonly members: readonly string[] };

function clustersOf({ clusters }: Survey): Group[] {
  return clusters.map(({ cluster: { id, label }, paths }) => {
    const members = [...paths];
    return { id, kind: "cluster", label, home: homeOf(members), members };
  });
}

/** The deepest folder that holds more than half of the files. */
function homeOf(paths: readonly string[]): string {
  let home = groupOf(paths);
  for (;;) {
    const [largest] = groupByFolder(home.members, 1);
    if (!largest?.path.endsWith("/") || largest.members.length * 2 <= paths.length) return home.path;
    home = largest;
  }
}

/** Those that others use most come first, so that the first page of a long folder has its heart. */
function foldersOf({ central }: Survey, paths: readonly string[]): Group[] {
  const weights = new Map<string, number>();
  for (const { file, weight } of central) increment(weights, file.path, weight);
  const weightOf = (members: readonly string[]): number =>
    members.reduce((sum, path) => sum + (weights.get(path) ?? 0), 0);
  return groupByFolder(paths, PARTS)
    .map((group) => ({ ...group, weight: weightOf(group.members) }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ path, members }) => {
      const start = path.lastIndexOf("/", path.length - 2) + 1;
      const kind = path.endsWith("/") ? "folder" : "file";
      return { id: path, kind, label: path.slice(start), home: path.slice(0, start), members };
    });
}

function linksAmong(survey: Survey, partOf: ReadonlyMap<string, string>, inside: ReadonlySet<string>): MapLink[] {
  const parts = [...new Set(partOf.values())];
  const placeOf = memoized((file: number) => {
    const path = survey.paths.get(file) ?? "";
    return { part: parts.indexOf(partOf.get(path) ?? ""), isInside: inside.has(path) };
  });
  const bundles = groupBy(survey.links, (link) => {
    const [from, to] = [placeOf(link.from), placeOf(link.to)];
    const isDrawn = from.part >= 0 && to.part >= 0 && from.part !== to.part && (from.isInside || to.isInside);
    return isDrawn ? (from.part * parts.length + to.part) * 2 + Number(link.crosses) : undefined;
  });
  bundles.delete(undefined);
  return [...bundles.values()]
    .map((links) => ({
      from: parts[placeOf(links[0].from).part] ?? "",
      to: parts[placeOf(links[0].to).part] ?? "",
      files: new Set(links.map(({ from }) => from)).size,
      uses: links.reduce((sum, { count }) => sum + count, 0),
      crosses: links[0].crosses,
      inferred: links.every(({ inferred }) => inferred),
    }))
    .sort((a, b) => b.uses - a.uses || compareText(a.from, b.from) || compareText(a.to, b.to));
}
