import { EDGE_KINDS } from "../model/graph.js";
import type { Connection } from "./connection.js";

const KIND = `CASE e.kind ${EDGE_KINDS.map((kind, code) => `WHEN ${code} THEN '${kind}'`).join(" ")} END`;

const QUERIES = [
  `SELECT json_object('type', 'file', 'file_path', path, 'language', language,
     'status', iif(fault_cause IS NULL AND resolved_at >= 0, 'ok', 'degraded'))
   FROM files WHERE family IS NOT NULL ORDER BY path`,
  `SELECT json_object('type', 'symbol', 'id', n.key, 'name', n.name, 'kind', n.kind, 'file_path', f.path,
     'line', n.line, 'end_line', n.end_line)
   FROM nodes n JOIN files f ON f.id = n.file WHERE n.kind <> 'file' ORDER BY f.path, n.line, n.key`,
  `SELECT json_patch(json_object('type', 'edge', 'kind', ${KIND}, 'from', s.key, 'to', t.key, 'file_path', f.path,
     'line', e.line, 'resolution', iif(e.inferred, 'inferred', 'exact')), json_object('label', e.label))
   FROM edges e JOIN files f ON f.id = e.file JOIN nodes s ON s.id = e.source JOIN nodes t ON t.id = e.target
   WHERE s.file IS NOT NULL AND t.file IS NOT NULL ORDER BY f.path, e.line, e.kind, s.key, t.key, e.inferred, e.label`,
];

/** The graph as JSON Lines, in an order that depends on nothing but the graph. */
export function exportRows(connection: Connection): string[] {
  return connection.read(() => QUERIES.flatMap((sql) => connection.column<string>(sql)));
}
