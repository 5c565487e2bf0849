import { RIPPLE, type Ties } from "../model/facts.js";
import { type Connection, IN_LIST } from "./connection.js";

const NO_TIES: Ties = { offers: new Map(), wants: new Map() };
/** The place in the backlog of a file that is one step from a change. */
const NEXT_TO_A_CHANGE = 2;

/** One family's ties between files, and the work that a change in them makes. */
export class TieTable {
  private allResolvedIn: number | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly family: string,
  ) {}

  /** Stores a file's ties, or with none forgets them, and marks the files that want what has changed. */
  replace(file: number, { offers, wants }: Ties = NO_TIES): void {
    const { connection } = this;
    const rows = connection.all<{ key: string; digest: string }>("SELECT key, digest FROM offers WHERE file = ?", file);
    const before = new Map(rows.map(({ key, digest }) => [key, digest]));
    const changed = [...new Set([...before.keys(), ...offers.keys()])].filter(
      (key) => before.get(key) !== offers.get(key),
    );
    for (const key of changed) {
      const digest = offers.get(key);
      if (digest === undefined) connection.run("DELETE FROM offers WHERE file = ? AND key = ?", file, key);
      else connection.run("INSERT OR REPLACE INTO offers VALUES (?, ?, ?)", file, key, digest);
    }
    connection.run("DELETE FROM wants WHERE file = ?", file);
    for (const [key, deep] of wants) connection.run("INSERT INTO wants VALUES (?, ?, ?)", file, key, deep ? 1 : 0);
    if (changed.length === 0) return;
    const wanting = (filter: string): string =>
      `family = ? AND id IN (SELECT w.file FROM json_each(?) k CROSS JOIN wants w ON w.key = k.value ${filter})`;
    const epoch = connection.meta("epoch") ?? 0;
    if (!this.hasFilesFromBefore(epoch)) return;
    connection.run(
      `UPDATE files SET dirty = ${NEXT_TO_A_CHANGE} WHERE dirty = 0 AND resolved_at < ? AND ${wanting("")}`,
      epoch,
      this.family,
      JSON.stringify(changed),
    );
    // A ripple spreads along the keys that are offered now, so it would miss those who wanted a withdrawn one.
    const withdrawn = changed.filter((key) => !offers.has(key));
    connection.run(
      `UPDATE files SET ripple = max(ripple, ${RIPPLE.surface}) WHERE ${wanting("AND w.deep")}`,
      this.family,
      JSON.stringify(withdrawn),
    );
  }

  /** A waiting file has changed again. Files that were resolved meanwhile saw offers that will never be stored. */
  distrustReadersOf(file: number): void {
    this.connection.run(
      `UPDATE files SET dirty = ${NEXT_TO_A_CHANGE} WHERE family = ? AND dirty = 0
         AND resolved_at >= (SELECT changed_at FROM files WHERE id = ? AND dirty = 1)
         AND EXISTS (SELECT 1 FROM wants WHERE file = files.id)`,
      this.family,
      file,
    );
  }

  /** The files that depend on these as importers would. */
  dependentsOf(paths: readonly string[]): string[] {
    return this.connection.column(
      `SELECT path FROM files WHERE family = ? AND id IN (SELECT file FROM wants WHERE deep AND key IN
         (SELECT o.key FROM json_each(?) p CROSS JOIN files f ON f.path = p.value CROSS JOIN offers o ON o.file = f.id))`,
      this.family,
      JSON.stringify(paths),
    );
  }

  wanting(keys: readonly string[]): string[] {
    return this.connection.column(
      `SELECT path FROM files WHERE family = ? AND id IN (SELECT file FROM wants WHERE key ${IN_LIST})`,
      this.family,
      JSON.stringify(keys),
    );
  }

  /** The keys of each file whose stored facts are those of its present text. */
  currentOffers(): Map<string, string[]> {
    const rows = this.connection.all<{ path: string; keys: string }>(
      `SELECT f.path, json_group_array(o.key) AS keys FROM files f CROSS JOIN offers o ON o.file = f.id
       WHERE f.family = ? AND f.dirty <> 1 GROUP BY f.id`,
      this.family,
    );
    return new Map(rows.map(({ path, keys }) => [path, JSON.parse(keys)]));
  }

  /** During a full build there are none, and looking again for each file would take quadratic time. */
  private hasFilesFromBefore(epoch: number): boolean {
    const sql = "SELECT 1 FROM files WHERE family = ? AND resolved_at BETWEEN 0 AND ?";
    if (this.allResolvedIn !== epoch && !this.connection.value(sql, this.family, epoch - 1)) this.allResolvedIn = epoch;
    return this.allResolvedIn !== epoch;
  }
}
