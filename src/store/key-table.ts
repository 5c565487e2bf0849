import { isUnnamedUse, type KeyDependencies, RIPPLE } from "../model/facts.js";
import { type Connection, IN_LIST } from "./connection.js";
import type { Parameter } from "./sqlite-driver.js";

const NO_KEYS: KeyDependencies = { provides: new Map(), dependsOn: new Map() };
/** The place in the backlog of a file that is one step from a change. */
const NEXT_TO_A_CHANGE = 2;

/** One family's key dependencies, and the work that a change in them makes. */
export class KeyTable {
  private allResolvedIn: number | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly family: string,
  ) {}

  /** Stores a file's keys, or with none forgets them, and marks the files that depend on what has changed. */
  replace(file: number, { provides, dependsOn }: KeyDependencies = NO_KEYS): void {
    const { connection } = this;
    const rows = connection.all<{ key: string; digest: string }>(
      "SELECT key, digest FROM provides WHERE file = ?",
      file,
    );
    const before = new Map(rows.map(({ key, digest }) => [key, digest]));
    const changed = [...new Set([...before.keys(), ...provides.keys()])].filter(
      (key) => before.get(key) !== provides.get(key),
    );
    for (const key of changed)
      if (before.has(key)) connection.run("DELETE FROM provides WHERE file = ? AND key = ?", file, key);
    const [provided, wanted]: [Parameter[], Parameter[]] = [[], []];
    for (const [key, digest] of provides) if (before.get(key) !== digest) provided.push(file, key, digest);
    for (const [key, deep] of dependsOn) wanted.push(file, key, deep ? 1 : 0);
    connection.insert("provides", 3, provided);
    const epoch = connection.meta("epoch") ?? 0;
    if (this.hasFilesFromBefore(epoch))
      this.noteNewUnnamedUses(file, [...dependsOn.keys()].filter(isUnnamedUse), epoch);
    connection.run("DELETE FROM depends_on WHERE file = ?", file);
    connection.insert("depends_on", 3, wanted);
    if (changed.length === 0) return;
    const dependingOn = (filter: string): string =>
      `family = ? AND id IN (SELECT d.file FROM json_each(?) k CROSS JOIN depends_on d ON d.key = k.value ${filter})`;
    if (!this.hasFilesFromBefore(epoch)) return;
    connection.run(
      `UPDATE files SET dirty = ${NEXT_TO_A_CHANGE} WHERE dirty = 0 AND resolved_at < ? AND ${dependingOn("")}`,
      epoch,
      this.family,
      JSON.stringify(changed),
    );
    // A ripple spreads along the keys that are provided now, so it would miss those who depended on a withdrawn one.
    const withdrawn = changed.filter((key) => !provides.has(key));
    connection.run(
      `UPDATE files SET ripple = max(ripple, ${RIPPLE.surface}) WHERE ${dependingOn("AND d.deep")}`,
      this.family,
      JSON.stringify(withdrawn),
    );
  }

  /** A waiting file has changed again. Files that were resolved meanwhile saw keys that will never be stored. */
  distrustReadersOf(file: number): void {
    this.connection.run(
      `UPDATE files SET dirty = ${NEXT_TO_A_CHANGE} WHERE family = ? AND dirty = 0
         AND resolved_at >= (SELECT changed_at FROM files WHERE id = ? AND dirty = 1)
         AND EXISTS (SELECT 1 FROM depends_on WHERE file = files.id)`,
      this.family,
      file,
    );
  }

  /** The files that depend on these as importers would. */
  dependentsOf(paths: readonly string[]): string[] {
    return this.connection.column(
      `SELECT path FROM files WHERE family = ? AND id IN (SELECT file FROM depends_on WHERE deep AND key IN
         (SELECT o.key FROM json_each(?) p CROSS JOIN files f ON f.path = p.value CROSS JOIN provides o ON o.file = f.id))`,
      this.family,
      JSON.stringify(paths),
    );
  }

  dependingOn(keys: readonly string[]): string[] {
    return this.connection.column(
      `SELECT path FROM files WHERE family = ? AND id IN (SELECT file FROM depends_on WHERE key ${IN_LIST})`,
      this.family,
      JSON.stringify(keys),
    );
  }

  /** The keys of each file whose stored facts are those of its present text. */
  currentlyProvided(): Map<string, string[]> {
    const rows = this.connection.all<{ path: string; keys: string }>(
      `SELECT f.path, json_group_array(o.key) AS keys FROM files f CROSS JOIN provides o ON o.file = f.id
       WHERE f.family = ? AND f.dirty <> 1 GROUP BY f.id`,
      this.family,
    );
    return new Map(rows.map(({ path, keys }) => [path, JSON.parse(keys)]));
  }

  /** A file that comes to take a module whole, with no edit, was missed by the narrow ripples that spread as it waited. */
  private noteNewUnnamedUses(file: number, keys: readonly string[], epoch: number): void {
    if (keys.length === 0) return;
    this.connection.run(
      `UPDATE files SET ripple = max(ripple, ${RIPPLE.surface}) WHERE id = ? AND changed_at < ? AND EXISTS
         (SELECT 1 FROM json_each(?) WHERE value NOT IN (SELECT key FROM depends_on WHERE file = ?))`,
      file,
      epoch,
      JSON.stringify(keys),
      file,
    );
  }

  /** During a full build there are none, and looking again for each file would take quadratic time. */
  private hasFilesFromBefore(epoch: number): boolean {
    const sql = "SELECT 1 FROM files WHERE family = ? AND resolved_at BETWEEN 0 AND ?";
    if (this.allResolvedIn !== epoch && !this.connection.value(sql, this.family, epoch - 1)) this.allResolvedIn = epoch;
    return this.allResolvedIn !== epoch;
  }
}
