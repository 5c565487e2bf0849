import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { hasMuchSlowWork, hasMuchWork } from "../indexer/freshness.js";
import { Indexer } from "../indexer/indexer.js";
import type { UpdateOptions, UpdateReport } from "../indexer/update.js";
import { unlessRefused } from "../model/errors.js";
import { type Connection, isDamage } from "../store/connection.js";
import { assertOursToReplace, openIndex } from "../store/index-file.js";
import type { Location } from "../workspace/location.js";
import { PATIENT_OPTIMISER } from "../workspace/runtime/v8-flags.js";
import { log } from "./output.js";
import { ProgressLine } from "./progress.js";

export interface IndexRun extends UpdateOptions {
  /** `true` starts from nothing; an identity does so only if that is still the index. */
  readonly discard?: true | string | undefined;
  readonly announce?: boolean;
  /** Ends the update early, once there is an index for another process to go on with. */
  readonly signal?: AbortSignal | undefined;
  /** Called once it is known that a first build, or a slow engine, has many files before it. */
  readonly onLongBuild?: (() => void) | undefined;
}

/** Updates the index in this process, with progress, and leaves no engine running. */
export async function updateIndex(location: Location, run: IndexRun): Promise<UpdateReport> {
  const line = new ProgressLine(run.announce ?? false);
  // Setting a flag voids the code cache of Node's own modules, which a short run would feel.
  if (run.discard === true || !existsSync(location.db)) for (const flag of PATIENT_OPTIMISER) setFlagsFromString(flag);
  const indexer = new Indexer(location, {
    onProgress: (progress) => {
      line.show(progress);
      // Whether an engine is slow is known only once its family is laid out.
      if (progress.stage !== "reading") lookAhead();
    },
    onSwept: () => lookAhead(),
    onIncident: (message) => {
      line.clear();
      log(message);
    },
  });
  const lookAhead = (): void => {
    const { index } = indexer;
    if (run.signal?.aborted && index) indexer.stop();
    else if (
      run.onLongBuild &&
      indexer.hasStored(index?.meta("linkedEpoch") === undefined ? hasMuchWork : hasMuchSlowWork)
    )
      run.onLongBuild();
  };
  run.signal?.addEventListener("abort", lookAhead);
  try {
    if (run.discard !== undefined) indexer.discard(run.discard === true ? undefined : run.discard);
    return await indexer.update({ ...run, isLast: true });
  } finally {
    run.signal?.removeEventListener("abort", lookAhead);
    line.end();
    indexer.close();
  }
}

/** Leaves the rest of an update, and then the vectors, to a process that outlives the command. */
export function updateInBackground({ root, db }: Location): void {
  // The build puts all its files in one folder.
  const cli = fileURLToPath(new URL("./cli.js", import.meta.url));
  const child = spawn(process.execPath, [cli, "sync", "--root", root, "--db", db, "--in-background"], {
    env: { ...process.env, GITHUB_TOKEN: undefined },
    detached: true,
    stdio: "ignore",
    windowsHide: true,
  });
  child
    .on("error", (error) => log(`Indexing cannot go on in the background: ${error.message}. Run truegraph sync.`))
    .unref();
  const index = openIndex(db);
  unlessRefused(() => index?.setMeta("background", child.pid));
  index?.close();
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
