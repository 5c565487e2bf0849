import { getOrCreate } from "../model/collections.js";
import { DEPENDENCY_PREFIX } from "../model/dependencies.js";
import { compareText, EDGE_KINDS } from "../model/graph.js";
import type { Connection } from "./connection.js";
import { DependencyTable } from "./dependency-table.js";
import { GraphReader } from "./graph-reader.js";

const KIND = `CASE e.kind ${EDGE_KINDS.map((kind, code) => `WHEN ${code} THEN '${kind}'`).join(" ")} END`;

const QUERIES = [
  `SELECT json_object('type', 'file', 'file_path', path, 'language', coalesce(f.language, t.language),
     'status', iif(fault_cause IS NULL AND (resolved_at >= 0 OR family IS NULL), 'ok', 'degraded'))
   FROM files f LEFT JOIN templates t USING (path) WHERE family IS NOT NULL OR t.language IS NOT NULL ORDER BY path`,
  `SELECT json_object('type', 'symbol', 'id', n.key, 'name', n.name, 'kind', n.kind, 'file_path', f.path,
     'line', n.line, 'end_line', n.end_line)
   FROM nodes n JOIN files f ON f.id = n.file WHERE n.kind <> 'file' ORDER BY f.path, n.line, n.key`,
  `SELECT json_patch(json_object('type', 'edge', 'kind', ${KIND}, 'from', s.key, 'to', t.key, 'file_path', f.path,
     'line', e.line, 'resolution', iif(e.inferred, 'inferred', 'exact')), json_object('label', e.label))
   FROM edges e JOIN files f ON f.id = e.file JOIN nodes s ON s.id = e.source JOIN nodes t ON t.id = e.target
   WHERE s.file IS NOT NULL AND t.file IS NOT NULL ORDER BY f.path, e.line, e.kind, s.key, t.key, e.inferred, e.label`,
];

/** The graph as JSON Lines, in an order that depends on nothing but the graph. */
export function exportRows(connection: Connection, withDependencies = false): string[] {
  return connection.read(() => [
    ...QUERIES.flatMap((sql) => connection.column<string>(sql)),
    ...(withDependencies ? dependencyRows(connection) : []),
  ]);
}

/** A node for each package or name that is used, and then the edges to those. */
function dependencyRows(connection: Connection): string[] {
  const table = new DependencyTable(connection);
  const sites = table.all();
  const sources = new GraphReader(connection).whereabouts(new Set(sites.map(({ source }) => source)));
  const ids = new Map<string, string>();
  const edges = sites.map((site) => ({
    type: "edge",
    kind: site.kind,
    from: sources.get(site.source)?.id ?? site.filePath,
    to: getOrCreate(ids, site.id, () => table.idOf(site)),
    file_path: site.filePath,
    line: site.line,
    resolution: site.inferred ? "inferred" : "exact",
  }));
  const nodes = [...new Set(ids.values())].sort().map((id) => {
    const [inPackage, name = ""] = id.slice(DEPENDENCY_PREFIX.length).split(/#(.*)/);
    return JSON.stringify({ type: "dependency", id, package: inPackage, name });
  });
  const rows = edges
    .map((edge) => ({ edge, text: JSON.stringify(edge) }))
    .sort(
      (a, b) =>
        compareText(a.edge.file_path, b.edge.file_path) || a.edge.line - b.edge.line || compareText(a.text, b.text),
    );
  return [...nodes, ...rows.map(({ text }) => text)];
}
