import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { isDamage } from "../../src/store/connection.js";
import { Database } from "../../src/store/sqlite.js";
import { WriterLock } from "../../src/store/writer-lock.js";
import { scratchFolder } from "../support/project.js";

// These hold for either driver, and CI runs them on both.
const newFile = () => join(scratchFolder(), "é ?#%41.db");
const withTable = (file) => new Database(file, "create", 0).exec("CREATE TABLE t (a UNIQUE)");

function failureOf(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
}

test("values come back as they went in, and a NUL cuts no text short", () => {
  const file = newFile();
  const database = withTable(file);
  for (const value of [2 ** 52 + 1, 0.5, "温", "", null, "a\0b", "a\0c"])
    database.run("INSERT INTO t VALUES (?)", value);
  expect(database.column("SELECT a FROM t ORDER BY rowid")).toEqual([
    2 ** 52 + 1,
    0.5,
    "温",
    "",
    null,
    "a\uFFFDb",
    "a\uFFFDc",
  ]);
  expect(database.get("SELECT rowid AS id FROM t WHERE a = ?", "a\0c")).toEqual({ id: 7 });
  expect(database.value("SELECT a FROM t WHERE a = 'absent'")).toBeUndefined();
  expect([...database.value("SELECT ?", new Uint8Array([9, 0, 1]).subarray(1))]).toEqual([0, 1]);
  expect(database.run("INSERT INTO t VALUES (1)")).toEqual({ changes: 1, lastInsertRowid: 8 });
  expect(existsSync(file)).toBe(true);
});

test("a transaction that fails is undone, and an inner one alone", () => {
  const database = withTable(newFile());
  const insert = (...values) =>
    database.write(() => values.map((value) => database.run("INSERT INTO t VALUES (?)", value)));
  expect(failureOf(() => insert(1, 1)).code).toMatch(/^SQLITE_CONSTRAINT/);
  database.write(() => {
    insert(2);
    failureOf(() => insert(3, 2));
  });
  expect(database.column("SELECT a FROM t")).toEqual([2]);
});

test.each(["all", "get", "column", "value", "run", "exec"])(
  "%s names damage and a lock by SQLite's codes",
  (method) => {
    const file = newFile();
    const holder = withTable(file).exec("INSERT INTO t VALUES (1)");
    const waiter = new Database(file, "write", 0);
    const read = () => waiter[method]("SELECT * FROM t");
    read();
    holder.exec("BEGIN EXCLUSIVE");
    expect(failureOf(read).code).toBe("SQLITE_BUSY");
    holder.exec("INSERT INTO t VALUES (2); COMMIT");
    writeFileSync(file, readFileSync(file).fill(0x5a, 4096));
    expect(failureOf(read).code).toBe("SQLITE_CORRUPT");
    expect(isDamage(failureOf(() => new Database(":memory:", "write")[method]("SELECT json('{')")))).toBe(true);
  },
);

test("only 'create' makes a file, and 'read' writes nothing", () => {
  const file = newFile();
  expect(failureOf(() => new Database(file, "write")).code).toBe("SQLITE_CANTOPEN");
  withTable(file).close();
  expect(failureOf(() => new Database(file, "read").run("INSERT INTO t VALUES (1)")).code).toBe("SQLITE_READONLY");
});

test("closing gives up a transaction and a lock at once", () => {
  const file = newFile();
  const first = withTable(file).exec("BEGIN IMMEDIATE");
  first.run("INSERT INTO t VALUES (1)");
  first.close();
  expect(new Database(file, "write", 0).exec("BEGIN EXCLUSIVE").column("SELECT a FROM t")).toEqual([]);

  const lock = WriterLock.tryAcquire(file);
  expect(WriterLock.tryAcquire(file)).toBeUndefined();
  lock.release();
  expect(WriterLock.tryAcquire(file).isHeld()).toBe(true);
});
