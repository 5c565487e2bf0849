import { EDGE_KINDS, type EdgeKind } from "../model/graph.js";
import { type Connection, IN_LIST, parseStored } from "./connection.js";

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
 * The keys under which a scan notes what it read: a file, only its kind and cues, the users of a node, or the
 * symbols and unresolved calls of a name.
 */
export const READ = { file: "file ", kind: "kind ", users: "users ", name: "name " } as const;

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
  staleScans(epoch: number, recued: readonly string[]): number[] {
    if (this.connection.value("SELECT 1 FROM scans") === undefined) return [];
    return this.connection.column(
      `WITH changed AS (
         SELECT id, path FROM files WHERE family IS NOT NULL AND (resolved_at > ? OR changed_at > ?)
         UNION SELECT u.id, u.path FROM files f CROSS JOIN nodes n ON n.file = f.id CROSS JOIN edges e ON e.target = n.id
           CROSS JOIN files u ON u.id = e.file WHERE f.path ${IN_LIST}
       ), keys AS (
         SELECT '${READ.file}' || path AS key FROM changed
         UNION SELECT '${READ.kind}' || value FROM json_each(?)
         UNION SELECT '${READ.users}' || n.key FROM changed c CROSS JOIN edges e ON e.file = c.id CROSS JOIN nodes n ON n.id = e.target
         UNION SELECT '${READ.name}' || n.name FROM changed c CROSS JOIN nodes n ON n.file = c.id
         UNION SELECT '${READ.name}' || u.name FROM changed c CROSS JOIN unresolved u ON u.file = c.id
       )
       SELECT scan FROM keys CROSS JOIN scan_reads USING (key)
       UNION SELECT scan FROM scan_reads WHERE key GLOB '${READ.file}*'
         AND NOT EXISTS (SELECT 1 FROM files WHERE path = substr(key, ${READ.file.length + 1}) AND family IS NOT NULL)`,
      epoch,
      epoch,
      JSON.stringify(recued),
      JSON.stringify(recued),
    );
  }

  scans<Found>(side: string): Map<string, { readonly id: number; readonly found: Found }> {
    const rows = this.connection.all<{ id: number; path: string; found: string }>(
      "SELECT rowid AS id, path, found FROM scans WHERE side = ?",
      side,
    );
    return new Map(rows.map(({ id, path, found }) => [path, { id, found: parseStored<Found>(found) }]));
  }

  dropScans(ids: readonly number[]): void {
    this.connection.run(`DELETE FROM scans WHERE rowid ${IN_LIST}`, JSON.stringify(ids));
    this.connection.run(`DELETE FROM scan_reads WHERE scan ${IN_LIST}`, JSON.stringify(ids));
  }

  addScan(path: string, side: string, found: unknown, reads: Iterable<string>): void {
    const { lastInsertRowid } = this.connection.run(
      "INSERT INTO scans VALUES (?, ?, ?)",
      path,
      side,
      JSON.stringify(found),
    );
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
    const stored = connection.all<{ file: number; ordinal: number; row: string }>(
      `SELECT e.file, e.ordinal, json_array(f.path, e.kind, s.key, t.key, e.line, e.inferred, e.label) AS row
       FROM edges e INDEXED BY edges_labelled CROSS JOIN files f ON f.id = e.file CROSS JOIN nodes s ON s.id = e.source
       CROSS JOIN nodes t ON t.id = e.target WHERE e.label IS NOT NULL`,
    );
    for (const { file, ordinal, row } of stored)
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
