import { compareText, type SymbolKind } from "../model/graph.js";
import type { DescribedSymbol } from "../model/passages.js";
import type { Connection } from "./connection.js";
import { backlogLevel } from "./work/backlog.js";

/** One settled state of one index. */
export interface GraphVersion {
  readonly build: string;
  readonly epoch: number;
}

export interface FilePassages {
  readonly path: string;
  readonly table: "nodes" | "sections";
  readonly hashes: readonly number[];
}

/** Reads which passages the graph has, and so which vectors it needs. */
export class PassageTable {
  constructor(private readonly connection: Connection) {}

  get version(): GraphVersion {
    return { build: this.connection.meta("build") ?? "", epoch: this.connection.meta("epoch") ?? 0 };
  }

  get isSettled(): boolean {
    return this.connection.isCurrent() && backlogLevel(this.connection) === "none";
  }

  /** The files that were analysed or cut into sections after a version, code before tests. */
  since(version: GraphVersion | undefined): FilePassages[] {
    const epoch = version?.build === this.version.build ? version.epoch : -1;
    return this.connection
      .all<Omit<FilePassages, "hashes"> & { hashes: string }>(
        `SELECT path, "table", hashes FROM (
           SELECT path, role, 'nodes' AS "table",
             (SELECT json_group_array(passage) FROM nodes WHERE file = f.id AND passage IS NOT NULL) AS hashes
           FROM files f WHERE family IS NOT NULL AND resolved_at > ? UNION ALL
           SELECT path, role, 'sections', json_group_array(passage) FROM sections s CROSS JOIN files f ON f.id = s.file
           WHERE changed_at > ? GROUP BY s.file
         ) ORDER BY role <> 'main', path`,
        epoch,
        epoch,
      )
      .map(({ hashes, ...file }) => ({ ...file, hashes: JSON.parse(hashes) }));
  }

  /** In an order that does not depend on their rows, since a file's passage names the first few. */
  symbolsIn(path: string, table: FilePassages["table"] = "nodes"): (DescribedSymbol & { readonly ref: number })[] {
    type Row = [number, string, string, string, SymbolKind, number, number, string, string];
    return this.connection
      .jsonRows<Row>(
        `SELECT json_group_array(json_array(id, key, name, qualified_name, kind, line, end_line, signature, doc))
         FROM ${table} WHERE file = (SELECT id FROM files WHERE path = ?) AND kind <> 'file'`,
        path,
      )
      .map((row) => ({
        ref: row[0],
        id: row[1],
        name: row[2],
        qualifiedName: row[3],
        kind: row[4],
        line: row[5],
        endLine: row[6],
        signature: row[7],
        doc: row[8],
      }))
      .sort((a, b) => a.line - b.line || compareText(a.id, b.id));
  }

  get size(): number {
    return this.connection.value("SELECT (SELECT count(*) FROM nodes) + (SELECT count(*) FROM sections)") ?? 0;
  }

  all(): number[] {
    return this.connection.column(
      "SELECT passage FROM nodes WHERE passage IS NOT NULL UNION SELECT passage FROM sections",
    );
  }
}
