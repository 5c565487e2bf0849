import type { FileRole } from "../model/graph.js";
import type { Connection } from "./connection.js";

export interface FolderFile {
  readonly id: number;
  readonly path: string;
  readonly role: FileRole;
  readonly passage: number | null;
  /** The names of some of its top-level symbols and methods, between spaces. */
  readonly names: string;
}

/** The uses that one file makes of another: in code, or across a boundary. */
export interface FileLink {
  readonly from: number;
  readonly to: number;
  /** How many of the second file's nodes are used. */
  readonly count: number;
  readonly crosses: 0 | 1;
  /** Whether all of them are guesses. */
  readonly inferred: 0 | 1;
}

const UNDER = "f.path >= ? AND f.path < ? || char(1114111)";

/** Reads whole files and folders of the graph at once. A prefix is empty or ends in a slash. */
export class FolderReader {
  constructor(private readonly connection: Connection) {}

  sourcesUnder(prefix: string): FolderFile[] {
    return this.connection.all(
      `SELECT f.id, f.path, f.role, (SELECT passage FROM nodes WHERE key = f.path) AS passage,
         coalesce((SELECT group_concat(name, ' ') FROM (SELECT name FROM nodes WHERE file = f.id
           AND kind NOT IN ('file', 'field', 'enum_member', 'constructor') ORDER BY line, key LIMIT 60)), '') AS names
       FROM files f WHERE ${UNDER} AND f.family IS NOT NULL ORDER BY f.path`,
      prefix,
      prefix,
    );
  }

  linksUnder(prefix: string): FileLink[] {
    return this.connection.all(
      `SELECT e.file AS "from", t.file AS "to", count(DISTINCT e.target) AS count,
         e.label IS NOT NULL AS crosses, min(e.inferred) AS inferred FROM files f
       CROSS JOIN edges e ON e.file = f.id CROSS JOIN nodes t ON t.id = e.target AND t.file <> e.file
       WHERE ${UNDER} GROUP BY e.file, t.file, crosses`,
      prefix,
      prefix,
    );
  }

  /** The other files whose nodes one file uses. */
  filesUsedBy(path: string): string[] {
    return this.connection.column(
      `SELECT path FROM files WHERE path <> ? AND id IN (SELECT file FROM nodes INDEXED BY nodes_placed WHERE id IN
         (SELECT target FROM edges WHERE file = (SELECT id FROM files WHERE path = ?)))`,
      path,
      path,
    );
  }

  /** For each symbol, how many other files use it. A test counts for a tenth of a file. */
  centralityUnder(prefix: string): { ref: number; weight: number }[] {
    return this.connection.all(
      `SELECT ref, sum(iif(u.role = 'main', 10, 1)) AS weight FROM (
         SELECT DISTINCT n.id AS ref, e.file AS user FROM files f CROSS JOIN nodes n ON n.file = f.id
         CROSS JOIN edges e ON e.target = n.id AND e.file <> f.id
         WHERE ${UNDER} AND n.kind NOT IN ('file', 'field', 'enum_member')
       ) CROSS JOIN files u ON u.id = user GROUP BY ref`,
      prefix,
      prefix,
    );
  }
}
