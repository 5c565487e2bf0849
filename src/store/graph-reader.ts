import { increment } from "../model/collections.js";
import type { FileRole, SymbolKind } from "../model/graph.js";
import { type Connection, IN_LIST, jsonList } from "./connection.js";
import { codesOf } from "./edge-codes.js";
import { EdgeLists, MANY_NODES, type Step, sortedList } from "./edge-lists.js";
import { nameWordsQuery } from "./text/name-words.js";

export type { Step };

/** A symbol or a source file. `ref` is its row, and is never shown. */
export interface NodeRow {
  readonly ref: number;
  readonly id: string;
  readonly name: string;
  readonly qualifiedName: string;
  readonly kind: SymbolKind | "file";
  readonly owner: number | null;
  readonly path: string;
  readonly role: FileRole;
  readonly family: string;
  readonly line: number;
  readonly endLine: number;
  readonly signature: string;
  /** The key to its vector. */
  readonly passage: number | null;
}

/** Just enough of a node to rank it by. */
export type Whereabouts = Pick<NodeRow, "id" | "path" | "role" | "line" | "passage">;

export interface FileLine {
  readonly path: string;
  readonly line: number;
}

export interface UnresolvedCall extends FileLine {
  readonly name: string;
}

const NODE = `SELECT n.id AS ref, n.key AS id, n.name, n.qualified_name AS qualifiedName, n.kind, n.owner, f.path, f.role,
  f.family, n.line, n.end_line AS endLine, n.signature, n.passage FROM nodes n CROSS JOIN files f ON f.id = n.file`;

function clauses({ direction, kinds, dynamicOnly }: Step): { near: string; far: string; filter: string } {
  const [near, far] = direction === "in" ? (["target", "source"] as const) : (["source", "target"] as const);
  const codes = codesOf(kinds);
  return {
    near,
    far,
    filter: `e.${near} ${IN_LIST} AND e.kind IN (${codes})${dynamicOnly ? " AND NOT e.direct" : ""}`,
  };
}

/** Reads nodes and edges. */
export class GraphReader {
  private edgeLists: EdgeLists | undefined;
  private constructors: ReadonlyMap<number, number> | undefined;
  private families: ReadonlySet<string> | undefined;

  constructor(private readonly connection: Connection) {}

  get edges(): EdgeLists {
    this.edgeLists ??= EdgeLists.of(this.connection);
    return this.edgeLists;
  }

  byId(id: string): NodeRow | undefined {
    return this.connection.get(`${NODE} WHERE n.key = ?`, id);
  }

  byRefs(refs: Iterable<number>): Map<number, NodeRow> {
    return new Map(
      this.connection.all<NodeRow>(`${NODE} WHERE n.id ${IN_LIST}`, jsonList(refs)).map((row) => [row.ref, row]),
    );
  }

  ownerOf({ owner }: NodeRow): NodeRow | undefined {
    return owner === null ? undefined : this.connection.get(`${NODE} WHERE n.id = ?`, owner);
  }

  named(name: string): NodeRow[] {
    return this.connection.all(`${NODE} WHERE n.name = ? AND n.kind <> 'file'`, name);
  }

  /** The symbols that are known by this name somewhere, or in one file, without being declared with it. */
  alsoNamed(name: string, path?: string): NodeRow[] {
    return this.connection.all(
      `${NODE} WHERE n.key IN (SELECT target FROM aliases a JOIN files u ON u.id = a.file WHERE a.name = ? AND u.path = coalesce(?, u.path))`,
      name,
      path ?? null,
    );
  }

  withWords(words: readonly string[]): NodeRow[] {
    if (words.length === 0) return [];
    return this.connection.all(
      `${NODE} WHERE n.id IN (SELECT rowid FROM name_words WHERE name_words MATCH ?)`,
      nameWordsQuery(words),
    );
  }

  byIds(ids: Iterable<string>): NodeRow[] {
    return this.connection.all(`${NODE} WHERE n.key ${IN_LIST}`, jsonList(ids));
  }

  allNames(): string[] {
    return this.connection.column("SELECT DISTINCT name FROM nodes WHERE name IS NOT NULL");
  }

  symbolsIn(path: string): NodeRow[] {
    return this.connection.all(
      `${NODE} WHERE n.file = (SELECT id FROM files WHERE path = ?) AND n.kind <> 'file' ORDER BY n.line, n.end_line DESC, length(n.key), n.key`,
      path,
    );
  }

  /** The symbols that these own. Some languages declare them in other files. */
  ownedBy(refs: Iterable<number>): number[] {
    return this.connection.column(`SELECT id FROM nodes WHERE owner ${IN_LIST}`, jsonList(refs));
  }

  /** The innermost symbol around a line, or else its file. */
  around(path: string, line: number): NodeRow | undefined {
    return this.connection.get(
      `${NODE} WHERE n.file = (SELECT id FROM files WHERE path = ?) AND n.line <= ? AND n.end_line >= ?
       ORDER BY n.kind = 'file', n.line DESC, n.end_line DESC, length(n.key) LIMIT 1`,
      path,
      line,
      line,
    );
  }

  docOf(ref: number): string {
    return this.connection.value("SELECT doc FROM nodes WHERE id = ?", ref) ?? "";
  }

  decoratorsOf(ref: number): string[] {
    return JSON.parse(this.connection.value("SELECT decorators FROM nodes WHERE id = ?", ref) ?? "[]");
  }

  whereabouts(refs: Iterable<number>): Map<number, Whereabouts> {
    const parsed = this.connection.jsonRows<[number, string, string, FileRole, number, number | null]>(
      `SELECT json_group_array(json_array(n.id, n.key, f.path, f.role, n.line, n.passage)) FROM json_each(?) v
       CROSS JOIN nodes n ON n.id = v.value CROSS JOIN files f ON f.id = n.file`,
      sortedList(refs),
    );
    return new Map(parsed.map(([ref, id, path, role, line, passage]) => [ref, { id, path, role, line, passage }]));
  }

  /** The nodes that edges still refer to, although their symbols are not declared at the moment. */
  placeholders(): Set<number> {
    return new Set(this.connection.column<number>("SELECT id FROM nodes WHERE file IS NULL"));
  }

  adjacent(refs: Iterable<number>, step: Step): number[] {
    const found = new Set<number>();
    this.edges.forEach(refs, step, (_, far) => found.add(far));
    return [...found];
  }

  /** Follows the `overrides` edges from a body to its prototype. A true override has an owner of its own. */
  acrossDefinitions(refs: readonly number[], direction: Step["direction"], families: readonly string[]): number[] {
    this.families ??= new Set(this.connection.column<string>("SELECT DISTINCT family FROM files"));
    if (refs.length === 0 || !families.some((family) => this.families?.has(family))) return [];
    const { far, filter } = clauses({ direction, kinds: ["overrides"] });
    return this.connection.column(
      `SELECT DISTINCT e.${far} FROM edges e CROSS JOIN nodes body ON body.id = e.source
       CROSS JOIN nodes prototype ON prototype.id = e.target CROSS JOIN files f ON f.id = body.file
       WHERE ${filter} AND f.family ${IN_LIST} AND (body.owner IS NULL OR body.owner = prototype.owner)`,
      jsonList(refs),
      jsonList(families),
    );
  }

  /** The lines of the edges between some near nodes and one far node. */
  linesBetween(nearRefs: Iterable<number>, farRef: number, step: Step): number[] {
    return this.between("line", nearRefs, farRef, step);
  }

  hasBoundaries(): boolean {
    return this.connection.value("SELECT 1 FROM edges INDEXED BY edges_labelled WHERE label IS NOT NULL") === 1;
  }

  /** The routes or topics of the edges across a boundary between some near nodes and one far node. */
  labelsBetween(nearRefs: Iterable<number>, farRef: number, step: Step): string[] {
    return this.between("label", nearRefs, farRef, step);
  }

  /** The classes of those among the nodes that are constructors. */
  classesConstructedBy(refs: Iterable<number>): number[] {
    const all = [...refs];
    const constructors = "kind = 'constructor' AND owner IS NOT NULL";
    if (all.length < MANY_NODES && !this.constructors)
      return this.connection.column(
        `SELECT owner FROM nodes NOT INDEXED WHERE id ${IN_LIST} AND ${constructors}`,
        jsonList(all),
      );
    this.constructors ??= new Map(
      this.connection.jsonRows<[number, number]>(
        `SELECT json_group_array(json_array(id, owner)) FROM nodes INDEXED BY nodes_constructing WHERE ${constructors}`,
      ),
    );
    return all.flatMap((ref) => this.constructors?.get(ref) ?? []);
  }

  withoutConstructor(classes: Iterable<number>): number[] {
    return this.connection.column(
      `SELECT c.id FROM nodes c WHERE c.id ${IN_LIST} AND NOT EXISTS
         (SELECT 1 FROM nodes m WHERE m.owner = c.id AND m.kind = 'constructor')`,
      jsonList(classes),
    );
  }

  /** How many of the nodes are symbols in each file. */
  countByFile(refs: Iterable<number>): { path: string; role: FileRole; symbols: number }[] {
    return this.connection.all(
      `SELECT f.path, f.role, sum(n.kind <> 'file') AS symbols FROM nodes n CROSS JOIN files f ON f.id = n.file
       WHERE n.id ${IN_LIST} GROUP BY n.file`,
      jsonList(refs),
    );
  }

  /** Likewise by the file's row, which is several times quicker for many. */
  countByFileRow(refs: Iterable<number>): Map<number, number> {
    const rows = this.connection.jsonRows<number>(
      `SELECT json_group_array(n.file * 2 + (n.kind <> 'file')) FROM json_each(?) v
       CROSS JOIN nodes n INDEXED BY nodes_placed ON n.id = v.value WHERE n.file NOT NULL`,
      sortedList(refs),
    );
    const counts = new Map<number, number>();
    for (const row of rows) increment(counts, row >> 1, row & 1);
    return counts;
  }

  testsAmong(files: Iterable<number>): Set<number> {
    const rows = this.connection.jsonRows<number>(
      "SELECT json_group_array(f.id) FROM json_each(?) v CROSS JOIN files f ON f.id = v.value WHERE f.role = 'test'",
      sortedList(files),
    );
    return new Set(rows);
  }

  /** The paths of the files with the highest counts. */
  leadingFiles(counts: readonly (readonly [file: number, count: number])[], limit: number): string[] {
    const least = counts.map(([, count]) => count).sort((a, b) => b - a)[limit - 1] ?? 0;
    return this.connection.column(
      "SELECT f.path FROM json_each(?) v CROSS JOIN files f ON f.id = CAST(v.key AS INTEGER) ORDER BY v.value DESC, f.path LIMIT ?",
      JSON.stringify(Object.fromEntries(counts.filter(([, count]) => count >= least))),
      limit,
    );
  }

  /** How many edges lead to each node. */
  usesOf(refs: Iterable<number>): Map<number, number> {
    const rows = this.connection.jsonRows<[number, number]>(
      "SELECT json_group_array(json_array(value, (SELECT count(*) FROM edges WHERE target = value))) FROM json_each(?)",
      sortedList(refs),
    );
    return new Map(rows);
  }

  /** The unresolved calls in a node that bear the name of some symbol, and so may be missing from its callees. */
  unresolvedIn({ ref, path }: NodeRow): UnresolvedCall[] {
    return this.connection.all(
      `SELECT f.path, u.line, u.name FROM files f JOIN unresolved u ON u.file = f.id
       WHERE f.path = ? AND u.source = ? AND NOT u.is_read AND EXISTS
         (SELECT 1 FROM nodes n JOIN files d ON d.id = n.file WHERE n.name = u.name AND d.family = f.family) ORDER BY u.line`,
      path,
      ref,
    );
  }

  /** Also those of a name that nothing declares. */
  hasUnresolvedCalls({ ref, path }: NodeRow): boolean {
    const sql =
      "SELECT 1 FROM files f JOIN unresolved u ON u.file = f.id WHERE f.path = ? AND u.source = ? AND NOT u.is_read";
    return this.connection.value(sql, path, ref) === 1;
  }

  private between<Value>(column: "line" | "label", nearRefs: Iterable<number>, farRef: number, step: Step): Value[] {
    const { far, filter } = clauses(step);
    return this.connection.column(
      `SELECT DISTINCT e.${column} FROM edges e WHERE ${filter} AND e.${far} = ? ORDER BY e.${column}`,
      jsonList(nearRefs),
      farRef,
    );
  }
}
