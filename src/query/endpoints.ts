// Finding symbols by a route or a topic.
import { compareText } from "../model/graph.js";
import { ANY, isLiteral, REST, segmentsOf, takes } from "../model/route-paths.js";
import type { Endpoint } from "../store/boundary-tables.js";
import type { NodeRow } from "../store/graph-reader.js";
import { addressIn, isTopic } from "./boundaries/addresses.js";
import type { QueryContext } from "./context.js";

export interface FoundEndpoint {
  readonly row: NodeRow;
  readonly label: string;
  readonly serves: boolean;
}

const ROUTE = /^(?:(get|post|put|patch|delete|head|options|any)\s+)?(?:https?:\/\/[^/\s]+)?…?(\/\S*)$/i;

/**
 * Those that serve a route, however its parameters are written or filled, or that serve or send to a topic. With
 * `orPart`, a path also finds the routes that hold it.
 */
export function endpointsNamed(context: QueryContext, text: string, orPart = false): FoundEndpoint[] {
  const [, method, path] = text.match(ROUTE) ?? [];
  const found = path === undefined ? withTopic(context, text) : withRoute(context, method?.toUpperCase(), path, orPart);
  const rows = new Map(context.graph.byIds(found.map(({ node }) => node)).map((row) => [row.id, row]));
  const byNode = new Map<string, FoundEndpoint>();
  for (const { node, label, serves } of found) {
    const [row, before] = [rows.get(node), byNode.get(node)];
    if (row)
      byNode.set(
        node,
        before ? { ...before, label: [...new Set([before.label, label])].join(", ") } : { row, label, serves },
      );
  }
  return [...byNode.values()];
}

/** The label that a route would have, if the text is written as one. */
export function asRouteLabel(text: string): string | undefined {
  const [, method = "ANY", path] = text.trim().match(ROUTE) ?? [];
  return path && `${method.toUpperCase()} ${path}`;
}

function withTopic({ boundaries }: QueryContext, text: string): Endpoint[] {
  // A gRPC method is also written `/package.Service/Method`.
  const wanted = text.replace(/^\/?([a-z][\w.]*\.)(?=[A-Z]\w*\/\w+$)/, "");
  return boundaries
    .endpointsLike(wanted)
    .filter(
      ({ label }) =>
        `${label}/`.startsWith(`${wanted}/`) ||
        addressIn(label) === wanted ||
        addressIn(label).split("/").includes(wanted),
    )
    .filter(({ label }) => isTopic(label))
    .sort((a, b) => Number(b.serves) - Number(a.serves) || compareText(a.node, b.node));
}

function withRoute(context: QueryContext, method: string | undefined, path: string, orPart: boolean): Endpoint[] {
  // Some frameworks ignore case, so another spelling is the next best thing.
  const segmentsIn = (text: string): string[] => segmentsOf(text).map((segment) => segment.toLowerCase());
  const spelled = segmentsOf(path).filter(isLiteral);
  const asked = segmentsIn(path.replace(/\$\{[^}]*\}/g, "{x}")).map((segment) =>
    /^⟦[^*]*⟧$/.test(segment) ? ANY : segment,
  );
  const rankOf = (label: string): number => {
    const served = segmentsIn(addressIn(label).replace(/^…/, ""));
    const fitsAt = (start: number): boolean =>
      asked.every((segment, at) => served[start + at] === segment || takes(served[start + at] ?? "", segment));
    const rest = served.indexOf(REST);
    if (served.length === asked.length && fitsAt(0))
      return served.filter((segment, at) => isLiteral(segment) !== isLiteral(asked[at] ?? "")).length;
    if (
      rest > 0 &&
      asked.length > rest &&
      served.slice(0, rest).every((segment, at) => takes(segment, asked[at] ?? ""))
    )
      return 50;
    const isPart = orPart && asked.some(isLiteral) && served.some((segment, at) => segment === asked[0] && fitsAt(at));
    return isPart ? 100 + served.length : Number.POSITIVE_INFINITY;
  };
  const ranked = context.boundaries
    .endpointsLike(asked[0] !== undefined && isLiteral(asked[0]) ? `/${asked[0]}` : "/")
    .filter(
      ({ label }) =>
        !isTopic(label) && (!method || method === "ANY" || label.startsWith(`${method} `) || label.startsWith("ANY ")),
    )
    .map((endpoint) => {
      const isSpelledAlike = spelled.every((segment) => endpoint.label.includes(segment));
      return { endpoint, rank: rankOf(endpoint.label) + (isSpelledAlike ? 0 : 0.5) };
    })
    .filter(({ rank }) => Number.isFinite(rank))
    .sort(
      (a, b) =>
        a.rank - b.rank ||
        compareText(a.endpoint.label, b.endpoint.label) ||
        compareText(a.endpoint.node, b.endpoint.node),
    );
  const found = ranked.filter(({ rank }) => orPart || rank === ranked[0]?.rank).map(({ endpoint }) => endpoint);
  return found.length > 0 ? found : withTopic(context, path);
}
