import type { FileRole } from "../../model/graph.js";
import { type Connection, IN_LIST, jsonList } from "../connection.js";
import type { GraphReader, NodeRow } from "../graph-reader.js";

/** What `placesOf` finds. `at` is the index, in the list that was asked for, of the value that matched. */
export type NodeHit = readonly [at: number, ref: number, path: string, role: FileRole];

const SECTION = `SELECT -s.id AS ref, s.key AS id, s.name, s.qualified_name AS qualifiedName, s.kind, NULL AS owner, f.path,
  f.role, '' AS family, s.line, s.end_line AS endLine, s.signature, s.passage
  FROM sections s CROSS JOIN files f ON f.id = s.file`;

export const isSection = ({ ref }: Pick<NodeRow, "ref">): boolean => ref < 0;

/** Reads all that `search` ranks: the nodes, and the sections of unparsed code as rows whose refs are negative. */
export class SearchReader {
  constructor(
    private readonly connection: Connection,
    private readonly graph: GraphReader,
  ) {}

  byRefs(refs: readonly number[]): NodeRow[] {
    const sections = this.sections(`s.id ${IN_LIST}`, jsonList(refs.map((ref) => -ref)));
    return [...this.graph.byRefs(refs).values(), ...sections];
  }

  byIds(ids: readonly string[]): NodeRow[] {
    return [...this.graph.byIds(ids), ...this.sections(`s.key ${IN_LIST}`, jsonList(ids))];
  }

  named(name: string): NodeRow[] {
    return [
      ...this.graph.named(name),
      ...this.sections("s.name = ? COLLATE NOCASE AND s.name = ? AND s.kind <> 'file'", name, name),
    ];
  }

  /** The sections that have this id, or whose name begins like the last part of this one, in any case. */
  sectionsLike(name: string): NodeRow[] {
    const start = name.slice(name.lastIndexOf(".") + 1);
    const isLike = "s.name COLLATE NOCASE BETWEEN ? AND ? || char(1114111)";
    return start ? this.sections(`(s.key = ? OR ${isLike}) AND s.kind <> 'file'`, name, start, start) : [];
  }

  docOf({ ref }: NodeRow): string {
    if (ref > 0) return this.graph.docOf(ref);
    return this.connection.value("SELECT doc FROM sections WHERE id = ?", -ref) ?? "";
  }

  /** Just enough of each row to decide whether it is worth reading. The values are refs, or the hashes of passages. */
  placesOf(column: "id" | "passage", values: readonly number[]): NodeHit[] {
    return this.connection.jsonRows(
      `WITH v AS (SELECT key, value FROM json_each(?))
       SELECT json_group_array(json_array(at, ref, f.path, f.role)) FROM (
         SELECT v.key AS at, n.id AS ref, n.file FROM v CROSS JOIN nodes n ON n.${column} = v.value UNION ALL
         SELECT v.key, -s.id, s.file FROM v CROSS JOIN sections s ON s.${column} = ${column === "id" ? "-" : ""}v.value
       ) r CROSS JOIN files f ON f.id = r.file`,
      jsonList(values),
    );
  }

  /** Each row of some files, as the ref of the whole file and its own. */
  refsInFiles(files: readonly number[]): [file: number, ref: number][] {
    return this.connection.jsonRows(
      `WITH v AS (SELECT value FROM json_each(?)) SELECT json_group_array(json_array(whole, ref)) FROM (
         SELECT o.id AS whole, n.id AS ref FROM v CROSS JOIN nodes o ON o.id = v.value CROSS JOIN nodes n ON n.file = o.file
         UNION ALL
         SELECT -o.id, -s.id FROM v CROSS JOIN sections o ON o.id = -v.value CROSS JOIN sections s ON s.file = o.file
       )`,
      jsonList(files),
    );
  }

  private sections(condition: string, ...values: string[]): NodeRow[] {
    return this.connection.all(`${SECTION} WHERE ${condition}`, ...values);
  }
}
