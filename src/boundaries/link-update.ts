// Derives the links across boundaries from a graph in which every file is current. Only stale scans are done again.

import { BoundaryTables } from "../store/boundary-tables.js";
import { Catalog } from "../store/catalog.js";
import type { Connection } from "../store/connection.js";
import { TemplateTables } from "../store/template-tables.js";
import { hashOf } from "../workspace/text.js";
import { CUE, counts, cuesThatCount, NEAR_CUES } from "./cues.js";
import { PROXY_CONFIGS } from "./link/proxies.js";
import { springFilesIn } from "./link/spring-files.js";
import { DOCUMENT_FILES } from "./procedures/document-files.js";

/** A usual scan reads this much. That of a client with many callers takes as long as dozens. */
const READS_OF_A_SCAN = 25;
const MAX_WARMED_FILES = 40;

const cuesIn = (tables: BoundaryTables): Record<string, number> =>
  cuesThatCount(tables.cues(), (packages) => tables.importsAny(packages));

/** Gives the files whose text on disk was not what the index holds. It stops early, losing nothing, if asked to yield. */
export async function updateLinks(root: string, index: Connection, shouldYield: () => boolean): Promise<string[]> {
  const epoch = index.meta("epoch");
  if (index.meta("linkedEpoch") === epoch) return [];
  const tables = new BoundaryTables(index);
  const cues = cuesIn(tables);
  const before = index.meta("linked") ?? { epoch: 0, isDone: true, cues: {}, routes: "", proxies: "", layouts: "" };
  const recued = Object.keys({ ...before.cues, ...cues }).filter((path) => before.cues[path] !== cues[path]);
  const hasCues = Object.keys(cues).length > 0;
  const configs = hasCues ? tables.filesLike(PROXY_CONFIGS) : [];
  const settings = hasCues ? springFilesIn(tables) : [];
  const texts = hasCues ? [...configs, ...settings, ...tables.filesLike(DOCUMENT_FILES)] : [];
  const catalog = new Catalog(index);
  const context = [...texts, ...(hasCues ? [...catalog.repositories(), ...catalog.siblingLinks()] : [])];
  const proxies = context.length > 0 ? hashOf(JSON.stringify(context)) : "";
  const layouts = tables.layoutStamp();
  const lost = layouts === before.layouts ? [] : tables.scansOfLostFiles();
  const stale = [...new Set([...tables.staleScans(before.epoch, recued, NEAR_CUES), ...lost])];
  const isUntouched = stale.length + recued.length === 0 && proxies === before.proxies;
  const isDone = before.isDone && isUntouched && new TemplateTables(index).areCurrent;
  const staleScans = Math.max(stale.length, Math.round(tables.readCount(stale) / READS_OF_A_SCAN));
  const state = { ...before, epoch: epoch ?? 0, isDone, staleScans, cues, proxies, layouts };
  index.write(() => {
    tables.dropScans(stale);
    index.setMeta("linked", state);
    if (isDone) index.setMeta("linkedEpoch", epoch);
  });
  if (isDone) return [];
  const { Linking } = await import("./linking.js");
  return new Linking(root, index, state, shouldYield).run(configs, settings);
}

/** Parses the files that linking will begin with, for as long as there is nothing better to do. */
export async function prepareLinks(root: string, index: Connection, isIdle: () => boolean): Promise<void> {
  if (index.meta("linked")) return;
  const tables = new BoundaryTables(index);
  const done = new Set<string>();
  // Further cues come to count as the files' imports are stored.
  while (isIdle()) {
    const cues = cuesIn(tables);
    const withCue = (wanted: number): string[] =>
      Object.entries(cues).flatMap(([path, own]) => (counts(own, wanted) && !(own & CUE.stubs) ? path : []));
    const first = withCue(CUE.serves | CUE.annotations | CUE.templates);
    // Clients are scanned only if something serves.
    const paths = [...first, ...(first.length > 0 ? withCue(CUE.transport) : [])].filter(
      (path) => !done.has(path) && done.add(path),
    );
    if (paths.length === 0) return;
    await (await import("./linking.js")).readAhead(root, index, paths, isIdle);
  }
}

/** Loads the linker and its parsers, and parses some files, so that the first edit to one of `paths` need not. */
export async function warmLinks(
  root: string,
  index: Connection,
  paths: readonly string[],
  isIdle: () => boolean,
): Promise<void> {
  const files = new BoundaryTables(index).filesReadWith(paths, MAX_WARMED_FILES);
  if (files.length > 0) await (await import("./linking.js")).readAhead(root, index, files, isIdle);
}
