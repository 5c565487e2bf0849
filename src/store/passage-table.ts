import type { DescribedSymbol } from "../model/passages.js";
import { backlogLevel } from "./backlog.js";
import type { Connection } from "./connection.js";

/** One settled state of one index. */
export interface GraphVersion {
  readonly build: string;
  readonly epoch: number;
}

export interface FilePassages {
  readonly path: string;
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

  /** The files that were analysed after a version, code before tests. */
  since(version: GraphVersion | undefined): FilePassages[] {
    return this.connection
      .all<{ path: string; hashes: string }>(
        `SELECT path, (SELECT json_group_array(passage) FROM nodes WHERE file = f.id AND passage IS NOT NULL) AS hashes
         FROM files f WHERE family IS NOT NULL AND resolved_at > ? ORDER BY role <> 'main', path`,
        version?.build === this.version.build ? version.epoch : -1,
      )
      .map(({ path, hashes }) => ({ path, hashes: JSON.parse(hashes) }));
  }

  symbolsIn(path: string): DescribedSymbol[] {
    return this.connection.all(
      `SELECT key AS id, name, qualified_name AS qualifiedName, kind, line, end_line AS endLine, signature, doc FROM nodes
       WHERE file = (SELECT id FROM files WHERE path = ?) AND kind <> 'file'`,
      path,
    );
  }

  get size(): number {
    return this.connection.value("SELECT count(*) FROM nodes") ?? 0;
  }

  all(): number[] {
    return this.connection.column("SELECT DISTINCT passage FROM nodes WHERE passage IS NOT NULL");
  }
}
