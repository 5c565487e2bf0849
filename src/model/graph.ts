export type SymbolKind =
  | "function"
  | "method"
  | "constructor"
  | "class"
  | "interface"
  | "trait"
  | "struct"
  | "enum"
  | "enum_member"
  | "type"
  | "namespace"
  | "field"
  | "variable"
  | "macro";

/** The store keeps an edge's kind as its position in this list, so new kinds go at the end. */
export const EDGE_KINDS = [
  "calls",
  "references",
  "imports",
  "extends",
  "implements",
  "overrides",
  "communicates_with",
] as const;
export type EdgeKind = (typeof EDGE_KINDS)[number];

/** What a file is for. Tests and generated files rank lower, and tests are counted apart in an impact. */
export type FileRole = "main" | "test" | "generated";

export type Resolution = "exact" | "inferred";
export type ResolverStatus = "ok" | "degraded";

/** Builds an id. Paths and names may hold `#` themselves, so an id is looked up whole and never split. */
export function symbolId(path: string, localId: string): string {
  return `${path}#${localId}`;
}

/** Orders text by code units, so that output is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
