import { type DynamicUse, passesOnKey } from "../model/facts.js";
import { EDGE_KINDS, type EdgeKind, type SymbolKind } from "../model/graph.js";
import { type Connection, IN_LIST, jsonList } from "./connection.js";
import { codesOf } from "./edge-codes.js";
import { DEPENDENTS, keyList } from "./work/key-numbers.js";

export interface Use {
  readonly source: number;
  readonly target: number;
  readonly line: number;
  readonly isCall: 0 | 1;
  readonly inferred: 0 | 1;
  /** Whether it is a request or a message. */
  readonly isRemote: 0 | 1;
  /** If the target is a handler: `{% url "cart" %}` gives its address, and does not run it. */
  readonly isByRouteName: 0 | 1;
}

export interface DynamicUseRow extends Pick<DynamicUse, "line" | "reaches" | "prefix"> {
  /** The symbol or file around it. */
  readonly source: number;
  readonly path: string;
  readonly isCall: 0 | 1;
}

export interface NodeEndpoint {
  readonly ref: number;
  readonly label: string;
  readonly serves: 0 | 1;
}

const DYNAMIC_USE = "SELECT DISTINCT d.source, f.path, d.line, d.reaches, d.prefix, d.is_call AS isCall";

/** Reads what depends, or may depend, on many nodes at once. */
export class DependentsReader {
  constructor(private readonly connection: Connection) {}

  /** With `dynamicOnly`, the edges on which no override can step in are left out. */
  usesOf(refs: Iterable<number>, kinds: readonly EdgeKind[], dynamicOnly = false): Use[] {
    const codes = codesOf(kinds);
    return this.connection.all(
      `SELECT source, target, line, kind = ${EDGE_KINDS.indexOf("calls")} AS isCall, inferred,
         kind = ${EDGE_KINDS.indexOf("communicates_with")} AS isRemote,
         ordinal < 0 AND label IS NULL AND kind = ${EDGE_KINDS.indexOf("references")} AS isByRouteName
       FROM edges WHERE target ${IN_LIST} AND kind IN (${codes})${dynamicOnly ? " AND NOT direct" : ""}`,
      jsonList(refs),
    );
  }

  dynamicUses(reaches: DynamicUse["reaches"], targets: Iterable<number>): DynamicUseRow[] {
    return this.connection.all(
      `${DYNAMIC_USE} FROM nodes n CROSS JOIN dynamic_uses d ON d.target = n.key CROSS JOIN files f ON f.id = d.file
       WHERE n.id ${IN_LIST} AND d.reaches = ? ORDER BY f.path, d.line`,
      jsonList(targets),
      reaches,
    );
  }

  /** The files that pass on all the exports of these, as `export *` does. */
  reexportersOf(files: Iterable<number>): number[] {
    const paths = this.connection.column<string>(`SELECT key FROM nodes WHERE id ${IN_LIST}`, jsonList(files));
    return this.connection.column(
      `SELECT id FROM nodes WHERE key IN (SELECT path FROM files WHERE id IN (${DEPENDENTS}))`,
      keyList(paths.map(passesOnKey)),
    );
  }

  /** Those on an unknown receiver that may build this name. */
  dynamicUsesOfUnknown({ name, family }: { name: string; family: string }, needsPrefix: boolean): DynamicUseRow[] {
    const prefixes = Array.from({ length: name.length + 1 }, (_, length) => name.slice(0, length));
    return this.connection.all(
      `${DYNAMIC_USE} FROM dynamic_uses d CROSS JOIN files f ON f.id = d.file
       WHERE d.target IS NULL AND d.reaches = 'unknown' AND d.prefix ${IN_LIST} AND f.family = ? ORDER BY f.path, d.line`,
      jsonList(prefixes.slice(needsPrefix ? 1 : 0)),
      family,
    );
  }

  dynamicUsesByPasting({ name, family }: { name: string; family: string }): DynamicUseRow[] {
    return this.connection.all(
      `${DYNAMIC_USE} FROM dynamic_uses d CROSS JOIN files f ON f.id = d.file
       WHERE d.target IS NULL AND d.reaches = 'pasted name' AND ? GLOB d.prefix AND f.family = ? ORDER BY f.path, d.line`,
      name,
      family,
    );
  }

  /** The members that have one of these names, each with the kind and the signature of its owner. */
  membersNamed(
    names: Iterable<string>,
  ): { ref: number; name: string; family: string; kind: SymbolKind; signature: string }[] {
    return this.connection.all(
      `SELECT n.id AS ref, n.name, f.family, o.kind, o.signature
       FROM nodes n CROSS JOIN nodes o ON o.id = n.owner CROSS JOIN files f ON f.id = n.file WHERE n.name ${IN_LIST}`,
      jsonList(names),
    );
  }

  /** The lines of a file that only import or export names. */
  importLinesOf(path: string): number[] {
    return this.connection.column("SELECT value FROM files f, json_each(f.import_lines) WHERE f.path = ?", path);
  }

  wildcardImportersOf(path: string): string[] {
    const sql = "SELECT f.path FROM imports i CROSS JOIN files f ON f.id = i.file WHERE i.target = ? AND i.is_wildcard";
    return this.connection.column(sql, path);
  }

  /** The lines of a file on which this name leads to a symbol that is declared now. */
  linesResolving(path: string, name: string): number[] {
    return this.connection.column(
      `SELECT e.line FROM files f CROSS JOIN edges e ON e.file = f.id CROSS JOIN nodes n ON n.id = e.target
       WHERE f.path = ? AND n.name = ? AND n.file IS NOT NULL`,
      path,
      name,
    );
  }

  /** The imports that lead to no source file, and whose specifier holds a word. */
  strayImports(word: string): { path: string; specifier: string; outcome: string }[] {
    return this.connection.all(
      `SELECT f.path, i.specifier, i.outcome FROM imports i CROSS JOIN files f ON f.id = i.file
       WHERE i.target IS NULL AND (instr(i.specifier, ?) OR i.outcome = 'missing')`,
      word,
    );
  }

  endpointsOf(ids: Iterable<string>): NodeEndpoint[] {
    return this.connection.all(
      `SELECT n.id AS ref, p.label, p.serves FROM endpoints p CROSS JOIN nodes n ON n.key = p.node
       WHERE p.node ${IN_LIST} ORDER BY p.label`,
      jsonList(ids),
    );
  }

  /** Whether a file uses a server's framework, and whether it is known to register or mount a route. */
  servingIn(path: string): { hasFramework: boolean; hasRoutes: boolean } {
    const kinds = this.connection.column<string | null>(
      `SELECT fact.value ->> 'is' FROM scans s
       LEFT JOIN json_each(s.found, '$.facts') fact ON fact.value ->> 'file' = ?
       WHERE s.side IN ('serves', 'annotations') AND (s.path = ? OR instr(s.found, '"file":' || json_quote(?)))`,
      path,
      path,
      path,
    );
    return { hasFramework: kinds.length > 0, hasRoutes: kinds.some((kind) => kind === "route" || kind === "mount") };
  }

  /** The routes and topics that some nodes send to. */
  labelsSentBy(refs: Iterable<number>): NodeEndpoint[] {
    return this.connection.all(
      `SELECT DISTINCT source AS ref, label, 0 AS serves FROM edges WHERE source ${IN_LIST} AND label IS NOT NULL ORDER BY label`,
      jsonList(refs),
    );
  }

  sourceFiles(): { path: string; family: string; isTest: 0 | 1 }[] {
    return this.connection.all(
      "SELECT path, family, role = 'test' AS isTest FROM files WHERE family IS NOT NULL AND skipped IS NULL ORDER BY path",
    );
  }
}
