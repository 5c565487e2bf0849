// A stretch of a symbol's or a file's source, as `info` gives it, with what that declares.
import type { QueryContext } from "../../query/context.js";
import { info } from "../../query/overview/info.js";
import { type Finding, type Node, toNode } from "../../query/replies.js";

export interface SourceRequest {
  readonly id: string;
  /** A line of the file that the stretch must hold. */
  readonly line?: number | undefined;
}

export type Source =
  | { readonly node: null }
  | {
      readonly node: Node;
      readonly docstring: string;
      /** The number in the file of the first of the `lines`. */
      readonly first: number;
      readonly lines: readonly string[];
      /** Whether the graph has it. A config or a doc is only text. */
      readonly is_code: boolean;
      readonly members: readonly Node[];
      readonly members_total: number;
    };

const LINES = 1000;
const LINES_BEFORE = 40;
const MEMBERS = 200;

export function sourceOf(context: QueryContext, { id, line = 0 }: SourceRequest): Finding<Source> {
  const read = (offset: number): ReturnType<typeof info> =>
    info(context, { target: id, mode: "source", offset, limit: LINES });
  const start = read(1);
  if (!("source" in start.body)) return { ...start, body: { node: null } };
  const { node, docstring, lines_total } = start.body;
  const wanted = Math.min(line - node.line + 1, lines_total);
  const offset = wanted > LINES ? wanted - LINES_BEFORE : 1;
  const { body } = offset > 1 ? read(offset) : start;
  const numbered = "source" in body && body.source ? body.source.split("\n") : [];
  const row = context.graph.byId(node.id);
  const owner = row?.kind === "file" ? null : row?.ref;
  const members = context.graph.symbolsIn(node.file_path).filter((symbol) => symbol.owner === owner);
  return {
    ...start,
    body: {
      node,
      docstring,
      first: node.line + offset - 1,
      lines: numbered.map((text) => text.slice(text.indexOf("\t") + 1)),
      is_code: row !== undefined,
      members: members.slice(0, MEMBERS).map(toNode),
      members_total: members.length,
    },
  };
}
