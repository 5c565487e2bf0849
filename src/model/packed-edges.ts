// A file has ten edges for each symbol. As objects with two ids each, they take longer to pass from a host to the writer
// than to store.
import type { EdgeFact, FileFacts } from "./facts.js";
import { EDGE_KINDS } from "./graph.js";

export interface PackedEdges {
  readonly ids: readonly string[];
  /** For each edge: the places of its two ends in `ids`, its line, its kind with the flags below, and its column. */
  readonly numbers: Int32Array;
}

export const NUMBERS_OF_AN_EDGE = 5;
export const NO_COLUMN = -1;
export const EDGE_BITS = { kind: 255, inferred: 256, direct: 512, handsOn: 1024 } as const;

/** Facts as the writer takes them. Those from a host have all of their edges in `packedEdges`. */
export interface SentFacts extends FileFacts {
  readonly packedEdges?: PackedEdges;
}

export const packedForSending = (facts: FileFacts): SentFacts => ({
  ...facts,
  edges: [],
  packedEdges: packEdges(facts.edges),
});

export function packEdges(edges: readonly EdgeFact[]): PackedEdges {
  const places = new Map<string, number>();
  const placeOf = (id: string): number => places.get(id) ?? places.set(id, places.size).size - 1;
  const numbers = new Int32Array(NUMBERS_OF_AN_EDGE * edges.length);
  let at = 0;
  for (const { from, to, line, column = NO_COLUMN, kind, resolution, direct, handsOn } of edges) {
    numbers[at++] = placeOf(from);
    numbers[at++] = placeOf(to);
    numbers[at++] = line;
    numbers[at++] =
      EDGE_KINDS.indexOf(kind) |
      (resolution === "inferred" ? EDGE_BITS.inferred : 0) |
      (direct ? EDGE_BITS.direct : 0) |
      (handsOn ? EDGE_BITS.handsOn : 0);
    numbers[at++] = column;
  }
  return { ids: [...places.keys()], numbers };
}
