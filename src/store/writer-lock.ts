import { statSync, truncateSync } from "node:fs";
import Database from "better-sqlite3";
import { codeOf } from "../model/errors.js";
import { isDamage } from "./connection.js";
import { lockFileOf } from "./index-file.js";

/**
 * The right to write the index: a write transaction on an empty SQLite file. The system releases it when the
 * holder dies, however it dies, so there is no stale lock to time out.
 */
export class WriterLock {
  private constructor(
    private readonly database: Database.Database,
    private readonly inode: bigint | undefined,
  ) {}

  static tryAcquire(db: string): WriterLock | undefined {
    const file = lockFileOf(db);
    const database = new Database(file, { timeout: 0 });
    try {
      const inode = inodeOf(file);
      database.pragma("journal_mode = MEMORY");
      database.exec("BEGIN IMMEDIATE");
      return new WriterLock(database, inode);
    } catch (error) {
      database.close();
      if (isDamage(error)) truncateSync(file);
      else if (!codeOf(error).startsWith("SQLITE_BUSY")) throw error;
      return undefined;
    }
  }

  /** False once the lock's file has been deleted, after which another process can take a new one. */
  isHeld(): boolean {
    return this.inode !== undefined && inodeOf(this.database.name) === this.inode;
  }

  release(): void {
    this.database.close();
  }
}

function inodeOf(file: string): bigint | undefined {
  return statSync(file, { bigint: true, throwIfNoEntry: false })?.ino;
}
