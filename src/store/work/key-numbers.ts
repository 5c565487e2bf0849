// How `depends_on` is filled and read. A large project looks up a million long keys, so the table holds their hashes.
// If two keys share one, a file is resolved again without need.
//
// Files with nearby rows share a shelf, so a commit rewrites a few pages and not the whole table. Deep dependencies all
// lie on shelf 0, because a ripple asks for thousands of those at once.
import { hashOfWord } from "../../model/occurrences/packing.js";
import { type Connection, jsonList } from "../connection.js";

const SHELF_BITS = 9;
const ALL_SHELVES = `WITH RECURSIVE s (shelf) AS
  (SELECT 0 UNION ALL SELECT shelf + 1 FROM s WHERE shelf <= (SELECT max(id) FROM files) >> ${SHELF_BITS}) SELECT * FROM s`;
/** A file's rows, given its id and its packed list. */
const ROWS = `SELECT iif(value & 1, 0, 1 + (file >> ${SHELF_BITS})), value >> 1, file
  FROM (SELECT CAST(? AS INTEGER) AS file) CROSS JOIN json_each(?)`;

const dependentsOn = (shelves: string): string =>
  `SELECT d.file FROM json_each(?) k CROSS JOIN depends_on d ON d.shelf IN (${shelves}) AND d.key = k.value`;

/** The rows of the files that depend on some keys. The one parameter is made by `keyList`. */
export const DEPENDENTS = dependentsOn(ALL_SHELVES);
export const DEEP_DEPENDENTS = dependentsOn("0");

export const keyList = (keys: Iterable<string>): string => jsonList(Array.from(keys, numberOf));

/** It has 47 bits, which SQLite stores in six bytes. */
function numberOf(key: string): number {
  let high = 0;
  for (let at = 0; at < key.length; at++) high = Math.imul((high ^ (high >>> 15)) + key.charCodeAt(at), 0x9e3779b1);
  return (high >>> 17) * 2 ** 32 + (hashOfWord(key) >>> 0);
}

/** One file's dependencies as a JSON list, in which the lowest bit of a number says whether it is deep. */
export const packDependencies = (dependsOn: ReadonlyMap<string, boolean>): string =>
  JSON.stringify(Array.from(dependsOn, ([key, isDeep]) => 2 * numberOf(key) + (isDeep ? 1 : 0)));

export function holdsAll(packed: readonly number[], keys: readonly string[]): boolean {
  return keys.map(numberOf).every((key) => packed.includes(2 * key) || packed.includes(2 * key + 1));
}

export function replaceDependencies(connection: Connection, file: number, before: string, now: string): void {
  if (before !== "[]") connection.run(`DELETE FROM depends_on WHERE (shelf, key, file) IN (${ROWS})`, file, before);
  connection.run(`INSERT OR IGNORE INTO depends_on ${ROWS}`, file, now);
}
