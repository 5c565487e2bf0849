// Derives the links across boundaries from a graph in which every file is current. Only stale scans are done again.
import { BoundaryTables } from "../store/boundary-tables.js";
import type { Connection } from "../store/connection.js";
import { hashOf } from "../workspace/text.js";
import { PROXY_CONFIGS } from "./proxies.js";

/** Gives the files whose text on disk was not what the index holds. It stops early, losing nothing, if asked to yield. */
export async function updateLinks(root: string, index: Connection, shouldYield: () => boolean): Promise<string[]> {
  const epoch = index.meta("epoch");
  if (index.meta("linkedEpoch") === epoch) return [];
  const tables = new BoundaryTables(index);
  const cues = tables.cues();
  const before = index.meta("linked") ?? { epoch: 0, isDone: true, cues: {}, routes: "", proxies: "" };
  const recued = Object.keys({ ...before.cues, ...cues }).filter((path) => before.cues[path] !== cues[path]);
  const configs = Object.keys(cues).length > 0 ? tables.filesLike(PROXY_CONFIGS) : [];
  const proxies = configs.length > 0 ? hashOf(JSON.stringify(configs)) : "";
  const stale = tables.staleScans(before.epoch, recued);
  const isDone = before.isDone && stale.length + recued.length === 0 && proxies === before.proxies;
  const state = { ...before, epoch: epoch ?? 0, isDone, cues, proxies };
  index.write(() => {
    tables.dropScans(stale);
    index.setMeta("linked", state);
    if (isDone) index.setMeta("linkedEpoch", epoch);
  });
  if (isDone) return [];
  const { Linking } = await import("./linking.js");
  return new Linking(root, index, state, shouldYield).run(configs.map(({ path }) => path));
}
