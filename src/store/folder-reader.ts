import { getOrCreate, groupBy, memoized } from "../model/collections.js";
import { EDGE_KINDS, type FileRole } from "../model/graph.js";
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
  readonly crosses: boolean;
  /** Whether all of them are guesses. */
  readonly inferred: boolean;
}

export interface UsedSymbol {
  readonly ref: number;
  readonly id: string;
  /** One object for all the symbols of a file. */
  readonly file: { readonly path: string; readonly role: FileRole };
  /** Grows with the number of other files that use it. */
  readonly weight: number;
}

/** What other files, wherever they lie, use of a folder's. */
export interface Usage {
  /** Without fields and the members of enums. */
  readonly symbols: readonly UsedSymbol[];
  readonly links: readonly FileLink[];
}

/** A test that uses a symbol counts for a tenth of this. */
const MAIN_WEIGHT = 10;
const UNDER = "f.path >= ? AND f.path < ? || char(1114111)";

/** Reads whole files and folders of the graph at once. A prefix is empty or ends in a slash. */
export class FolderReader {
  constructor(private readonly connection: Connection) {}

  readonly sourcesUnder = memoized((prefix: string): readonly FolderFile[] =>
    this.connection
      .jsonRows<[number, string, FileRole, number | null, string]>(
        `SELECT json_group_array(json_array(id, path, role, passage, names)) FROM (
           SELECT f.id, f.path, f.role, (SELECT passage FROM nodes WHERE key = f.path) AS passage,
             coalesce((SELECT group_concat(name, ' ') FROM (SELECT name FROM nodes WHERE file = f.id
               AND kind NOT IN ('file', 'field', 'enum_member', 'constructor') ORDER BY line, key LIMIT 60)), '') AS names
           FROM files f WHERE ${UNDER} AND f.family IS NOT NULL ORDER BY f.path)`,
        prefix,
        prefix,
      )
      .map(([id, path, role, passage, names]) => ({ id, path, role, passage, names })),
  );

  /** A large project has millions of edges, so they are read once, as plain numbers, and summed up here. */
  readonly usageUnder = memoized((prefix: string): Usage => {
    const files = new Map(
      this.connection
        .jsonRows<[number, string, FileRole]>("SELECT json_group_array(json_array(id, path, role)) FROM files")
        .map(([id, path, role]) => [id, { path, role }]),
    );
    const symbols: UsedSymbol[] = [];
    const links: FileLink[] = [];
    for (const [to, nodes] of groupBy(this.usedNodesUnder(prefix), ([file]) => file)) {
      const sums = new Map<number, { -readonly [Key in keyof FileLink]: FileLink[Key] }>();
      for (const [, ref, id, isCounted, uses] of nodes) {
        let [weight, last] = [0, -1];
        for (const use of uses.sort((a, b) => a - b)) {
          const [from, crosses] = [use >> 2, (use & 2) > 0];
          const sum = getOrCreate(sums, use >> 1, () => ({ from, to, count: 0, crosses, inferred: true }));
          if (use >> 1 !== last >> 1) sum.count++;
          if (from !== last >> 2) weight += files.get(from)?.role === "main" ? MAIN_WEIGHT : 1;
          sum.inferred &&= (use & 1) > 0;
          last = use;
        }
        if (isCounted) symbols.push({ ref, id, file: files.get(to) as UsedSymbol["file"], weight });
      }
      for (const link of sums.values()) links.push(link);
    }
    return { symbols, links };
  });

  /** The other files whose nodes one file uses. */
  filesUsedBy(path: string): string[] {
    return this.connection.column(
      `SELECT path FROM files WHERE path <> ? AND id IN (SELECT file FROM nodes INDEXED BY nodes_placed WHERE id IN
         (SELECT target FROM edges WHERE file = (SELECT id FROM files WHERE path = ?)))`,
      path,
      path,
    );
  }

  /** Each use is one number: its file, a bit that says if it crosses a boundary, and one for `inferred`. */
  private usedNodesUnder(prefix: string): [file: number, ref: number, id: string, isCounted: 0 | 1, uses: number[]][] {
    // A node without uses makes its whole entry NULL, which leaves it out.
    return this.connection.jsonRows(
      `SELECT '[' || group_concat('[' || f.id || ',' || n.id || ',' || json_quote(n.key) || ','
         || (n.kind NOT IN ('file', 'field', 'enum_member')) || ',['
         || (SELECT group_concat(e.file * 4 + (e.kind = ${EDGE_KINDS.indexOf("communicates_with")}) * 2 + e.inferred)
             FROM edges e WHERE e.target = n.id AND e.file <> f.id) || ']]') || ']'
       FROM files f CROSS JOIN nodes n ON n.file = f.id WHERE ${UNDER}`,
      prefix,
      prefix,
    );
  }
}
