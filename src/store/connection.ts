import { statSync } from "node:fs";
import Database from "better-sqlite3";
import { codeOf, messageOf } from "../model/errors.js";
import type { EngineReport } from "../model/facts.js";
import { SCHEMA } from "./schema.js";

type Parameter = string | number | bigint | Uint8Array | null;

/** Tests against a list of any length, which is passed as one JSON parameter. */
export const IN_LIST = "IN (SELECT value FROM json_each(?))";

/** What the `meta` table holds. A key that ends in a colon is followed by a language family's id. */
export interface MetaValues {
  /** Set once a whole scan has been stored. */
  scanned: true;
  /** Tells this index from the one that it replaced. */
  build: string;
  /** Counts the changes seen on disk. */
  epoch: number;
  /** What the links across boundaries were last derived from. */
  linked: LinkedState;
  linkedEpoch: number;
  /** The id of the process that last ran an engine, and so has a warm one. */
  writer: number;
  /** Why the last server to start could not watch, and its process id. */
  watcher: { readonly pid: number; readonly problem: string };
  /** The latest engine crashes that were survived. */
  incidents: readonly string[];
  [layout: `layout:${string}`]: StoredLayout;
  /** Why the family's engine could not be used. */
  [outage: `outage:${string}`]: string;
}

export interface LinkedState {
  /** The epoch for which the stored scans hold, and whether the links are those of the scans. */
  readonly epoch: number;
  readonly isDone: boolean;
  /** How many scans were dropped for that epoch. */
  readonly staleScans?: number;
  /** The cues that files had then, by path. */
  readonly cues: Readonly<Record<string, number>>;
  /** Hashes of the routes, and of the proxies before them. */
  readonly routes: string;
  readonly proxies: string;
}

export interface StoredLayout {
  /** Changes whenever files appear or go or a config changes; the layout is `pending` until it is worked out again. */
  readonly generation: number;
  readonly pending: boolean;
  readonly engineStamp: string;
  readonly engine?: EngineReport;
  readonly inputs: Readonly<Record<string, string>>;
  readonly warnings: readonly string[];
}

/** An open index, with prepared statements kept for reuse. */
export class Connection<Meta extends object = MetaValues> {
  private static opened = 0;
  private readonly serial = Connection.opened++;
  private readonly statements = new Map<string, Database.Statement>();

  constructor(
    readonly database: Database.Database,
    /** The inode of the file that was opened. */
    readonly identity: string | undefined,
  ) {}

  /** An index of nothing, to answer from while the real one is being made. */
  static empty(): Connection {
    return new Connection(new Database(":memory:").exec(SCHEMA), undefined);
  }

  all<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    return this.prepared(sql)
      .pluck(false)
      .all(...parameters) as Row[];
  }

  get<Row>(sql: string, ...parameters: Parameter[]): Row | undefined {
    return this.prepared(sql)
      .pluck(false)
      .get(...parameters) as Row | undefined;
  }

  column<Value>(sql: string, ...parameters: Parameter[]): Value[] {
    return this.prepared(sql)
      .pluck()
      .all(...parameters) as Value[];
  }

  value<Value>(sql: string, ...parameters: Parameter[]): Value | undefined {
    return this.prepared(sql)
      .pluck()
      .get(...parameters) as Value | undefined;
  }

  run(sql: string, ...parameters: Parameter[]): Database.RunResult {
    return this.prepared(sql).run(...parameters);
  }

  write<Result>(work: () => Result): Result {
    return this.database.transaction(work).immediate();
  }

  /** Runs `work` on one state of the index, whatever is written meanwhile. */
  read<Result>(work: () => Result): Result {
    return this.database.transaction(work).deferred();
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

  /** False once the file has been deleted, emptied or replaced. */
  isCurrent(): boolean {
    return this.identity !== undefined && identityOf(this.database.name) === this.identity;
  }

  /** Moves the write-ahead log into the index and empties it, unless a reader is in the way. */
  checkpoint(): void {
    const patience = this.database.pragma("busy_timeout", { simple: true });
    this.database.pragma("busy_timeout = 100");
    this.database.pragma("wal_checkpoint(TRUNCATE)");
    this.database.pragma(`busy_timeout = ${patience}`);
  }

  close(): void {
    this.database.close();
  }

  private prepared(sql: string): Database.Statement {
    let statement = this.statements.get(sql);
    if (!statement) {
      statement = this.database.prepare(sql);
      this.statements.set(sql, statement);
    }
    return statement;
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
    throw new Database.SqliteError(messageOf(error), "SQLITE_CORRUPT");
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
