import { isUnnamedUse, type KeyDependencies, RIPPLE } from "../../model/facts.js";
import { type Connection, IN_LIST, jsonList, parseStored } from "../connection.js";
import {
  DEEP_DEPENDENTS,
  DEPENDENTS,
  holdsAll,
  keyList,
  packDependencies,
  replaceDependencies,
} from "./key-numbers.js";

const NO_KEYS: KeyDependencies = { provides: new Map(), dependsOn: new Map() };
/** The place in the backlog of a file that is one step from a change. */
const NEXT_TO_A_CHANGE = 2;

type StoredLists = Record<"wanted" | "provided", string>;
type Provided = readonly (readonly [key: string, digest: string])[];

const keysIn = (json: string): string[] => parseStored<Provided>(json).map(([key]) => key);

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
    const sql = "SELECT depends_on AS wanted, provides AS provided FROM key_lists WHERE file = ?";
    const before = connection.get<StoredLists>(sql, file) ?? { wanted: "[]", provided: "[]" };
    const [wanted, provided] = [packDependencies(dependsOn), JSON.stringify([...provides])];
    if (wanted === before.wanted && provided === before.provided) return;
    if (wanted !== before.wanted) replaceDependencies(connection, file, before.wanted, wanted);
    if (provides.size + dependsOn.size === 0) connection.run("DELETE FROM key_lists WHERE file = ?", file);
    else connection.run("INSERT OR REPLACE INTO key_lists VALUES (?, ?, ?)", file, wanted, provided);
    const epoch = connection.meta("epoch") ?? 0;
    if (!this.hasFilesFromBefore(epoch)) return;
    if (!holdsAll(parseStored(before.wanted), [...dependsOn.keys()].filter(isUnnamedUse)))
      this.noteNewUnnamedUse(file, epoch);
    this.markDependents(new Map(parseStored<Provided>(before.provided)), provides, epoch);
  }

  /** A waiting file has changed again. Files that were resolved meanwhile saw keys that will never be stored. */
  distrustReadersOf(file: number): void {
    this.connection.run(
      `UPDATE files SET dirty = ${NEXT_TO_A_CHANGE} WHERE family = ? AND dirty = 0
         AND resolved_at >= (SELECT changed_at FROM files WHERE id = ? AND dirty = 1)
         AND EXISTS (SELECT 1 FROM key_lists WHERE file = files.id AND depends_on <> '[]')`,
      this.family,
      file,
    );
  }

  /** The files that depend on these as importers would. */
  dependentsOf(paths: readonly string[]): string[] {
    const provided = this.connection.column<string>(
      `SELECT provides FROM key_lists WHERE file IN (SELECT id FROM files WHERE path ${IN_LIST})`,
      jsonList(paths),
    );
    return this.pathsOf(DEEP_DEPENDENTS, new Set(provided.flatMap(keysIn)));
  }

  dependingOn(keys: readonly string[]): string[] {
    return this.pathsOf(DEPENDENTS, keys);
  }

  /** The keys of each file whose stored facts are those of its present text. */
  currentlyProvided(): Map<string, string[]> {
    const rows = this.connection.all<{ path: string; provides: string }>(
      `SELECT f.path, o.provides FROM files f CROSS JOIN key_lists o ON o.file = f.id
       WHERE f.family = ? AND f.dirty <> 1 AND o.provides <> '[]' ORDER BY f.id`,
      this.family,
    );
    return new Map(rows.map(({ path, provides }) => [path, keysIn(provides)]));
  }

  private pathsOf(dependents: string, keys: Iterable<string>): string[] {
    const sql = `SELECT path FROM files WHERE family = ? AND id IN (${dependents})`;
    return this.connection.column(sql, this.family, keyList(keys));
  }

  private markDependents(before: KeyDependencies["provides"], now: KeyDependencies["provides"], epoch: number): void {
    const changed = [...new Set([...before.keys(), ...now.keys()])].filter((key) => before.get(key) !== now.get(key));
    if (changed.length === 0) return;
    this.connection.run(
      `UPDATE files SET dirty = ${NEXT_TO_A_CHANGE}
       WHERE dirty = 0 AND resolved_at < ? AND family = ? AND id IN (${DEPENDENTS})`,
      epoch,
      this.family,
      keyList(changed),
    );
    // A ripple spreads along the keys that are provided now, so it would miss those who depended on a withdrawn one.
    this.connection.run(
      `UPDATE files SET ripple = max(ripple, ${RIPPLE.surface}) WHERE family = ? AND id IN (${DEEP_DEPENDENTS})`,
      this.family,
      keyList(changed.filter((key) => !now.has(key))),
    );
  }

  /** A file that comes to take a module whole, with no edit, was missed by the narrow ripples that spread as it waited. */
  private noteNewUnnamedUse(file: number, epoch: number): void {
    this.connection.run(
      `UPDATE files SET ripple = max(ripple, ${RIPPLE.surface}) WHERE id = ? AND changed_at < ?`,
      file,
      epoch,
    );
  }

  /** During a full build there are none, and looking again for each file would take quadratic time. */
  private hasFilesFromBefore(epoch: number): boolean {
    const sql = "SELECT 1 FROM files WHERE family = ? AND resolved_at BETWEEN 0 AND ?";
    if (this.allResolvedIn !== epoch && !this.connection.value(sql, this.family, epoch - 1)) this.allResolvedIn = epoch;
    return this.allResolvedIn !== epoch;
  }
}
