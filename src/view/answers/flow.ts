import type { QueryContext } from "../../query/context.js";
import { endNamed } from "../../query/flows/ends.js";
import { type Flows, flows } from "../../query/flows/flows.js";
import type { Finding, NoSingleMatch } from "../../query/replies.js";

/** The page offers the candidates of an `unclear` end, so it must know which end that is. */
export type Flow = Flows | (NoSingleMatch & { readonly unclear: "from" | "to" });

const LIMIT = 25;

export function flowBetween(context: QueryContext, from: string, to: string): Finding<Flow> {
  const { body, ...finding } = flows(context, { symbol: from, depth: 1, offset: 1, limit: LIMIT }, to);
  if (body.node !== null) return { ...finding, body };
  const unclear = "type" in endNamed(context, from, undefined) ? "from" : "to";
  // The first note names the tool's parameter.
  return { ...finding, body: { ...body, unclear }, notes: finding.notes.slice(1) };
}
