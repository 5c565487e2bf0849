import type { FileFacts } from "../model/facts.js";
import type { FileRole } from "../model/graph.js";
import { NO_COLUMN, NUMBERS_OF_AN_EDGE, type PackedEdges } from "../model/packed-edges.js";
import type { Extent, LineColumn, ModuleNames } from "../model/positions.js";
import { type Connection, parseStored } from "./connection.js";
import { codesOf } from "./edge-codes.js";
import type { NodeRow } from "./graph-reader.js";
import type { NodeIds } from "./node-ids.js";

export interface PlacedFile {
  readonly id: number;
  readonly path: string;
  readonly hash: string;
  readonly role: FileRole;
  readonly language: string;
  readonly family: string;
}

export interface PlacedNode extends Omit<NodeRow, "role" | "passage"> {
  readonly doc: string;
}

type StoredExtent = readonly [ref: number, column: number, endColumn: number, ...names: number[]];

const NODE = `SELECT n.id AS ref, n.key AS id, n.name, n.qualified_name AS qualifiedName, n.kind, n.owner, f.path, f.family,
  n.line, n.end_line AS endLine, n.signature, n.doc FROM nodes n CROSS JOIN files f ON f.id = n.file AND f.family IS NOT NULL`;
const INHERITANCE = codesOf(["extends", "implements", "overrides"]);

export function savePositions(
  connection: Connection,
  files: readonly (PackedEdges & { readonly each: { readonly file: number; readonly facts: FileFacts } })[],
  ids: NodeIds,
): void {
  const rows = files.flatMap(({ each: { file, facts }, numbers }) => {
    const columns = numbers.filter((_, at) => at % NUMBERS_OF_AN_EDGE === NUMBERS_OF_AN_EDGE - 1);
    const extents = facts.symbols.flatMap(({ id, extent }): StoredExtent[] => {
      const names = extent?.names.flatMap(({ line, column }) => [line, column]) ?? [];
      return extent ? [[ids.of(id), extent.column, extent.endColumn, ...names]] : [];
    });
    return [file, `[${columns}]`, JSON.stringify(extents), JSON.stringify(facts.moduleNames ?? null)];
  });
  connection.insert("positions", 4, rows);
}

/** Reads the exact part of the graph file by file, with its columns. */
export class PositionTable {
  constructor(private readonly connection: Connection) {}

  sources(): PlacedFile[] {
    const sql = "SELECT id, path, hash, role, language, family FROM files WHERE family IS NOT NULL ORDER BY path";
    return this.connection.all(sql);
  }

  allPaths(): string[] {
    return this.connection.column("SELECT path FROM files WHERE skipped IS NULL");
  }

  node(ref: number): PlacedNode | undefined {
    return this.connection.get(`${NODE} WHERE n.id = ?`, ref);
  }

  nodeWithId(id: string): PlacedNode | undefined {
    return this.connection.get(`${NODE} WHERE n.key = ?`, id);
  }

  /** With the file's own node. */
  nodesIn(path: string): PlacedNode[] {
    return this.connection.all(
      `${NODE} WHERE n.file = (SELECT id FROM files WHERE path = ?) ORDER BY n.line, n.key`,
      path,
    );
  }

  membersOf(ref: number): PlacedNode[] {
    return this.connection.all(`${NODE} WHERE n.owner = ? ORDER BY n.key`, ref);
  }

  extentsIn(file: number): Map<number, Extent> {
    const stored = parseStored<StoredExtent[]>(
      this.connection.value("SELECT extents FROM positions WHERE file = ?", file) ?? "[]",
    );
    return new Map(
      stored.map(([ref, column, endColumn, ...rest]) => {
        const names = rest.flatMap((line, at) => (at % 2 ? [] : { line, column: rest[at + 1] as number }));
        return [ref, { column, endColumn, names }];
      }),
    );
  }

  moduleNamesOf(path: string): ModuleNames | undefined {
    const sql = "SELECT module_names FROM positions WHERE file = (SELECT id FROM files WHERE path = ?)";
    return parseStored<ModuleNames | null>(this.connection.value(sql, path) ?? "null") ?? undefined;
  }

  /** The exact edges that a name makes. */
  usesIn(file: number): (LineColumn & { readonly target: number })[] {
    const columns = parseStored<number[]>(
      this.connection.value("SELECT columns FROM positions WHERE file = ?", file) ?? "[]",
    );
    const sql = `SELECT json_group_array(json_array(ordinal, target, line)) FROM edges WHERE file = ? AND ordinal >= 0 AND NOT inferred`;
    return this.connection.jsonRows<[number, number, number]>(sql, file).flatMap(([ordinal, target, line]) => {
      const column = columns[ordinal] ?? NO_COLUMN;
      return column === NO_COLUMN ? [] : { target, line, column };
    });
  }

  /** What a symbol surely extends, implements or overrides. */
  basesOf(ref: number): number[] {
    const sql = `SELECT DISTINCT target FROM edges WHERE source = ? AND kind IN (${INHERITANCE}) AND NOT inferred AND target <> source`;
    return this.connection.column(sql, ref);
  }

  /** Whether no other file uses a symbol, and it neither inherits nor is inherited. */
  isKeptIn(ref: number, path: string): boolean {
    const sql = `SELECT 1 FROM edges WHERE target = ? AND (kind IN (${INHERITANCE}) OR file <> (SELECT id FROM files WHERE path = ?))`;
    return this.connection.value(sql, ref, path) === undefined && this.basesOf(ref).length === 0;
  }

  isUsed(ref: number): boolean {
    return this.connection.value("SELECT 1 FROM edges WHERE target = ? AND NOT inferred AND ordinal >= 0", ref) === 1;
  }

  aliasesOf(id: string): string[] {
    return this.connection.column("SELECT DISTINCT name FROM aliases WHERE target = ?", id);
  }
}
