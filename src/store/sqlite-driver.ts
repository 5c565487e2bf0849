import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import type * as Fallback from "@photostructure/sqlite";
import type BetterSqlite from "better-sqlite3";
import { codeOf, messageOf } from "../model/errors.js";

export type Parameter = string | number | bigint | Uint8Array | null;
export type OpenMode = "read" | "write" | "create";

export interface RunResult {
  readonly changes: number | bigint;
  readonly lastInsertRowid: number | bigint;
}

export interface DriverStatement {
  all(...parameters: Parameter[]): unknown[];
  get(...parameters: Parameter[]): unknown;
  run(...parameters: Parameter[]): RunResult;
}

/** What truegraph needs of a SQLite library. */
export interface Driver {
  /** With `firstColumn`, the statement gives values in the place of rows. */
  prepare(sql: string, firstColumn: boolean): DriverStatement;
  exec(sql: string): void;
  define(name: string, body: (value: unknown) => null): void;
  backup(file: string): Promise<unknown>;
  inTransaction(): boolean;
  close(): void;
}

/** Its code is the name of SQLite's result, such as SQLITE_BUSY. */
export class SqliteError extends Error {
  constructor(
    message: string,
    readonly code: string,
  ) {
    super(message);
  }
}

const require = createRequire(import.meta.url);

/**
 * better-sqlite3 is the faster, but crashes without Node-API 10, which came with Node 22.14. npm leaves it out when
 * it installs on Node 20, and that install may later be run by a newer Node.
 */
const Better: typeof BetterSqlite | undefined =
  Number(process.versions.napi) >= 10 && isInstalled("better-sqlite3") ? require("better-sqlite3") : undefined;

function isInstalled(name: string): boolean {
  try {
    require.resolve(name);
    return true;
  } catch (error) {
    if (codeOf(error) !== "MODULE_NOT_FOUND") throw error;
    return false;
  }
}

export function openDriver(file: string, access: OpenMode, timeout: number): Driver {
  if (!Better) return openFallback(file, access, timeout);
  const database = new Better(file, { readonly: access === "read", fileMustExist: access !== "create", timeout });
  return {
    prepare: (sql, firstColumn) => (firstColumn ? database.prepare(sql).pluck() : database.prepare(sql)),
    exec: (sql) => database.exec(sql),
    define: (name, body) => database.function(name, body),
    backup: (target) => database.backup(target),
    inTransaction: () => database.inTransaction,
    close: () => database.close(),
  };
}

const MODES: Readonly<Record<OpenMode, string>> = { read: "ro", write: "rw", create: "rwc" };

function openFallback(file: string, access: OpenMode, timeout: number): Driver {
  const { DatabaseSync, backup }: typeof Fallback = require("@photostructure/sqlite");
  const address = file === ":memory:" ? file : `${pathToFileURL(file).href}?mode=${MODES[access]}`;
  const database = renaming(() => new DatabaseSync(address, { timeout }));
  return {
    prepare: (sql, firstColumn) => {
      const statement = renaming(() => database.prepare(sql));
      statement.setReturnArrays(firstColumn);
      const shaped = (row: unknown): unknown => (firstColumn ? (row as unknown[] | undefined)?.[0] : row);
      return {
        all: (...parameters) => renaming(() => statement.all(...parameters).map(shaped)),
        get: (...parameters) => renaming(() => shaped(statement.get(...parameters))),
        run: (...parameters) => renaming(() => statement.run(...parameters)),
      };
    },
    exec: (sql) => renaming(() => database.exec(sql)),
    define: (name, body) => database.function(name, body),
    backup: (target) => backup(database, target).catch((error: unknown) => Promise.reject(renamed(error))),
    inTransaction: () => database.isTransaction,
    // SQLite keeps the file open until the last statement is garbage, so what it holds is given up first.
    close: () => {
      if (!database.isOpen) return;
      if (database.isTransaction) database.exec("ROLLBACK");
      database.exec("PRAGMA shrink_memory");
      database.close();
    },
  };
}

/** The results that truegraph tells apart: number, name and message. */
const RESULTS: readonly (readonly [number, string, RegExp?])[] = [
  [522, "IOERR_SHORT_READ"],
  [1032, "READONLY_DBMOVED"],
  [5, "BUSY", /^database is locked/],
  [8, "READONLY", /^attempt to write a readonly database/],
  [10, "IOERR", /^disk I\/O error/],
  [11, "CORRUPT", /^(database disk image is malformed|malformed database schema|fts5: (corrupt|missing))/],
  [13, "FULL", /^database or disk is full/],
  [14, "CANTOPEN", /^unable to open database file/],
  [19, "CONSTRAINT", /constraint failed/],
  [26, "NOTADB", /^file is not a database/],
];

/** The fallback gives every failure one code, and SQLite's result as a number, or from `all` only as a message. */
function renamed(error: unknown): unknown {
  if (codeOf(error) !== "ERR_SQLITE_ERROR") return error;
  const { errcode } = error as { errcode?: number };
  const message = messageOf(error).replace(/^Failed to open database: /, "");
  const [, name = "ERROR"] =
    RESULTS.find(([number, , pattern]) =>
      errcode === undefined ? pattern?.test(message) : errcode === number || errcode % 256 === number,
    ) ?? [];
  return new SqliteError(message, `SQLITE_${name}`);
}

function renaming<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw renamed(error);
  }
}
