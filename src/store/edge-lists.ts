import { EDGE_KINDS, type EdgeKind } from "../model/graph.js";
import type { Connection } from "./connection.js";
import { codesOf } from "./edge-codes.js";

/** A walk along edges, against them (`in`) or with them (`out`). */
export interface Step {
  readonly direction: "in" | "out";
  readonly kinds: readonly EdgeKind[];
  /** Leave out the edges on which no override can step in. */
  readonly dynamicOnly?: boolean;
  /** Leave out those that only give a handler's address, as `{% url "cart" %}` does. */
  readonly withoutAddresses?: boolean;
}

export type VisitEdge = (near: number, far: number, isInferred: boolean) => void;

/** Past this many nodes, reading all of a small index takes less than a look-up for each. */
export const MANY_NODES = 2000;
const MAX_KEPT_NODES = 300_000;
const lastRead = new WeakMap<Connection, EdgeLists>();
const NONE: readonly number[] = [];
const OVERRIDES = EDGE_KINDS.indexOf("overrides");
/**
 * An edge is one number: its far node, then one bit that says if it gives an address, three for its kind, one for
 * `direct` and one for `inferred`. Of the derived edges, just those that give an address are direct.
 */
const NODE_UNIT = 64;
const ADDRESS = 32;
const packed = (far: string): string =>
  `${far} * ${NODE_UNIT} + (direct AND ordinal < 0) * ${ADDRESS} + kind * 4 + direct * 2 + inferred`;

/** In the order of the table, which makes each look-up land near the last. */
const sorted = (refs: Iterable<number>): number[] => Array.from(new Uint32Array([...refs]).sort());
export const sortedList = (refs: Iterable<number>): string => JSON.stringify(sorted(refs));

/**
 * The edges at some nodes, as plain numbers. A walk may reach a hundred thousand nodes, for which rows
 * as objects would take seconds, and the lists of callers and the impact pass the same ones.
 */
export class EdgeLists {
  private readonly incoming = new Map<number, readonly number[]>();
  private overridden: Map<number, readonly number[]> | undefined;

  private constructor(
    private readonly connection: Connection,
    private readonly state: string,
  ) {}

  /** What was read is kept while the index stays as it is, since the next question is often about the same nodes. */
  static of(connection: Connection): EdgeLists {
    const { state } = connection;
    const last = lastRead.get(connection);
    const lists =
      last?.state === state && last.incoming.size < MAX_KEPT_NODES ? last : new EdgeLists(connection, state);
    lastRead.set(connection, lists);
    return lists;
  }

  /** Visits all the edges of one near node before those of the next. */
  forEach(refs: Iterable<number>, step: Step, visit: VisitEdge): void {
    const nears = [...refs];
    if (nears.length === 0) return;
    const lists = step.direction === "in" ? this.into(nears) : this.outOf(nears, step.kinds);
    const kinds = step.kinds.reduce((mask, kind) => mask | (1 << EDGE_KINDS.indexOf(kind)), 0);
    const unwanted = (step.dynamicOnly ? 2 : 0) | (step.withoutAddresses ? ADDRESS : 0);
    for (const near of nears) {
      for (const edge of lists.get(near) ?? NONE) {
        const bits = edge % NODE_UNIT;
        if (kinds & (1 << ((bits >> 2) & 7)) && !(bits & unwanted))
          visit(near, (edge - bits) / NODE_UNIT, (bits & 1) === 1);
      }
    }
  }

  private into(nears: readonly number[]): Map<number, readonly number[]> {
    const unknown = nears.filter((ref) => !this.incoming.has(ref));
    return this.readInto(
      this.incoming,
      unknown,
      `SELECT group_concat(${packed("source")}) FROM edges WHERE target = value`,
    );
  }

  private outOf(nears: readonly number[], kinds: readonly EdgeKind[]): Map<number, readonly number[]> {
    const codes = codesOf(kinds);
    if (codes !== String(OVERRIDES) || (nears.length < MANY_NODES && !this.overridden)) {
      const edges = `SELECT group_concat(${packed("target")}) FROM edges WHERE source = value AND kind IN (${codes})`;
      return this.readInto(new Map(), nears, edges);
    }
    this.overridden ??= new Map(
      JSON.parse(
        this.connection.value<string>(
          `SELECT '[' || coalesce(group_concat(entry), '') || ']' FROM (SELECT '[' || source || ',[' || group_concat(${packed("target")}) || ']]' AS entry
           FROM edges INDEXED BY edges_overriding WHERE kind = ${OVERRIDES} GROUP BY source)`,
        ) as string,
      ),
    );
    return this.overridden;
  }

  private readInto(
    lists: Map<number, readonly number[]>,
    nears: readonly number[],
    edges: string,
  ): Map<number, readonly number[]> {
    if (nears.length === 0) return lists;
    const refs = sorted(nears);
    const sql = `SELECT group_concat(coalesce((${edges}), ''), '],[') FROM json_each(?)`;
    const found: number[][] = JSON.parse(`[[${this.connection.value<string>(sql, JSON.stringify(refs))}]]`);
    found.forEach((list, at) => {
      lists.set(refs[at] as number, list);
    });
    return lists;
  }
}
