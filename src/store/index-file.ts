import { randomUUID } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../model/errors.js";
import { INDEX_FOLDER } from "../workspace/location.js";
import { Connection, identityOf, isDamage } from "./connection.js";
import { explainFailure, explainingFailure } from "./index-failure.js";
import { APPLICATION_ID, INDEX_VERSION, SCHEMA } from "./schema.js";
import { Database } from "./sqlite.js";

const MAX_IDLE_LOG_BYTES = 8 * 1024 * 1024;
const PAGE_CACHE_KB = 96 * 1024;
const COPY_ATTEMPTS = 100;
const COPY_RETRY_MS = 50;
const CHECKPOINT_PAGES = 16_000;
const TUNING = `
PRAGMA synchronous = NORMAL;
PRAGMA cache_size = -${PAGE_CACHE_KB};
-- Each checkpoint waits for the disk, and a large update rewrites the same pages many times.
PRAGMA wal_autocheckpoint = ${CHECKPOINT_PAGES};
PRAGMA journal_size_limit = ${MAX_IDLE_LOG_BYTES};
`;
const SQLITE_SUFFIXES = ["", "-wal", "-shm", "-journal"];

export const draftOf = (db: string): string => `${db}-new`;
export const lockFileOf = (db: string): string => `${db}-lock`;
export const barrierFolderOf = (db: string): string => `${db}-barrier`;
export const vectorFolderOf = (db: string): string => `${db}-vectors`;

export function vectorDatabasesOf(db: string): string[] {
  const folder = vectorFolderOf(db);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => /\.db(-lock)?$/.test(name)).map((name) => join(folder, name));
}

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
  const identity = explainingFailure(db, () => identityOf(db));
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
      throw explainFailure(db, error);
    }
  }
  database?.close();
  return undefined;
}

/** Refuses a `--db` that names something other than an index, which a rebuild would destroy. */
export function assertOursToReplace(db: string): void {
  explainingFailure(db, () => refuseOtherFiles(db));
}

function refuseOtherFiles(db: string): void {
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

/** Gives the index empty tables. Only the holder of the writer's lock may call this. */
export function createIndex(db: string): Promise<Connection> {
  return createDatabase(db, GRAPH);
}

/** Likewise gives it what another index holds. */
export async function copyIndex(source: Connection, db: string): Promise<Connection> {
  const [draft, build] = [draftOf(db), randomUUID()];
  removeDatabase(draft);
  await source.copyInto(draft);
  const copy = new Database(draft, "write");
  try {
    copy.exec(`UPDATE meta SET value = json_quote('${build}') WHERE key = 'build'; PRAGMA wal_checkpoint(TRUNCATE)`);
  } finally {
    copy.close();
  }
  return putDraftInPlace(db, GRAPH, build);
}

export async function createDatabase<Meta extends object>(db: string, format: FileFormat): Promise<Connection<Meta>> {
  return putDraftInPlace(db, format, writeDraft(draftOf(db), format));
}

/**
 * A file that exists is never deleted or renamed, since other processes may have it open: Windows would refuse, and
 * elsewhere they would go on with a log that no longer belongs to it. The draft is copied into it instead.
 */
async function putDraftInPlace<Meta extends object>(
  db: string,
  format: FileFormat,
  build: string,
): Promise<Connection<Meta>> {
  const draft = draftOf(db);
  if (!existsSync(db)) {
    removeDatabase(db);
    renameSync(draft, db);
  }
  try {
    // The copy is skipped without an error while another process holds SQLite's lock.
    for (let attempt = 1; attempt <= COPY_ATTEMPTS; attempt++) {
      if (existsSync(draft)) await copyOver(draft, db);
      const connection = openDatabase<Meta>(db, format);
      if (connection?.identity?.includes(build)) return connection;
      connection?.close();
      if (!existsSync(db)) break;
      await sleep(COPY_RETRY_MS);
    }
  } finally {
    removeDatabase(draft);
  }
  throw new UserError(`${db} was removed or locked as soon as it was made. Run the command again.`);
}

/** Gives the id that tells the draft from every other build. */
function writeDraft(draft: string, { schema, version }: FileFormat): string {
  const build = randomUUID();
  removeDatabase(draft);
  const database = new Database(draft, "create");
  try {
    database.exec(`
      BEGIN;
      ${schema}
      INSERT INTO meta VALUES ('build', json_quote('${build}'));
      PRAGMA application_id = ${APPLICATION_ID};
      PRAGMA user_version = ${version};
      COMMIT;
      PRAGMA journal_mode = WAL`);
  } finally {
    database.close();
  }
  return build;
}

async function copyOver(draft: string, db: string): Promise<void> {
  // SQLite writes only to a file that begins like a database, and deletes the log of one that is empty. The descriptor
  // stays open, because closing any descriptor of a file ends all the POSIX locks that the process has on it.
  const restoreStart = (): void => writeFileSync(openSync(db, "r+"), readFileSync(draft));
  if (identityOf(db) === undefined && existsSync(db)) restoreStart();
  try {
    await copy(draft, db);
  } catch (error) {
    if (!isDamage(error)) throw error;
    restoreStart();
    await copy(draft, db);
  }
}

async function copy(from: string, to: string): Promise<void> {
  const source = new Database(from, "write");
  try {
    await source.copyInto(to);
  } finally {
    source.close();
  }
}

/** Only for a file that no process has open. */
export function removeDatabase(file: string): void {
  for (const suffix of SQLITE_SUFFIXES) rmSync(file + suffix, { force: true });
}
