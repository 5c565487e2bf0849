import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { UserError } from "../model/errors.js";
import { INDEX_FOLDER } from "../workspace/location.js";
import { Connection, identityOf, isDamage } from "./connection.js";
import { APPLICATION_ID, INDEX_VERSION, SCHEMA } from "./schema.js";
import { Database } from "./sqlite.js";

const MAX_IDLE_LOG_BYTES = 8 * 1024 * 1024;
const PAGE_CACHE_KB = 96 * 1024;
const CHECKPOINT_PAGES = 16_000;
const TUNING = `
PRAGMA synchronous = NORMAL;
PRAGMA cache_size = -${PAGE_CACHE_KB};
-- Each checkpoint waits for the disk, and a large update rewrites the same pages many times.
PRAGMA wal_autocheckpoint = ${CHECKPOINT_PAGES};
PRAGMA journal_size_limit = ${MAX_IDLE_LOG_BYTES};
`;
const SQLITE_SUFFIXES = ["", "-wal", "-shm", "-journal"];

export const lockFileOf = (db: string): string => `${db}-lock`;
export const barrierFolderOf = (db: string): string => `${db}-barrier`;
export const vectorFolderOf = (db: string): string => `${db}-vectors`;

/** What tells one kind of our SQLite files from any other. */
export interface FileFormat {
  readonly version: number;
  readonly schema: string;
}

const GRAPH: FileFormat = { version: INDEX_VERSION, schema: SCHEMA };

/** Opens the index, or gives nothing if it is absent, damaged or of another version. */
export function openIndex(db: string): Connection | undefined {
  return openDatabase(db, GRAPH);
}

export function openDatabase<Meta extends object>(db: string, format: FileFormat): Connection<Meta> | undefined {
  const identity = identityOf(db);
  if (identity === undefined) return undefined;
  let database: Connection<Meta> | undefined;
  try {
    database = new Connection(db, identity);
    const isOurs = database.value("PRAGMA application_id") === APPLICATION_ID;
    if (isOurs && database.value("PRAGMA user_version") === format.version) return database.exec(TUNING);
  } catch (error) {
    // Another process may have replaced the file while it was being opened.
    if (!isDamage(error) && identityOf(db) === identity) {
      database?.close();
      throw error;
    }
  }
  database?.close();
  return undefined;
}

/** Refuses a `--db` that names something other than an index, which a rebuild would destroy. */
export function assertOursToReplace(db: string): void {
  const stats = statSync(db, { throwIfNoEntry: false });
  if (stats?.isDirectory()) throw new UserError(`${db} is a folder. Pass a file's path with --db.`);
  if (!stats?.size || basename(dirname(db)) === INDEX_FOLDER || existsSync(lockFileOf(db))) return;
  const database = new Database(db, "read");
  try {
    if (database.valueOnce("SELECT * FROM pragma_application_id") === APPLICATION_ID) return;
  } catch (error) {
    if (!isDamage(error)) throw error;
  } finally {
    database.close();
  }
  throw new UserError(
    `${db} is not a truegraph index, and was left as it is. Pass another path with --db, or delete it.`,
  );
}

export function prepareIndexFolder(db: string): void {
  const folder = dirname(db);
  mkdirSync(folder, { recursive: true });
  const ignoreFile = join(folder, ".gitignore");
  if (basename(folder) === INDEX_FOLDER && !statSync(ignoreFile, { throwIfNoEntry: false })?.size) {
    writeFileSync(ignoreFile, "*\n");
  }
}

/** Replaces the index with an empty one. Only the holder of the writer's lock may call this. */
export function createIndex(db: string): Connection {
  const index: Connection = createDatabase(db, GRAPH);
  index.setMeta("build", randomUUID());
  return index;
}

export function createDatabase<Meta extends object>(db: string, format: FileFormat): Connection<Meta> {
  const draft = `${db}-new`;
  removeDatabase(draft);
  const database = new Database(draft, "create");
  try {
    database.exec(
      `BEGIN; ${format.schema} PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${format.version}; COMMIT`,
    );
    database.exec("PRAGMA journal_mode = WAL");
  } finally {
    database.close();
  }
  // Readers of the old file keep it until they look again, and no reader ever sees half a schema.
  removeDatabase(db);
  renameSync(draft, db);
  const connection = openDatabase<Meta>(db, format);
  if (!connection) throw new UserError(`${db} was removed as soon as it was made. Run the command again.`);
  return connection;
}

/** Deletes the index and all that lies beside it, and says whether there was one. */
export function purgeIndex(db: string): boolean {
  assertOursToReplace(db);
  const existed = existsSync(db);
  removeDatabase(db);
  removeDatabase(`${db}-new`);
  removeDatabase(lockFileOf(db));
  for (const folder of [barrierFolderOf(db), vectorFolderOf(db)]) rmSync(folder, { recursive: true, force: true });
  return existed;
}

export function removeDatabase(file: string): void {
  for (const suffix of SQLITE_SUFFIXES) rmSync(file + suffix, { force: true });
}
