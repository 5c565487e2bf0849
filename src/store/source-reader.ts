import type { FileRole } from "../model/graph.js";
import { EDGE_KINDS, type SymbolKind } from "../model/graph.js";
import type { Connection } from "./connection.js";

export interface SourceRow {
  readonly family: string;
  readonly hash: string;
  readonly role: FileRole;
  readonly cues: number;
}

export interface SymbolRow {
  readonly id: string;
  readonly name: string;
  readonly qualifiedName: string;
  readonly kind: SymbolKind | "file";
  readonly path: string;
  readonly line: number;
  readonly endLine: number;
}

/** A symbol that a file uses, with the lines where it does, and the other names by which it may be written there. */
export type TargetRow = readonly [symbol: SymbolRow, lines: readonly number[], aliases: readonly string[]];

const SYMBOL = `json_object('id', n.key, 'name', n.name, 'qualifiedName', n.qualified_name, 'kind', n.kind,
  'path', f.path, 'line', n.line, 'endLine', n.end_line)`;
const FILE = "(SELECT id FROM files WHERE path = ?)";
const NODE = "(SELECT id FROM nodes WHERE key = ?)";
const USES_IN_FILE = `e.file = ${FILE} AND e.ordinal >= 0 AND e.kind <> ${EDGE_KINDS.indexOf("overrides")}`;
const CALLS = EDGE_KINDS.indexOf("calls");

/** Reads the graph as the languages left it, without the links that are derived from it, and in a fixed order. */
export class SourceReader {
  constructor(private readonly connection: Connection) {}

  source(path: string): SourceRow | undefined {
    return this.connection.get(
      "SELECT family, hash, role, cues FROM files WHERE path = ? AND family IS NOT NULL",
      path,
    );
  }

  symbolsIn(path: string): SymbolRow[] {
    return this.symbols(`n.file = ${FILE} AND n.kind <> 'file'`, path);
  }

  named(name: string): SymbolRow[] {
    return this.symbols("n.name = ?", name);
  }

  membersOf(owner: string): SymbolRow[] {
    return this.symbols(`n.owner = ${NODE}`, owner);
  }

  above(id: string, kind: "extends" | "overrides"): SymbolRow[] {
    return this.symbols(
      `n.id IN (SELECT target FROM edges WHERE source = ${NODE} AND kind = ${EDGE_KINDS.indexOf(kind)} AND ordinal >= 0)`,
      id,
    );
  }

  subclassesOf(id: string): SymbolRow[] {
    return this.symbols(
      `n.id IN (SELECT source FROM edges WHERE target = ${NODE} AND kind = ${EDGE_KINDS.indexOf("extends")} AND ordinal >= 0)`,
      id,
    );
  }

  targetsIn(path: string): TargetRow[] {
    return this.connection.jsonRows(
      `SELECT json_group_array(json_array(${SYMBOL}, json(u.lines),
         json((SELECT json_group_array(name) FROM aliases a WHERE a.file = u.file AND a.target = n.key))) ORDER BY n.key)
       FROM (SELECT e.file, e.target, json_group_array(e.line) AS lines FROM edges e WHERE ${USES_IN_FILE} GROUP BY +e.target) u
       CROSS JOIN nodes n ON n.id = u.target CROSS JOIN files f ON f.id = n.file`,
      path,
    );
  }

  usesFileWith(path: string, cues: number): boolean {
    return (
      this.connection.value(
        `SELECT 1 FROM edges e CROSS JOIN nodes n ON n.id = e.target CROSS JOIN files f ON f.id = n.file
       WHERE ${USES_IN_FILE} AND f.cues & ?`,
        path,
        cues,
      ) === 1
    );
  }

  /** Where each specifier leads; nowhere, if it is a dependency's. */
  importsIn(path: string): { specifier: string; target: string | null }[] {
    return this.connection.jsonRows(
      `SELECT json_group_array(json_object('specifier', specifier, 'target', target) ORDER BY ordinal)
       FROM imports WHERE file = ${FILE}`,
      path,
    );
  }

  sitesUsing(id: string): { path: string; line: number; isCall: 0 | 1 }[] {
    return this.connection.all(
      `SELECT DISTINCT f.path, e.line, e.kind = ${CALLS} AS isCall FROM edges e CROSS JOIN files f ON f.id = e.file
       WHERE e.target = ${NODE} AND e.ordinal >= 0 ORDER BY f.path, e.line`,
      id,
    );
  }

  isUsedOutside(id: string, path: string): boolean {
    const sql = `SELECT 1 FROM edges WHERE target = ${NODE} AND file <> ${FILE} AND ordinal >= 0`;
    return this.connection.value(sql, id, path) === 1;
  }

  /** Outside tests. */
  callsOf(id: string): { path: string; line: number }[] {
    return this.connection.all(
      `SELECT DISTINCT f.path, e.line FROM edges e CROSS JOIN files f ON f.id = e.file
       WHERE e.target = ${NODE} AND e.kind = ${CALLS} AND e.ordinal >= 0 AND f.role <> 'test' ORDER BY f.path, e.line`,
      id,
    );
  }

  /** Where a family's code, outside tests, calls a member of this name on something of unknown type. */
  unresolvedCalls(family: string, name: string): { path: string; line: number }[] {
    return this.connection.all(
      `SELECT DISTINCT f.path, u.line FROM unresolved u CROSS JOIN files f ON f.id = u.file
       WHERE u.name = ? AND u.member AND NOT u.is_read AND f.family = ? AND f.role <> 'test' ORDER BY f.path, u.line`,
      name,
      family,
    );
  }

  private symbols(condition: string, parameter: string): SymbolRow[] {
    return this.connection.jsonRows(
      `SELECT json_group_array(${SYMBOL} ORDER BY f.path, n.line, n.key)
       FROM nodes n CROSS JOIN files f ON f.id = n.file WHERE ${condition} AND f.family IS NOT NULL`,
      parameter,
    );
  }
}
