import { existsSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, UserError, unlessRefused } from "../model/errors.js";
import { isAlive } from "../workspace/runtime/processes.js";
import { isDamage, markUnusable } from "./connection.js";
import { explainFailure } from "./index-failure.js";
import {
  assertOursToReplace,
  barrierFolderOf,
  draftOf,
  lockFileOf,
  removeDatabase,
  vectorDatabasesOf,
  vectorFolderOf,
} from "./index-file.js";
import { Database } from "./sqlite.js";

const PATIENCE_MS = 10_000;
const RETRY_MS = 100;

/** Deletes the index and all that lies beside it, once nobody has it open, and says whether there was one. */
export async function purgeIndex(db: string): Promise<boolean> {
  assertOursToReplace(db);
  const existed = existsSync(db);
  const databases = [db, draftOf(db), lockFileOf(db)];
  try {
    // A command may have left a process to go on with the graph or the vectors. It ends when the index is unusable.
    if (existed && (isIndexedInBackground(db) || vectorDatabasesOf(db).some(isInUse)))
      inDatabase(db, PATIENCE_MS, markUnusable);
    const deadline = performance.now() + PATIENCE_MS;
    while ([...databases, ...vectorDatabasesOf(db)].some(isInUse)) {
      if (performance.now() > deadline) {
        throw new UserError(
          `The index at ${db} was not deleted, since another process has it open. Close the agents that run truegraph here, then run the command again.`,
        );
      }
      await sleep(RETRY_MS);
    }
    for (const file of databases) removeDatabase(file);
    for (const folder of [barrierFolderOf(db), vectorFolderOf(db)]) rmSync(folder, { recursive: true, force: true });
    return existed;
  } catch (error) {
    throw explainFailure(db, error);
  }
}

/** It prepares no statement, which on the fallback driver would keep the file in use. */
function isIndexedInBackground(db: string): boolean {
  const sql = "SELECT value + 0 FROM meta WHERE key = 'background'";
  const pid = unlessRefused(() => inDatabase(db, PATIENCE_MS, (database) => database.valueOnce(sql)));
  return typeof pid === "number" && isAlive(pid);
}

/** With a write-ahead log, even an idle reader holds a shared lock. */
function isInUse(file: string): boolean {
  if (!existsSync(file)) return false;
  try {
    inDatabase(file, 0, (database) => database.exec("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE"));
    return false;
  } catch (error) {
    if (codeOf(error).startsWith("SQLITE_BUSY")) return true;
    if (isDamage(error)) return false;
    throw error;
  }
}

function inDatabase<Result>(file: string, patienceMs: number, work: (database: Database) => Result): Result {
  const database = new Database(file, "write", patienceMs);
  try {
    return work(database);
  } finally {
    database.close();
  }
}
