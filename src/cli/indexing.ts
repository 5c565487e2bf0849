import { existsSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { Indexer, type UpdateOptions, type UpdateReport } from "../indexer/indexer.js";
import { type Connection, isDamage } from "../store/connection.js";
import { assertOursToReplace, openIndex } from "../store/index-file.js";
import type { Location } from "../workspace/location.js";
import { PATIENT_OPTIMISER } from "../workspace/v8-flags.js";
import { log } from "./output.js";
import { ProgressLine } from "./progress.js";

export interface IndexRun extends UpdateOptions {
  /** `true` starts from nothing; an identity does so only if that is still the index. */
  readonly discard?: true | string | undefined;
  readonly announce?: boolean;
}

/** Updates the index in this process, with progress, and leaves no engine running. */
export async function updateIndex(location: Location, run: IndexRun): Promise<UpdateReport> {
  const line = new ProgressLine(run.announce ?? false);
  // Setting a flag voids the code cache of Node's own modules, which a short run would feel.
  if (run.discard === true || !existsSync(location.db)) for (const flag of PATIENT_OPTIMISER) setFlagsFromString(flag);
  const indexer = new Indexer(location, {
    onProgress: (progress) => line.show(progress),
    onIncident: (message) => {
      line.clear();
      log(message);
    },
  });
  try {
    if (run.discard !== undefined) indexer.discard(run.discard === true ? undefined : run.discard);
    return await indexer.update(run);
  } finally {
    line.end();
    indexer.close();
  }
}

/** Reads the stored index without syncing it. One that is damaged or of another version is rebuilt first. */
export async function readIndex<Result>(
  location: Location,
  read: (index: Connection) => Result,
): Promise<Result | undefined> {
  assertOursToReplace(location.db);
  if (!existsSync(location.db)) return undefined;
  for (let attempt = 1; ; attempt++) {
    const index = openIndex(location.db);
    try {
      if (index || attempt > 1) return index?.read(() => read(index));
    } catch (error) {
      if (!isDamage(error) || attempt > 1) throw error;
    } finally {
      index?.close();
    }
    await updateIndex(location, { discard: index?.identity });
  }
}
