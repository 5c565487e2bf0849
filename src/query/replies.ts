import type { ResolverStatus } from "../model/graph.js";
import type { NodeRow } from "../store/graph-reader.js";

// These shapes are the public JSON, hence the snake case.

export interface Node {
  readonly id: string;
  readonly name: string;
  readonly qualified_name: string;
  readonly kind: NodeRow["kind"] | "folder" | "cluster" | "dependency";
  readonly file_path: string;
  readonly line: number;
  readonly end_line: number;
  readonly signature: string;
  /** The route or topic by which it was found, or across which it is related. */
  readonly label?: string;
}

export interface RelatedNode extends Node {
  /** The lines of the sites, in the file of the edge's source. */
  readonly lines: readonly number[];
  /** The source of each of those lines. */
  readonly line_texts: readonly string[];
  readonly depth: number;
  /** The id of the interface or base member through which it was reached. */
  readonly via?: string;
  /** Past depth 1, the id of the node one step nearer. */
  readonly parent?: string;
  readonly inferred?: true;
  /** Across a boundary: whether it is the client that calls in, or the handler that is called. */
  readonly side?: "client" | "handler";
}

/** An occurrence of a name that is no edge, and is not known to be something else. */
export interface Mention {
  readonly file_path: string;
  readonly line: number;
  readonly text: string;
  readonly node_id: string;
  readonly why: "unresolved" | "unread" | "string" | "config" | "prose";
}

export interface Mentions {
  readonly mentions?: readonly Mention[];
  readonly mentions_total?: number;
  /** How many of them, from the first, could be uses. */
  readonly possible_uses?: number;
}

export interface Status {
  readonly resolver_status: ResolverStatus;
  readonly indexing: boolean;
  readonly truncated: boolean;
  readonly note?: string;
}

/** What a query finds, before the state of the index is added. */
export interface Finding<Body> {
  readonly body: Body;
  readonly truncated: boolean;
  readonly degraded: boolean;
  readonly notes: readonly string[];
}

/** The answer to a name that does not lead to exactly one thing. */
export type NoSingleMatch =
  | { readonly node: null; readonly candidates: readonly Node[]; readonly candidates_total: number }
  | ({ readonly node: null; readonly not_found: string; readonly suggestions: readonly Node[] } & Mentions);

export function toNode({ id, name, qualifiedName, kind, path, line, endLine, signature }: NodeRow): Node {
  return { id, name, qualified_name: qualifiedName, kind, file_path: path, line, end_line: endLine, signature };
}

/** A file without symbols, or a folder. */
export function pathNode(path: string, kind: "file" | "folder", lines = 1): Node {
  const name = path.split("/").findLast(Boolean) ?? ".";
  return { id: path, name, qualified_name: path, kind, file_path: path, line: 1, end_line: lines, signature: "" };
}

export interface Paging {
  /** 1-based. */
  readonly offset: number;
  readonly limit: number;
}

export function pageOf<Item>(items: readonly Item[], { offset, limit }: Paging): Item[] {
  return items.slice(offset - 1, offset - 1 + limit);
}

export function hasMore(total: number, { offset, limit }: Paging): boolean {
  return total > offset - 1 + limit;
}

/** Whether a page leaves some of a list out. Every page of such a list must be ranked in the same way. */
export function isPaged(total: number, { offset, limit }: Paging): boolean {
  return offset > 1 || total > limit;
}
