import { type Connection, IN_LIST, jsonList } from "../connection.js";
import { HAS_SLOW_ENGINE } from "./backlog.js";

export interface AskedFile {
  readonly path: string;
  readonly project: string | null;
  readonly dirty: number;
}

const WAITING = "FROM asked a CROSS JOIN files f ON f.id = a.file WHERE a.until > ? AND f.dirty > 0";

/**
 * The waiting files that open questions need. The writer resolves them first, and leaves the cores to them. They are
 * stored because any process may ask while another writes. A question is known by the time at which it lapses, so one
 * whose process dies holds nothing up for long.
 */
export class AskedFiles {
  constructor(private readonly connection: Connection) {}

  get hasOpenQuestion(): boolean {
    return this.connection.value("SELECT 1 FROM asked WHERE until > ?", Date.now()) === 1;
  }

  get isNothingResolved(): boolean {
    return this.connection.value("SELECT 1 FROM files WHERE resolved_at >= 0") === undefined;
  }

  families(): string[] {
    return this.connection.column(`SELECT DISTINCT f.family ${WAITING}`, Date.now());
  }

  waitingIn(family: string): AskedFile[] {
    const sql = `SELECT DISTINCT f.path, f.project, f.dirty ${WAITING} AND f.family = ? ORDER BY f.project, f.id`;
    return this.connection.all(sql, Date.now(), family);
  }

  /** The paths among these whose facts may be stale: waiting ones, and any that a change may yet be found to affect. */
  staleAmong(paths: readonly string[]): string[] {
    return this.connection.column(
      `SELECT path FROM files WHERE path ${IN_LIST} AND family IS NOT NULL AND (dirty > 0 OR resolved_at < ?)`,
      jsonList(paths),
      this.epochOfUnspreadChange,
    );
  }

  /** Opens the question too. The files stay at the head of the queue when it is closed. */
  add(until: number, paths: readonly string[]): void {
    const { connection } = this;
    connection.write(() => {
      connection.run(
        `INSERT OR IGNORE INTO asked SELECT ?, id FROM files WHERE path ${IN_LIST} UNION SELECT ?, 0`,
        until,
        jsonList(paths),
        until,
      );
      connection.run(
        `UPDATE files SET dirty = 2 WHERE dirty <> 1 AND path ${IN_LIST}`,
        jsonList(this.staleAmong(paths)),
      );
    });
  }

  /** What a question still waits for: nothing, or only a slow engine on files that have facts already, or more. */
  waitOf(until: number): "over" | "slow engine" | "more" {
    const sql = `SELECT min(f.dirty > 1 AND ${HAS_SLOW_ENGINE}) ${WAITING} AND a.until = ?`;
    const isOnlySlow = this.connection.value<number | null>(sql, 0, until) ?? null;
    return isOnlySlow === null ? "over" : isOnlySlow ? "slow engine" : "more";
  }

  close(until: number): void {
    // Even a delete of nothing would wait for the writer's transaction.
    if (this.connection.value("SELECT 1 FROM asked WHERE until = ?", until))
      this.connection.run("DELETE FROM asked WHERE until = ? OR until < ?", until, Date.now());
  }

  closeAll(): void {
    this.connection.run("DELETE FROM asked");
  }

  /** Which files a change affects is worked out only once all the changed ones are resolved. */
  private get epochOfUnspreadChange(): number {
    const sql = "SELECT 1 FROM files WHERE dirty > 0 AND dirty = 1 UNION ALL SELECT 1 FROM files WHERE ripple > 0";
    return this.connection.value(sql) ? (this.connection.meta("epoch") ?? 0) : 0;
  }
}
