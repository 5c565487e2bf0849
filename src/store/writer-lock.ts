import { statSync, truncateSync } from "node:fs";
import { codeOf } from "../model/errors.js";
import { isDamage } from "./connection.js";
import { lockFileOf } from "./index-file.js";
import { Database } from "./sqlite.js";

/**
 * The right to write the index: a write transaction on an empty SQLite file. The system releases it when the
 * holder dies, however it dies, so there is no stale lock to time out.
 */
export class WriterLock {
  private constructor(
    private readonly database: Database,
    private readonly inode: bigint | undefined,
  ) {}

  static tryAcquire(db: string): WriterLock | undefined {
    const file = lockFileOf(db);
    const database = new Database(file, "create", 0);
    try {
      const inode = inodeOf(file);
      database.exec("PRAGMA journal_mode = MEMORY");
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
    return this.inode !== undefined && inodeOf(this.database.file) === this.inode;
  }

  release(): void {
    this.database.close();
  }
}

function inodeOf(file: string): bigint | undefined {
  return statSync(file, { bigint: true, throwIfNoEntry: false })?.ino;
}
