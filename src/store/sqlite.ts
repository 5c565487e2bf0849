import { getOrCreate } from "../model/collections.js";
import {
  type Driver,
  type DriverStatement,
  type OpenMode,
  openDriver,
  type Parameter,
  type RunResult,
} from "./sqlite-driver.js";

const PATIENCE_MS = 10_000;
const ROWS_AT_ONCE = [32, 6, 1];

/** An open SQLite file, with prepared statements kept for reuse. It acts the same on either driver. */
export class Database {
  private readonly driver: Driver;
  private readonly forRows = new Map<string, DriverStatement>();
  private readonly forValues = new Map<string, DriverStatement>();

  constructor(
    readonly file: string,
    access: OpenMode,
    private readonly patienceMs: number = PATIENCE_MS,
  ) {
    this.driver = openDriver(file, access, patienceMs);
  }

  all<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    return this.prepared(sql, false).all(...parameters.map(withoutNul)) as Row[];
  }

  get<Row>(sql: string, ...parameters: Parameter[]): Row | undefined {
    return this.prepared(sql, false).get(...parameters.map(withoutNul)) as Row | undefined;
  }

  column<Value>(sql: string, ...parameters: Parameter[]): Value[] {
    return this.prepared(sql, true).all(...parameters.map(withoutNul)) as Value[];
  }

  value<Value>(sql: string, ...parameters: Parameter[]): Value | undefined {
    return this.prepared(sql, true).get(...parameters.map(withoutNul)) as Value | undefined;
  }

  /** For a query that gives one `json_group_array`, which is much quicker to read than many rows. */
  jsonRows<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    return JSON.parse(this.value<string>(sql, ...parameters) ?? "[]");
  }

  run(sql: string, ...parameters: Parameter[]): RunResult {
    return this.prepared(sql, false).run(...parameters.map(withoutNul));
  }

  /** Inserts rows of `width` values, which lie end to end. Many go in one statement, which halves their cost. */
  insert(table: string, width: number, values: readonly Parameter[]): void {
    const stored = values.map(withoutNul);
    let done = 0;
    for (const rows of ROWS_AT_ONCE) {
      const count = rows * width;
      if (done + count > stored.length) continue;
      // Without OR FAIL, SQLite first copies each page that it changes, to be able to undo this statement alone.
      const statement = getOrCreate(this.forRows, `${rows} into ${table}`, () =>
        this.driver.prepare(
          `INSERT OR FAIL INTO ${table} VALUES ${Array(rows).fill(`(${Array(width).fill("?")})`)}`,
          false,
        ),
      );
      for (; done + count <= stored.length; done += count) statement.run(...stored.slice(done, done + count));
    }
  }

  exec(sql: string): this {
    this.driver.exec(sql);
    return this;
  }

  /** Like `value`, but it leaves no statement behind, which on the fallback driver keeps a closed file open. */
  valueOnce(sql: string): unknown {
    let result: unknown;
    this.driver.define("hand_over", (value) => {
      result = value;
      return null;
    });
    this.exec(`SELECT hand_over((${sql}))`);
    return result;
  }

  write<Result>(work: () => Result): Result {
    return this.transaction("BEGIN IMMEDIATE", work);
  }

  /** Runs `work` on one state of the file, whatever is written meanwhile. */
  read<Result>(work: () => Result): Result {
    return this.transaction("BEGIN", work);
  }

  /** Likewise for items that are taken over time. Nothing else may use the connection until the last is. */
  *readEach<Item>(items: Iterable<Item>): Generator<Item> {
    this.run("BEGIN");
    try {
      yield* items;
    } finally {
      if (this.driver.inTransaction()) this.run("COMMIT");
    }
  }

  /** Gives another file this one's content, in one transaction that its readers can follow. */
  async copyInto(file: string): Promise<void> {
    await this.driver.backup(file);
  }

  /** Moves the write-ahead log into the file and empties it, unless a reader is in the way. */
  checkpoint(): void {
    this.exec(`PRAGMA busy_timeout = 100; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA busy_timeout = ${this.patienceMs}`);
  }

  close(): void {
    this.forRows.clear();
    this.forValues.clear();
    this.driver.close();
  }

  private transaction<Result>(begin: string, work: () => Result): Result {
    const isNested = this.driver.inTransaction();
    this.run(isNested ? "SAVEPOINT nested" : begin);
    try {
      const result = work();
      this.run(isNested ? "RELEASE nested" : "COMMIT");
      return result;
    } catch (error) {
      // After some failures, such as a full disk, SQLite has rolled back already.
      if (this.driver.inTransaction()) this.exec(isNested ? "ROLLBACK TO nested; RELEASE nested" : "ROLLBACK");
      throw error;
    }
  }

  private prepared(sql: string, firstColumn: boolean): DriverStatement {
    const statements = firstColumn ? this.forValues : this.forRows;
    return getOrCreate(statements, sql, () => this.driver.prepare(sql, firstColumn));
  }
}

/** A text as it is once stored, which a text in a JSON parameter must be to match. */
export const storedText = (text: string): string => withoutNul(text.toWellFormed()) as string;

/** The fallback driver and SQLite's own functions would end a text at its first NUL. */
function withoutNul(parameter: Parameter): Parameter {
  return typeof parameter === "string" && parameter.includes("\0") ? parameter.replaceAll("\0", "\uFFFD") : parameter;
}
