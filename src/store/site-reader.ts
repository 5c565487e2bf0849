import { EDGE_KINDS, type EdgeKind } from "../model/graph.js";
import { READ } from "./boundary-tables.js";
import { type Connection, IN_LIST, jsonList } from "./connection.js";

/** An edge, with the place where it is written. */
export interface SiteRow {
  readonly path: string;
  readonly line: number;
  readonly kind: EdgeKind;
  /** The ids of its ends. */
  readonly source: string;
  readonly target: string;
  readonly targetName: string;
  readonly inferred: 0 | 1;
  /** The route or topic of an edge across a boundary. */
  readonly label: string | null;
}

export interface ImportRow {
  readonly path: string;
  readonly line: number;
  readonly specifier: string;
  /** The file that it leads to, if it leads to one. */
  readonly target: string | null;
  readonly isWildcard: 0 | 1;
}

const SITE = `SELECT f.path, e.line, json_extract('${JSON.stringify(EDGE_KINDS)}', '$[' || e.kind || ']') AS kind,
  s.key AS source, t.key AS target, t.name AS targetName, e.inferred, e.label`;
const ENDS = "CROSS JOIN nodes s ON s.id = e.source CROSS JOIN nodes t ON t.id = e.target WHERE t.file IS NOT NULL";
const IMPORT = "SELECT f.path, i.line, i.specifier, i.target, i.is_wildcard AS isWildcard";

/** Reads edges and imports line by line. */
export class SiteReader {
  constructor(private readonly connection: Connection) {}

  in(path: string): SiteRow[] {
    return this.connection.all(`${SITE} FROM files f CROSS JOIN edges e ON e.file = f.id ${ENDS} AND f.path = ?`, path);
  }

  into(refs: Iterable<number>): SiteRow[] {
    const sql = `${SITE} FROM edges e CROSS JOIN files f ON f.id = e.file ${ENDS} AND e.target ${IN_LIST}`;
    return this.connection.all(sql, jsonList(refs));
  }

  /** The links across boundaries, and the edges from and to templates. */
  derived(): SiteRow[] {
    return this.connection.all(`${SITE} FROM files f CROSS JOIN edges e ON e.file = f.id AND e.ordinal < 0 ${ENDS}`);
  }

  importsIn(path: string): ImportRow[] {
    return this.connection.all(`${IMPORT} FROM files f CROSS JOIN imports i ON i.file = f.id WHERE f.path = ?`, path);
  }

  importsOf(target: string): ImportRow[] {
    return this.connection.all(
      `${IMPORT} FROM imports i CROSS JOIN files f ON f.id = i.file WHERE i.target = ?`,
      target,
    );
  }

  /** Those that lead to no source file. */
  strayImports(): ImportRow[] {
    return this.connection.all(`${IMPORT} FROM imports i CROSS JOIN files f ON f.id = i.file WHERE i.target IS NULL`);
  }

  /** Whether what is known of routes, topics or templates rests on a file's text. */
  isReadByServers(path: string): boolean {
    const sql =
      "SELECT 1 FROM scan_reads r CROSS JOIN scans s ON s.rowid = r.scan WHERE r.key = ? AND s.side <> 'asks'";
    return this.connection.value(sql, READ.file + path) === 1;
  }
}
