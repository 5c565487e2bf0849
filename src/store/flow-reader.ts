import { EDGE_KINDS, type EdgeKind } from "../model/graph.js";
import { type Connection, IN_LIST, jsonList } from "./connection.js";
import { sortedList } from "./edge-lists.js";
import type { NodeRow } from "./graph-reader.js";

/** An edge with all that decides whether control can pass along it. */
export interface FlowEdge {
  readonly source: number;
  readonly target: number;
  readonly targetKind: NodeRow["kind"];
  readonly line: number;
  /**
   * Two kinds are no stored edges. `holds` leads to a function that is written inside its source and given away there,
   * and `sends` to the handler of a message.
   */
  readonly kind: EdgeKind | "holds" | "sends";
  readonly inferred: boolean;
  readonly direct: boolean;
  readonly handsOn: boolean;
  /** Whether it only gives a handler's address, as `{% url "cart" %}` does. */
  readonly isAddress: boolean;
  readonly label: string | null;
}

/** A member that can run when something else is called: a method's override, or a part of a class. */
export interface Delegate {
  readonly called: number;
  readonly ref: number;
  /** A `hook` is a method that only tests and its overrides name. */
  readonly role: "override" | "constructor" | "initializer" | "hook";
  readonly inferred: boolean;
}

/** A method that calls nothing, with the kind and the signature of its owner. */
export interface EmptyMethod extends Pick<NodeRow, "ref" | "name" | "family" | "kind" | "signature"> {
  readonly owner: number;
}

export interface ClassUse extends Pick<FlowEdge, "source" | "target" | "line"> {
  readonly isConstruction: boolean;
}

export interface SiteOf {
  readonly source: number;
  readonly path: string;
  readonly line: number;
  readonly name: string;
}

const code = (kind: EdgeKind): number => EDGE_KINDS.indexOf(kind);
const MAX_BASES = 20;
const FLAG = { inferred: 1, direct: 2, handsOn: 4, derived: 8 } as const;
/** Whether the node `m` has an edge of some kinds from code that is no test, and no override of it that calls `super`. */
const usedOutsideTests = (kinds: string): string =>
  `EXISTS (SELECT 1 FROM edges u CROSS JOIN files uf ON uf.id = u.file WHERE u.target = m.id AND u.kind ${kinds}
     AND uf.role <> 'test' AND NOT EXISTS
       (SELECT 1 FROM edges WHERE source = u.source AND kind = ${code("overrides")} AND target = m.id))`;
type EdgeRow = [
  source: number,
  target: number,
  NodeRow["kind"],
  line: number,
  kind: number,
  flags: number,
  string | null,
];

/** Reads, for many nodes at once, where control can go next. */
export class FlowReader {
  constructor(private readonly connection: Connection) {}

  /** The calls and links in some nodes, and their references to `wanted` nodes or to what can hold code. */
  edgesFrom(refs: Iterable<number>, wanted: Iterable<number>): FlowEdge[] {
    const rows = this.connection.jsonRows<EdgeRow>(
      `SELECT json_group_array(json_array(e.source, e.target, t.kind, e.line, e.kind,
         e.inferred + e.direct * ${FLAG.direct} + e.hands_on * ${FLAG.handsOn} + (e.ordinal < 0) * ${FLAG.derived}, e.label))
       FROM json_each(?) v CROSS JOIN edges e INDEXED BY edges_by_source ON e.source = v.value
       CROSS JOIN nodes t INDEXED BY nodes_placed ON t.id = e.target
       WHERE e.kind IN (${code("calls")}, ${code("references")}, ${code("communicates_with")}) AND t.file NOT NULL AND (
         e.kind <> ${code("references")} OR t.kind IN ('function', 'method', 'constructor', 'variable')
         OR t.kind = 'class' AND e.hands_on OR +e.target ${IN_LIST}
         OR t.kind = 'field' AND EXISTS (SELECT 1 FROM edges h WHERE h.source = t.id AND h.hands_on))`,
      sortedList(refs),
      jsonList(wanted),
    );
    return rows.map(([source, target, targetKind, line, kind, flags, label]) => ({
      source,
      target,
      targetKind,
      line,
      kind: EDGE_KINDS[kind] as EdgeKind,
      inferred: (flags & FLAG.inferred) > 0,
      direct: (flags & FLAG.direct) > 0,
      handsOn: (flags & FLAG.handsOn) > 0,
      isAddress: (flags & FLAG.direct) > 0 && (flags & FLAG.derived) > 0,
      label,
    }));
  }

  /**
   * The functions that some nodes give away where they write them: the entries of an object, as in
   * `useQuery({ queryFn() {} })`, inline route handlers, and inner functions with a decorator.
   */
  heldBy(refs: Iterable<number>): FlowEdge[] {
    const rows = this.connection.jsonRows<[number, number, NodeRow["kind"], number]>(
      `SELECT json_group_array(json_array(o.id, n.id, n.kind, n.line)) FROM json_each(?) v
       CROSS JOIN nodes n ON n.owner = v.value CROSS JOIN nodes o INDEXED BY nodes_placed ON o.id = n.owner
       WHERE n.file = o.file AND n.kind IN ('function', 'method')
         AND o.kind IN ('function', 'method', 'constructor', 'variable', 'field')
         AND (n.kind = 'method' OR o.kind IN ('variable', 'field') OR n.decorators NOT NULL OR instr(n.name, ' ')
           OR EXISTS (SELECT 1 FROM dynamic_uses d WHERE d.target = n.key AND d.source = o.id))`,
      sortedList(refs),
    );
    const plain = {
      kind: "holds",
      inferred: false,
      direct: true,
      handsOn: true,
      isAddress: false,
      label: null,
    } as const;
    return rows.map(([source, target, targetKind, line]) => ({ source, target, targetKind, line, ...plain }));
  }

  /** Where some nodes name or construct a class. */
  classesUsedBy(refs: Iterable<number>): ClassUse[] {
    const rows = this.connection.jsonRows<[number, number, number, number]>(
      `SELECT json_group_array(json_array(e.source,
         iif(t.kind = 'constructor', (SELECT owner FROM nodes WHERE id = t.id), t.id), e.line, e.kind))
       FROM json_each(?) v CROSS JOIN edges e INDEXED BY edges_by_source ON e.source = v.value
       CROSS JOIN nodes t INDEXED BY nodes_placed ON t.id = e.target
       WHERE e.kind IN (${code("calls")}, ${code("references")}) AND t.kind IN ('class', 'struct', 'constructor')`,
      sortedList(refs),
    );
    return rows.map(([source, target, line, kind]) => ({
      source,
      target,
      line,
      isConstruction: kind === code("calls"),
    }));
  }

  /** The methods and functions that refer to some types, and that no code outside tests calls. */
  uncalledUsersOf(types: readonly number[]): number[] {
    return this.connection.column(
      `SELECT m.id FROM nodes m INDEXED BY nodes_placed CROSS JOIN files f ON f.id = m.file
       WHERE m.id IN (SELECT source FROM edges WHERE target ${IN_LIST} AND kind = ${code("references")})
         AND m.kind IN ('method', 'function') AND f.role <> 'test' AND NOT ${usedOutsideTests(`= ${code("calls")}`)}`,
      jsonList(types),
    );
  }

  /** The members that override some others, at any depth. */
  overridesOf(refs: Iterable<number>): Delegate[] {
    const rows = this.connection.jsonRows<[number, number, number]>(
      `WITH RECURSIVE below (called, ref, inferred) AS (
         SELECT e.target, e.source, e.inferred FROM json_each(?) v
           CROSS JOIN edges e ON e.target = v.value AND e.kind = ${code("overrides")}
         UNION SELECT b.called, e.source, max(b.inferred, e.inferred) FROM below b
           CROSS JOIN edges e ON e.target = b.ref AND e.kind = ${code("overrides")}
       )
       SELECT json_group_array(json_array(called, ref, inferred)) FROM
         (SELECT called, ref, min(inferred) AS inferred FROM below WHERE called <> ref GROUP BY called, ref)`,
      sortedList(refs),
    );
    return rows.map(([called, ref, inferred]) => ({ called, ref, role: "override", inferred: inferred === 1 }));
  }

  emptyMethodsAmong(refs: Iterable<number>): EmptyMethod[] {
    return this.connection.all(
      `SELECT n.id AS ref, n.name, n.owner, f.family, o.kind, o.signature FROM json_each(?) v
       CROSS JOIN nodes n ON n.id = v.value CROSS JOIN nodes o ON o.id = n.owner CROSS JOIN files f ON f.id = n.file
       WHERE n.kind = 'method' AND NOT EXISTS (SELECT 1 FROM edges WHERE source = v.value AND kind = ${code("calls")})`,
      sortedList(refs),
    );
  }

  /** What may run when some classes are constructed. A class that declares no constructor runs its base's. */
  partsOf(classes: Iterable<number>): Delegate[] {
    const rows = this.connection.jsonRows<[number, number, Delegate["role"], number]>(
      `WITH RECURSIVE line (called, class, depth, inferred, is_covered) AS (
         SELECT value, value, 0, 0, 0 FROM json_each(?)
         UNION SELECT l.called, e.target, l.depth + 1, max(l.inferred, e.inferred),
           l.is_covered OR EXISTS (SELECT 1 FROM nodes WHERE owner = l.class AND kind = 'constructor')
         FROM line l CROSS JOIN edges e ON e.source = l.class AND e.kind = ${code("extends")} WHERE l.depth < ${MAX_BASES}
       )
       SELECT json_group_array(json_array(l.called, m.id,
         CASE m.kind WHEN 'field' THEN 'initializer' WHEN 'method' THEN 'hook' ELSE m.kind END, l.inferred))
       FROM line l CROSS JOIN nodes m ON m.owner = l.class WHERE m.file NOT NULL AND CASE m.kind
         WHEN 'constructor' THEN NOT l.is_covered
         WHEN 'field' THEN EXISTS (SELECT 1 FROM edges WHERE source = m.id AND (kind = ${code("calls")} OR hands_on))
         WHEN 'method' THEN NOT ${usedOutsideTests(`<> ${code("overrides")}`)}
       END`,
      sortedList(classes),
    );
    return rows.map(([called, ref, role, inferred]) => ({ called, ref, role, inferred: inferred === 1 }));
  }

  /** The unresolved calls in some nodes that bear the name of some symbol outside tests, and so may lead on. */
  unresolvedIn(refs: Iterable<number>): SiteOf[] {
    return this.connection.all(
      `SELECT u.source, f.path, u.line, u.name FROM unresolved u CROSS JOIN files f ON f.id = u.file
       WHERE u.file IN (SELECT file FROM nodes WHERE id ${IN_LIST}) AND +u.source ${IN_LIST} AND NOT u.is_read AND EXISTS
         (SELECT 1 FROM nodes n CROSS JOIN files d ON d.id = n.file WHERE n.name = u.name AND d.family = f.family AND d.role <> 'test')`,
      ...Array<string>(2).fill(jsonList(refs)),
    );
  }

  hasDynamicUsesIn(refs: ReadonlyMap<number, unknown>): boolean {
    return this.connection.column<number>("SELECT DISTINCT source FROM dynamic_uses").some((ref) => refs.has(ref));
  }

  /** The calls by a computed name in some nodes, each with the start of that name. */
  dynamicCallsIn(refs: Iterable<number>): SiteOf[] {
    return this.connection.all(
      `SELECT DISTINCT d.source, f.path, d.line, d.prefix AS name FROM dynamic_uses d CROSS JOIN files f ON f.id = d.file
       WHERE d.file IN (SELECT file FROM nodes WHERE id ${IN_LIST}) AND +d.source ${IN_LIST} AND d.is_call
         AND d.reaches IN ('members', 'unknown')`,
      ...Array<string>(2).fill(jsonList(refs)),
    );
  }
}
