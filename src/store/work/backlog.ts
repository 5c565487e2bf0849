import { randomInt } from "node:crypto";
import { type Fault, type FileFacts, type ImportRequest, RIPPLE, type RippleKind } from "../../model/facts.js";
import { type Connection, IN_LIST, parseStored, type StoredLayout } from "../connection.js";
import { KeyTable } from "./key-table.js";
import { SurfaceTable } from "./surface-table.js";

/** What is left to do: changed files themselves, only the files that they affect, or nothing. */
export type BacklogLevel = "edits" | "ripples" | "none";

export interface SourceState {
  readonly id: number;
  readonly path: string;
  readonly project: string | null;
  readonly surface: string | null;
  readonly global: 0 | 1;
  readonly dirty: number;
  readonly ripple: RippleKind;
  readonly resolvedAt: number;
  readonly faultCause: Fault["cause"] | null;
}

export interface StoredProject {
  readonly key: string;
  readonly fingerprint: string;
  readonly reach: string | null;
  readonly borrowed: readonly string[];
}

export interface StoredImport extends ImportRequest {
  readonly path: string;
  readonly outcome: string;
  readonly target: string | null;
}

export interface BatchWish {
  readonly editsOnly: boolean;
  readonly except: Iterable<string>;
  /** The projects to prefer, in order. */
  readonly projects: readonly string[];
  /** Take files from the far end of the queue. */
  readonly backwards: boolean;
  readonly limit: number;
}

const STATE = "id, path, project, surface, global, dirty, ripple, resolved_at AS resolvedAt, fault_cause AS faultCause";
/** Files that are dirty because of their project as a whole wait for those near a change. */
export const PROJECT_WIDE = 1_000_000;
/** Drafts wait for all of those, unless a question has needed them. */
const DRAFTED = 2 * PROJECT_WIDE;
/** Holds for a row of `files` whose engine is slow. */
export const HAS_SLOW_ENGINE =
  "family IN (SELECT substr(key, 8) FROM meta WHERE key GLOB 'layout:*' AND value ->> 'isSlow')";

const waitingFiles = (editsOnly: boolean, index: string): string =>
  `FROM files INDEXED BY ${index} WHERE family = ? AND dirty > 0 ${editsOnly ? "AND dirty = 1" : ""}`;

export function backlogLevel(connection: Connection): BacklogLevel {
  const level = fileBacklogLevel(connection);
  if (level !== "none") return level;
  const isLinked = connection.meta("linkedEpoch") === connection.meta("epoch");
  return isLinked && !connection.value("SELECT 1 FROM files WHERE lacks_words") ? "none" : "ripples";
}

/** Leaves out the words of symbols and the links across boundaries, which follow the graph. */
export function fileBacklogLevel(connection: Connection): BacklogLevel {
  const has = (sql: string): boolean => connection.value(`SELECT EXISTS (${sql})`) === 1;
  const isLayoutPending = has("SELECT 1 FROM meta WHERE key GLOB 'layout:*' AND value ->> 'pending'");
  if (!connection.meta("scanned") || isLayoutPending || has("SELECT 1 FROM files WHERE dirty > 0 AND dirty = 1"))
    return "edits";
  return has("SELECT 1 FROM files WHERE dirty > 0") || has("SELECT 1 FROM files WHERE ripple > 0") ? "ripples" : "none";
}

export function dirtyCount(connection: Connection): number {
  return connection.value("SELECT count(*) FROM files WHERE dirty > 0") ?? 0;
}

export function hasMoreDirtyThan(connection: Connection, count: number): boolean {
  return connection.value("SELECT 1 FROM files WHERE dirty > 0 LIMIT 1 OFFSET ?", count) === 1;
}

export function hasMoreSlowFilesThan(connection: Connection, count: number): boolean {
  return connection.value(`SELECT 1 FROM files WHERE dirty > 0 AND ${HAS_SLOW_ENGINE} LIMIT 1 OFFSET ?`, count) === 1;
}

/** Whether every file has the symbols of its present text, and only a slow engine has edges left to find. */
export function isOnlySlowWorkLeft(connection: Connection): boolean {
  const other = `SELECT 1 FROM files WHERE dirty > 0 AND NOT ${HAS_SLOW_ENGINE} UNION ALL SELECT 1 FROM files WHERE ripple > 0`;
  return fileBacklogLevel(connection) !== "edits" && connection.value(other) === undefined;
}

/** One language family's unfinished work. It is stored, so that any process can go on where another stopped. */
export class Backlog {
  readonly keys: KeyTable;
  readonly surfaces: SurfaceTable;

  constructor(
    private readonly connection: Connection,
    readonly family: string,
  ) {
    this.keys = new KeyTable(connection, family);
    this.surfaces = new SurfaceTable(connection, family);
  }

  get epoch(): number {
    return this.connection.meta("epoch") ?? 0;
  }

  get layout(): StoredLayout | undefined {
    return this.connection.meta(`layout:${this.family}`);
  }

  set layout(layout: StoredLayout | undefined) {
    this.connection.setMeta(`layout:${this.family}`, layout);
  }

  get outage(): string | undefined {
    return this.connection.meta(`outage:${this.family}`);
  }

  /** The generation is random, so that a running engine cannot mistake a rebuilt index for the one it knew. */
  invalidateLayout(): void {
    const fresh = { engineStamp: "", inputs: {}, warnings: [] };
    this.layout = { ...(this.layout ?? fresh), generation: randomInt(2 ** 47), pending: true };
  }

  sources(): SourceState[] {
    return this.connection.all(`SELECT ${STATE} FROM files WHERE family = ?`, this.family);
  }

  source(path: string): SourceState | undefined {
    return this.connection.get(`SELECT ${STATE} FROM files WHERE path = ? AND family = ?`, path, this.family);
  }

  /** The files whose surface has changed, and those that may affect or depend on any other. */
  startsOfRipples(): SourceState[] {
    return this.connection.all(
      `SELECT ${STATE} FROM files WHERE family = ? AND (ripple > 0 OR global OR fault_cause = 'engine')`,
      this.family,
    );
  }

  hasFilesFromEarlierEpochs(): boolean {
    return (
      this.connection.value("SELECT 1 FROM files WHERE family = ? AND resolved_at < ?", this.family, this.epoch) === 1
    );
  }

  dirtyCount(): number {
    return this.connection.value("SELECT count(*) FROM files WHERE family = ? AND dirty > 0", this.family) ?? 0;
  }

  hasRipples(): boolean {
    return this.connection.value("SELECT 1 FROM files WHERE family = ? AND ripple > 0", this.family) === 1;
  }

  editCount(): number {
    return (
      this.connection.value("SELECT count(*) FROM files WHERE family = ? AND dirty > 0 AND dirty = 1", this.family) ?? 0
    );
  }

  /** The next files of one project: a preferred one while it has any, and nearest to a change first. */
  next({ editsOnly, except, projects, backwards, limit }: BatchWish): SourceState[] {
    const order = backwards ? "DESC" : "ASC";
    const waiting = (index: string): string => `${waitingFiles(editsOnly, index)} AND path NOT ${IN_LIST}`;
    const common = [this.family, JSON.stringify([...except])];
    const from = (key: string | null | undefined): SourceState[] =>
      key === undefined
        ? []
        : this.connection.all(
            `SELECT ${STATE} ${waiting("files_by_project")} AND project IS ? ORDER BY dirty ${order}, id ${order} LIMIT ?`,
            ...common,
            key,
            limit,
          );
    for (const project of projects) {
      const continued = from(project);
      if (continued.length > 0) return continued;
    }
    return from(
      this.connection.value(
        `SELECT project ${waiting("files_dirty")} ORDER BY dirty ${order}, project ${order} LIMIT 1`,
        ...common,
      ),
    );
  }

  /** All the waiting files, in about the order in which `next` gives them. */
  queue({ editsOnly, backwards }: Pick<BatchWish, "editsOnly" | "backwards">): Pick<SourceState, "path" | "project">[] {
    const order = backwards ? "DESC" : "ASC";
    return this.connection.all(
      `SELECT path, project ${waitingFiles(editsOnly, "files_dirty")} ORDER BY dirty ${order}, project ${order}, id ${order}`,
      this.family,
    );
  }

  /** By imports, or by key dependencies that count as such. */
  dependentsOf(paths: readonly string[]): string[] {
    const importers = this.connection.column<string>(
      `SELECT DISTINCT f.path FROM json_each(?) t CROSS JOIN imports i ON i.target = t.value JOIN files f ON f.id = i.file`,
      JSON.stringify(paths),
    );
    return [...importers, ...this.keys.dependentsOf(paths)];
  }

  imports(): StoredImport[] {
    return this.connection.all(
      `SELECT f.path, i.specifier, i.mode, i.outcome, i.target FROM imports i JOIN files f ON f.id = i.file
       WHERE f.family = ?`,
      this.family,
    );
  }

  markDirty(path: string, distance: number): void {
    this.connection.run(
      "UPDATE files SET dirty = iif(dirty = 0, ?, min(dirty, ?)) WHERE path = ?",
      distance,
      distance,
      path,
    );
  }

  /** Marks files by how many imports away a change is, except those that were resolved since. */
  markUnlessCurrent(distances: ReadonlyMap<string, number>): void {
    const { connection, family, epoch } = this;
    const sql = `UPDATE files SET dirty = iif(dirty = 0, ?, min(dirty, ?)) WHERE path = ? AND family = ? AND resolved_at < ?`;
    for (const [path, distance] of distances) connection.run(sql, distance + 1, distance + 1, path, family, epoch);
  }

  /** Treats a file as edited, with a surface that is certain to have changed. */
  markSeed(path: string): void {
    this.connection.run("UPDATE files SET dirty = 1, surface = NULL WHERE path = ?", path);
  }

  /** Marks a project's files, except those that were resolved since the last change. */
  markProject(key: string): void {
    this.connection.run(
      `UPDATE files SET dirty = ${PROJECT_WIDE} WHERE family = ? AND project = ? AND dirty = 0 AND resolved_at < ?`,
      this.family,
      key,
      this.epoch,
    );
  }

  /** Marks one file other than `except`, so that the engine loads the project again, unless it just did. */
  markProbe(key: string, except: string): void {
    this.connection.run(
      `UPDATE files SET dirty = ${PROJECT_WIDE} WHERE dirty = 0 AND resolved_at < ? AND id =
         (SELECT id FROM files WHERE family = ? AND project = ? AND path <> ? ORDER BY dirty = 0, resolved_at DESC LIMIT 1)`,
      this.epoch,
      this.family,
      key,
      except,
    );
  }

  clearRipples(): void {
    this.surfaces.clearChanges();
    this.connection.run("UPDATE files SET ripple = 0 WHERE family = ? AND ripple > 0", this.family);
  }

  assignProject(path: string, key: string): void {
    this.connection.run("UPDATE files SET project = ? WHERE path = ?", key, path);
  }

  markResolved(before: SourceState, facts: FileFacts): void {
    const { surface, global, fault } = facts;
    const isGlobal = global ? 1 : 0;
    const isComparable = surface === before.surface && isGlobal === before.global;
    const change = this.surfaces.replace(before.id, facts, isComparable);
    const ripple = change === RIPPLE.surface && (isGlobal || before.global) ? RIPPLE.global : change;
    this.connection.run(
      `UPDATE files SET surface = ?, global = ?, fault_cause = ?, fault_line = ?, fault_message = ?,
         dirty = iif(?, iif(id IN (SELECT file FROM asked), 2, ${DRAFTED}), 0), ripple = max(ripple, ?), resolved_at = ? WHERE id = ?`,
      surface,
      isGlobal,
      fault?.cause ?? null,
      fault?.line ?? null,
      fault?.message ?? null,
      Number(fault?.cause === "draft"),
      ripple,
      this.epoch,
      before.id,
    );
  }

  /** Gives up on the dirty files for now. They keep what facts they have, with a fault that says so. */
  recordOutage(message: string): void {
    this.connection.run(
      `UPDATE files SET dirty = 0, surface = NULL, fault_cause = 'engine', fault_line = 1, fault_message = ?
       WHERE family = ? AND dirty > 0`,
      message,
      this.family,
    );
    this.connection.setMeta(`outage:${this.family}`, message);
    this.clearRipples();
    this.layout = this.layout && { ...this.layout, pending: false };
  }

  hasFailures(): boolean {
    return this.connection.value("SELECT 1 FROM files WHERE fault_cause = 'engine' AND family = ?", this.family) === 1;
  }

  /** After an outage nothing is known of what changed meanwhile, so every file is done again. */
  retryFailures(): void {
    const which = this.outage === undefined ? "AND fault_cause = 'engine'" : "";
    this.connection.run(`UPDATE files SET dirty = 1 WHERE family = ? ${which}`, this.family);
    this.connection.setMeta(`outage:${this.family}`, undefined);
    this.invalidateLayout();
  }

  projects(): StoredProject[] {
    return this.connection
      .all<StoredProject & { borrowed: string }>(
        "SELECT key, fingerprint, reach, borrowed FROM projects WHERE family = ?",
        this.family,
      )
      .map((row) => ({ ...row, borrowed: parseStored<string[]>(row.borrowed) }));
  }

  saveProject(key: string, fingerprint: string): void {
    this.connection.run(
      "INSERT INTO projects (family, key, fingerprint) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET fingerprint = excluded.fingerprint",
      this.family,
      key,
      fingerprint,
    );
  }

  removeProject(key: string): void {
    this.connection.run("DELETE FROM projects WHERE family = ? AND key = ?", this.family, key);
  }

  /** Stores what a project loads, and says whether that is news. */
  saveReach(key: string, reach: string, borrowed: readonly string[]): boolean {
    const sql = "UPDATE projects SET reach = ?, borrowed = ? WHERE family = ? AND key = ? AND reach IS NOT ?";
    return this.connection.run(sql, reach, JSON.stringify(borrowed), this.family, key, reach).changes > 0;
  }
}
