// All that the map is drawn from. It reads the whole graph, so it is kept while the index stays as it is.
import { type LinkCounts, linkCounts } from "../../query/boundaries/link-counts.js";
import type { QueryContext } from "../../query/context.js";
import { type Central, centralSymbols } from "../../query/overview/centrality.js";
import { type EntryPoint, entryPointsAmong } from "../../query/overview/entry-points.js";
import { type ClusterOfFiles, describeClusters } from "../../query/overview/folder-map.js";
import type { FileRow } from "../../store/catalog.js";
import type { FileLink } from "../../store/folder-reader.js";

export interface Survey {
  readonly version: string;
  readonly files: readonly FileRow[];
  readonly central: readonly Central[];
  readonly clusters: readonly ClusterOfFiles[];
  readonly entryPoints: readonly EntryPoint[];
  readonly boundaries: LinkCounts;
  readonly links: readonly FileLink[];
  /** By the ids that the links have. */
  readonly paths: ReadonlyMap<number, string>;
}

let last: Survey | undefined;

export function surveyOf(context: QueryContext): Survey {
  const { version, catalog, folders } = context;
  if (last?.version === version) return last;
  const files = catalog.filesUnder("");
  const central = centralSymbols(context, "");
  last = {
    version,
    files,
    central,
    clusters: describeClusters(context, "", central),
    entryPoints: entryPointsAmong(context, "", files),
    boundaries: linkCounts(context.links),
    links: folders.usageUnder("").links,
    paths: new Map(folders.sourcesUnder("").map(({ id, path }) => [id, path])),
  };
  return last;
}
