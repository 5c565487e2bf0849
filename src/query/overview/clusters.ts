// Groups a folder's source files by what they use, what they mean and where they lie. Equal graphs give equal groups.
import { UndirectedGraph } from "graphology";
import louvainModule, { type LouvainOptions } from "graphology-communities-louvain";
import { cosine, meanOf, quantize } from "../../embedding/vectors.js";
import { append, groupBy } from "../../model/collections.js";
import { folderOf } from "../../model/paths.js";
import type { FolderFile } from "../../store/folder-reader.js";
import type { QueryContext } from "../context.js";
import { isMainIn } from "../ranking.js";

// The package's types describe a default export that its CommonJS build does not have.
const louvain = louvainModule as unknown as (graph: UndirectedGraph, options: LouvainOptions) => Record<string, number>;

/** Files are taken together by folder until there are no more units than this, since every two are compared. */
const MAX_UNITS = 400;
const MAX_CLUSTERS = 12;
const NEIGHBOURS = 4;
/** The shares that edges, meaning and a common folder have in a unit's weights. */
const PULL = { edges: 1, meaning: 1, folder: 0.35 };

type Group = readonly FolderFile[];
/** A square table of how strongly each two units belong together. */
type Weights = number[][];

export function clustersUnder(context: QueryContext, prefix: string): Group[] {
  const all = context.folders.sourcesUnder(prefix);
  const own = all.filter((file) => isMainIn(prefix, file));
  const files = (own.length > 0 ? own : all).filter(({ names }) => names !== "");
  const units = unitsOf(files);
  const kinds = [
    [PULL.edges, edgeWeights(context, prefix, units)],
    [PULL.meaning, meaningWeights(context, units)],
    [PULL.folder, folderWeights(units)],
  ] as const;
  const weights = tableOf(units, () => 0);
  for (const [pull, table] of kinds) {
    // A unit that is linked to everything says little about any one of them.
    const totals = table.map((row) => row.reduce((sum, weight) => sum + weight, 0));
    table.forEach((row, a) => {
      row.forEach((weight, b) => {
        if (weight > 0) add(weights, a, b, (pull * weight) / Math.sqrt((totals[a] ?? 1) * (totals[b] ?? 1)));
      });
    });
  }
  return mergeSmallest(communitiesOf(weights), weights).map((members) => members.flatMap((unit) => units[unit] ?? []));
}

function unitsOf(files: Group): Group[] {
  let units = new Map<string, FolderFile[]>(files.map((file) => [file.path, [file]]));
  for (
    let depth = files.reduce((most, { path }) => Math.max(most, path.split("/").length), 0);
    units.size > MAX_UNITS;
    depth--
  ) {
    units = groupBy(files, ({ path }) => path.split("/", depth - 1).join("/"));
    // Too many siblings to tell apart by folder: they are taken in runs.
    if (units.size < MAX_CLUSTERS) {
      const run = Math.ceil(files.length / MAX_UNITS);
      return files.flatMap((_, at) => (at % run === 0 ? [files.slice(at, at + run)] : []));
    }
  }
  return [...units.values()];
}

function tableOf(units: readonly Group[], weight: (a: number, b: number) => number): Weights {
  return units.map((_, a) => units.map((__, b) => (a === b ? 0 : weight(a, b))));
}

function add(weights: Weights, a: number, b: number, amount: number): void {
  const row = weights[a];
  if (row && a !== b) row[b] = (row[b] ?? 0) + amount;
}

function edgeWeights(context: QueryContext, prefix: string, units: readonly Group[]): Weights {
  const unitOf = new Map(units.flatMap((files, unit) => files.map(({ id }) => [id, unit] as const)));
  const counts = tableOf(units, () => 0);
  for (const { from, to, count } of context.folders.usageUnder(prefix).links) {
    const [a, b] = [unitOf.get(from), unitOf.get(to)];
    if (a !== undefined && b !== undefined) add(counts, a, b, count);
  }
  return tableOf(units, (a, b) => Math.log1p((counts[a]?.[b] ?? 0) + (counts[b]?.[a] ?? 0)));
}

/** Links each unit to its nearest few, once what all of them have in common is taken away. Half a set is not used. */
function meaningWeights(context: QueryContext, units: readonly Group[]): Weights {
  const weights = tableOf(units, () => 0);
  const found = context.meaning.space?.vectorsOf(units.flat().map(({ passage }) => passage));
  const vectors = units.flatMap((files) => {
    const mean = meanOf(files.flatMap(({ passage }) => found?.get(passage) ?? []));
    return mean ? [mean] : [];
  });
  if (vectors.length < units.length) return weights;
  const common = Float32Array.from(vectors[0] ?? [], (_, at) =>
    vectors.reduce((sum, vector) => sum + (vector[at] ?? 0) / vectors.length, 0),
  );
  const distinct = vectors.map((vector) => quantize(common.map((shared, at) => (vector[at] ?? 0) - shared)));
  distinct.forEach((vector, a) => {
    const nearest = distinct
      .map((other, b) => ({ b, nearness: a === b ? 0 : cosine(vector, other) }))
      .filter(({ nearness }) => nearness > 0)
      .sort((x, y) => y.nearness - x.nearness);
    for (const { b, nearness } of nearest.slice(0, NEIGHBOURS)) {
      add(weights, a, b, nearness);
      add(weights, b, a, nearness);
    }
  });
  return weights;
}

function folderWeights(units: readonly Group[]): Weights {
  const folders = units.map((files) => folderOf(files[0]?.path ?? ""));
  return tableOf(units, (a, b) => Number(folders[a] === folders[b]));
}

function communitiesOf(weights: Weights): number[][] {
  const graph = new UndirectedGraph();
  for (const unit of weights.keys()) graph.addNode(unit);
  weights.forEach((row, a) => {
    row.forEach((weight, b) => {
      if (a < b && weight > 0) graph.addEdge(a, b, { weight });
    });
  });
  const communities = new Map<number, number[]>();
  for (const [unit, community] of Object.entries(louvain(graph, { randomWalk: false })))
    append(communities, community, Number(unit));
  return [...communities.values()];
}

/** Joins the smallest group to the one that it is most linked to, or else to its neighbour by path, until few are left. */
function mergeSmallest(groups: number[][], weights: Weights): number[][] {
  while (groups.length > MAX_CLUSTERS) {
    const smallest = groups.sort((a, b) => b.length - a.length).pop() ?? [];
    const pullOf = (group: readonly number[]): number =>
      smallest
        .flatMap((a) => group.map((b) => (weights[a]?.[b] ?? 0) + 1e-6 / Math.abs(a - b)))
        .reduce((x, y) => x + y, 0) / Math.sqrt(group.length);
    const pulls = groups.map(pullOf);
    groups[pulls.indexOf(Math.max(...pulls))]?.push(...smallest);
  }
  return groups.map((group) => group.sort((a, b) => a - b));
}
