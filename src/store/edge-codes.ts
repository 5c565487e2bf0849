import { EDGE_KINDS, type EdgeKind } from "../model/graph.js";

/** Kinds of edges by the numbers that they are stored as, for `kind IN (…)`. */
export const codesOf = (kinds: readonly EdgeKind[]): string => kinds.map((kind) => EDGE_KINDS.indexOf(kind)).join(", ");
