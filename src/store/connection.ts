import { statSync } from "node:fs";
import { codeOf, messageOf } from "../model/errors.js";
import type { EngineReport } from "../model/facts.js";
import type { SiblingLink } from "../model/siblings.js";
import { SCHEMA } from "./schema.js";
import { Database } from "./sqlite.js";
import { SqliteError } from "./sqlite-driver.js";

/** Tests against a list of any length, which is passed as one JSON parameter. */
export const IN_LIST = "IN (SELECT value FROM json_each(?))";

export const jsonList = (values: Iterable<number | string>): string => JSON.stringify([...values]);

/** What the `meta` table holds. A key that ends in a colon is followed by a language family's id. */
export interface MetaValues {
  /** Set once a whole scan has been stored. */
  scanned: true;
  /** Tells this index from the one that it replaced. */
  build: string;
  /** The folder that it was last updated for. */
  root: string;
  /** The folders of the git repositories below that. */
  repositories: readonly string[];
  /** Counts the changes seen on disk. */
  epoch: number;
  /** What the links across boundaries were last derived from. */
  linked: LinkedState;
  linkedEpoch: number;
  /** How the paths of the folders of templates end, and a hash of what they held when they were linked. */
  templates: { readonly folderEnds: readonly string[]; readonly stamp: string };
  /** The id of the process that last ran an engine, and so has a warm one. */
  writer: number;
  /** The id of the process to which a command left the rest of an update. */
  background: number;
  /** Why the last server to start could not watch, and its process id. */
  watcher: { readonly pid: number; readonly problem: string };
  /** The commits that were checked out when an agent's hook last ran `check`. */
  checkedCommits: readonly string[];
  /** The latest engine crashes that were survived. */
  incidents: readonly string[];
  [layout: `layout:${string}`]: StoredLayout;
  /** The packages that those require of each other, if any. */
  [links: `siblings:${string}`]: readonly SiblingLink[];
  /** Why the family's engine could not be used. */
  [outage: `outage:${string}`]: string;
}

export interface LinkedState {
  /** The epoch for which the stored scans hold, and whether the links are those of the scans. */
  readonly epoch: number;
  readonly isDone: boolean;
  /** How many scans were dropped for that epoch. A large one counts as several. */
  readonly staleScans?: number;
  /** The cues that files had then, by path. */
  readonly cues: Readonly<Record<string, number>>;
  /** Hashes of the routes, and of what else links rest on: proxies, settings and how repositories are related. */
  readonly routes: string;
  readonly proxies: string;
  /** Tells whether source files have come or gone since. */
  readonly layouts: string;
  /** Stands for the findings that the links were derived from, and for how many edges that gave. */
  readonly derived?: string;
}

export interface StoredLayout {
  /** Changes whenever files appear or go or a config changes; the layout is `pending` until it is worked out again. */
  readonly generation: number;
  readonly pending: boolean;
  /** Set while it is still that of the checkout from which the index was copied. */
  readonly hasMoved?: boolean;
  readonly engineStamp: string;
  readonly engine?: EngineReport;
  /** Set if that engine works, and takes about a second for a file. */
  readonly isSlow?: boolean;
  readonly inputs: Readonly<Record<string, string>>;
  readonly warnings: readonly string[];
}

/** An open index. */
export class Connection<Meta extends object = MetaValues> extends Database {
  private static opened = 0;
  private readonly serial = Connection.opened++;
  /** Changes when the file is replaced, rebuilt or marked as unusable. */
  readonly identity: string | undefined;

  constructor(file: string, inode: string | undefined) {
    super(file, "write");
    try {
      this.identity = inode && this.identityAt(inode);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** An index of nothing, to answer from while the real one is being made. */
  static empty(): Connection {
    return new Connection(":memory:", undefined).exec(SCHEMA);
  }

  meta<Key extends keyof Meta & string>(key: Key): Meta[Key] | undefined {
    const json = this.value<string>("SELECT value FROM meta WHERE key = ?", key);
    return json === undefined ? undefined : parseStored(json);
  }

  setMeta<Key extends keyof Meta & string>(key: Key, value: Meta[Key] | undefined): void {
    if (value === undefined) this.run("DELETE FROM meta WHERE key = ?", key);
    else this.run("INSERT OR REPLACE INTO meta VALUES (?, ?)", key, JSON.stringify(value));
  }

  /** Changes with every commit, and is never the same for two connections. */
  get state(): string {
    return `${this.serial} ${this.value("PRAGMA data_version")} ${this.value("SELECT total_changes()")}`;
  }

  /** False once the file has been deleted, replaced, made anew or marked as unusable. */
  isCurrent(): boolean {
    const inode = this.identity && identityOf(this.file);
    try {
      return inode !== undefined && this.identityAt(inode) === this.identity;
    } catch (error) {
      if (!isDamage(error)) throw error;
      return false;
    }
  }

  private identityAt(inode: string): string {
    return `${inode} ${this.value("PRAGMA user_version")} ${this.value("SELECT value FROM meta WHERE key = 'build'")}`;
  }
}

/** Makes every process close the file, and the next writer rebuild it. */
export function markUnusable(database: Database): void {
  try {
    database.exec("PRAGMA user_version = 0");
  } catch (error) {
    // What is too damaged to be marked does not open either.
    if (!isDamage(error)) throw error;
  }
}

export function identityOf(file: string): string | undefined {
  const stats = statSync(file, { bigint: true, throwIfNoEntry: false });
  return stats && (stats.size > 0 || stats.isDirectory()) ? `${stats.dev}:${stats.ino}` : undefined;
}

/** SQLite has no checksums, so damage can also show as a value that is no longer JSON. */
export function parseStored<Value>(json: string): Value {
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new SqliteError(messageOf(error), "SQLITE_CORRUPT");
  }
}

/** Whether an error says that the index is damaged, so that only a rebuild helps. */
export function isDamage(error: unknown): boolean {
  const code = codeOf(error);
  if (/^SQLITE_(CORRUPT|NOTADB|IOERR_SHORT_READ|READONLY_DBMOVED)/.test(code)) return true;
  return (
    code === "SQLITE_ERROR" &&
    /no such (table|column)|no column named|vtable constructor|file format|malformed JSON/.test(messageOf(error))
  );
}
