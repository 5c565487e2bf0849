import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, UserError } from "../model/errors.js";
import { isDamage, markUnusable } from "./connection.js";
import { explainFailure } from "./index-failure.js";
import {
  assertOursToReplace,
  barrierFolderOf,
  draftOf,
  lockFileOf,
  removeDatabase,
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
    // A command may have left a process to compute the vectors. It ends when it finds the index unusable.
    if (existed && vectorDatabasesOf(db).some(isInUse)) inDatabase(db, PATIENCE_MS, markUnusable);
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

function vectorDatabasesOf(db: string): string[] {
  const folder = vectorFolderOf(db);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => /\.db(-lock)?$/.test(name)).map((name) => join(folder, name));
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

function inDatabase(file: string, patienceMs: number, work: (database: Database) => void): void {
  const database = new Database(file, "write", patienceMs);
  try {
    work(database);
  } finally {
    database.close();
  }
}
