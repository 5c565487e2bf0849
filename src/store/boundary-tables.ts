import { EDGE_KINDS, type EdgeKind } from "../model/graph.js";
import { type Connection, IN_LIST } from "./connection.js";

export interface Link {
  readonly kind: EdgeKind;
  readonly from: string;
  readonly to: string;
  readonly path: string;
  readonly line: number;
  readonly label: string;
  readonly isInferred: boolean;
}

export interface Endpoint {
  readonly node: string;
  readonly label: string;
  readonly serves: boolean;
}

/** A request or a message for which no handler was found. */
export interface Unlinked {
  readonly path: string;
  readonly line: number;
  readonly node: string;
  /** A request's method in capitals, or empty if that is not known; for a message, its protocol. */
  readonly method: string;
  /** The URL or the topic, with holes. */
  readonly address: string;
}

/**
 * How the keys begin under which a scan notes what it read. A row that a scan got counts as a read of its file, so
 * the keys for lists need only notice a file that has such a row now.
 */
export const READ = {
  /** By path: anything in a file; only its family, role and cues; or that it uses no file with the cue before the path. */
  file: "file ",
  kind: "kind ",
  far: "far ",
  /** By a node's id: all its uses, its calls outside tests, its subclasses and its members. */
  users: "users ",
  callers: "callers ",
  heirs: "heirs ",
  members: "members ",
  /** By name: its symbols, and its unresolved calls outside tests in the family before the name. */
  name: "name ",
  unresolved: "unresolved ",
} as const;

const EDGES_OF_CHANGED = "changed c CROSS JOIN edges e ON e.file = c.id CROSS JOIN nodes n ON n.id = e.target";
const ofKind = (kind: EdgeKind): string => `e.kind = ${EDGE_KINDS.indexOf(kind)}`;

/** The scans that links are derived from, and the links themselves. */
export class BoundaryTables {
  constructor(private readonly connection: Connection) {}

  cues(): Record<string, number> {
    const rows = this.connection.all<{ path: string; cues: number }>(
      "SELECT path, cues FROM files INDEXED BY files_cued WHERE cues > 0",
    );
    return Object.fromEntries(rows.map(({ path, cues }) => [path, cues]));
  }

  /** Whether a dependency is imported by a specifier that matches one of some globs. */
  importsAny(globs: readonly string[]): boolean {
    const matches = globs.map(() => "specifier GLOB ?").join(" OR ");
    return this.connection.value(`SELECT 1 FROM imports WHERE target IS NULL AND (${matches})`, ...globs) === 1;
  }

  /** The scans that read something which has changed after an epoch. Those of `recued` files' users count too. */
  staleScans(epoch: number, recued: readonly string[], nearCues: readonly number[]): number[] {
    if (this.connection.value("SELECT 1 FROM scans") === undefined) return [];
    return this.connection.column(
      `WITH changed AS MATERIALIZED (
         SELECT id, path, family, role FROM files WHERE family IS NOT NULL AND (resolved_at > ? OR changed_at > ?)
         UNION SELECT u.id, u.path, u.family, u.role FROM files f CROSS JOIN nodes n ON n.file = f.id
           CROSS JOIN edges e ON e.target = n.id CROSS JOIN files u ON u.id = e.file WHERE f.path ${IN_LIST}
       ), keys AS (
         SELECT '${READ.file}' || path AS key FROM changed
         UNION SELECT '${READ.kind}' || value FROM json_each(?)
         UNION SELECT '${READ.far}' || bit.value || ' ' || c.path FROM ${EDGES_OF_CHANGED}
           CROSS JOIN files f ON f.id = n.file CROSS JOIN json_each(?) bit WHERE f.cues & bit.value
         UNION SELECT '${READ.users}' || n.key FROM ${EDGES_OF_CHANGED}
         UNION SELECT '${READ.callers}' || n.key FROM ${EDGES_OF_CHANGED} WHERE ${ofKind("calls")} AND c.role <> 'test'
         UNION SELECT '${READ.heirs}' || n.key FROM ${EDGES_OF_CHANGED} WHERE ${ofKind("extends")}
         UNION SELECT '${READ.members}' || o.key FROM changed c CROSS JOIN nodes n ON n.file = c.id
           CROSS JOIN nodes o ON o.id = n.owner
         UNION SELECT '${READ.name}' || n.name FROM changed c CROSS JOIN nodes n ON n.file = c.id
         UNION SELECT '${READ.unresolved}' || c.family || ' ' || u.name FROM changed c CROSS JOIN unresolved u ON u.file = c.id
           WHERE u.member AND NOT u.is_read AND c.role <> 'test'
       )
       SELECT DISTINCT scan FROM keys CROSS JOIN scan_reads USING (key)`,
      epoch,
      epoch,
      JSON.stringify(recued),
      JSON.stringify(recued),
      JSON.stringify(nearCues),
    );
  }

  /** The scans that read a source file which is one no more. */
  scansOfLostFiles(): number[] {
    return this.connection.column(
      `SELECT DISTINCT scan FROM scan_reads WHERE key GLOB '${READ.file}*'
         AND NOT EXISTS (SELECT 1 FROM files WHERE path = substr(key, ${READ.file.length + 1}) AND family IS NOT NULL)`,
    );
  }

  /** Changes whenever source files come or go. */
  layoutStamp(): string {
    return this.connection.column("SELECT key || (value ->> 'generation') FROM meta WHERE key GLOB 'layout:*'").join();
  }

  /** Some files that are read again after an edit to one of these, and then any other that a scan read. */
  filesReadWith(paths: readonly string[], most: number): string[] {
    const files = `SELECT DISTINCT substr(key, ${READ.file.length + 1}) FROM scan_reads WHERE key GLOB '${READ.file}*'`;
    const keys = JSON.stringify(paths.map((path) => READ.file + path));
    const scans = `SELECT scan FROM scan_reads WHERE key ${IN_LIST}`;
    return [
      ...this.connection.column<string>(`${files} AND scan IN (${scans}) LIMIT ?`, keys, most),
      ...this.connection.column<string>(`${files} LIMIT 1`),
    ];
  }

  /** A file that is resolved again loses its derived edges, which this shows. */
  derivedEdgeCount(): number {
    return (
      this.connection.value("SELECT count(*) FROM files f CROSS JOIN edges e ON e.file = f.id AND e.ordinal < 0") ?? 0
    );
  }

  readCount(scans: readonly number[]): number {
    return this.connection.value(`SELECT count(*) FROM scan_reads WHERE scan ${IN_LIST}`, JSON.stringify(scans)) ?? 0;
  }

  /** By path. What was found is JSON. */
  scans(side: string): Map<string, { readonly id: number; readonly found: string }> {
    const rows = this.connection.all<{ id: number; path: string; found: string }>(
      "SELECT rowid AS id, path, found FROM scans WHERE side = ?",
      side,
    );
    return new Map(rows.map((row) => [row.path, row]));
  }

  dropScans(ids: readonly number[]): void {
    this.connection.run(`DELETE FROM scans WHERE rowid ${IN_LIST}`, JSON.stringify(ids));
    this.connection.run(`DELETE FROM scan_reads WHERE scan ${IN_LIST}`, JSON.stringify(ids));
  }

  addScan(path: string, side: string, found: string, reads: Iterable<string>): void {
    const { lastInsertRowid } = this.connection.run("INSERT INTO scans VALUES (?, ?, ?)", path, side, found);
    this.connection.run(
      "INSERT INTO scan_reads SELECT value, ? FROM json_each(?)",
      lastInsertRowid,
      JSON.stringify([...reads]),
    );
  }

  /** Writes only what differs, since one edit changes few of many links. */
  replaceLinks(links: readonly Link[]): void {
    const { connection } = this;
    const rowOf = ({ path, kind, from, to, line, isInferred, label }: Link): string =>
      JSON.stringify([path, EDGE_KINDS.indexOf(kind), from, to, line, Number(isInferred), label]);
    const wanted = new Set(links.map(rowOf));
    const stored = connection.jsonRows<[file: number, ordinal: number, row: string]>(
      `SELECT json_group_array(json_array(e.file, e.ordinal, '' || json_array(f.path, e.kind, s.key, t.key, e.line, e.inferred, e.label)))
       FROM edges e INDEXED BY edges_labelled CROSS JOIN files f ON f.id = e.file CROSS JOIN nodes s ON s.id = e.source
       CROSS JOIN nodes t ON t.id = e.target WHERE e.label IS NOT NULL`,
    );
    for (const [file, ordinal, row] of stored)
      if (!wanted.delete(row)) connection.run("DELETE FROM edges WHERE file = ? AND ordinal = ?", file, ordinal);
    for (const row of wanted) {
      connection.run(
        `INSERT INTO edges SELECT f.id, min(0, coalesce((SELECT min(ordinal) FROM edges WHERE file = f.id), 0)) - 1,
           r ->> 1, s.id, t.id, r ->> 4, r ->> 5, 0, 0, r ->> 6
         FROM (SELECT ? AS r) CROSS JOIN files f ON f.path = r ->> 0 CROSS JOIN nodes s ON s.key = r ->> 2
         CROSS JOIN nodes t ON t.key = r ->> 3`,
        row,
      );
    }
  }

  replaceEndpoints(endpoints: readonly Endpoint[]): void {
    const rows = endpoints.map(({ node, label, serves }) => [node, label, Number(serves)]);
    this.replaceRows("endpoints", ["node", "label", "serves"], rows);
  }

  replaceUnlinked(unlinked: readonly Unlinked[]): void {
    const rows = unlinked.map(({ path, line, node, method, address }) => [path, line, node, method, address]);
    this.replaceRows("unlinked", ["path", "line", "node", "method", "address"], rows);
  }

  /** Those whose label holds some text, whatever its case. */
  endpointsLike(text: string): Endpoint[] {
    return this.connection
      .all<Endpoint>("SELECT node, label, serves FROM endpoints WHERE instr(lower(label), lower(?))", text)
      .map((row) => ({ ...row, serves: Boolean(row.serves) }));
  }

  labelsServedBy(node: string): string[] {
    return this.connection.column("SELECT label FROM endpoints WHERE node = ? AND serves ORDER BY label", node);
  }

  /** The text files that may configure a proxy. */
  filesLike(globs: readonly string[]): { path: string; hash: string }[] {
    return this.connection.all(
      `SELECT path, hash FROM files WHERE skipped IS NULL AND (${globs.map(() => "path GLOB ?").join(" OR ")}) ORDER BY path`,
      ...globs,
    );
  }

  private replaceRows(table: string, columns: readonly string[], rows: readonly (string | number)[][]): void {
    const { connection } = this;
    const wanted = new Set(rows.map((row) => JSON.stringify(row)));
    const values = `SELECT ${columns.map((_, at) => `r ->> ${at}`).join(", ")} FROM (SELECT ? AS r)`;
    for (const row of connection.column<string>(`SELECT json_array(${columns.join(", ")}) FROM ${table}`))
      if (!wanted.delete(row)) connection.run(`DELETE FROM ${table} WHERE (${columns.join(", ")}) = (${values})`, row);
    for (const row of wanted) connection.run(`INSERT OR IGNORE INTO ${table} ${values}`, row);
  }
}
