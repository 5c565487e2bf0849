// Which nodes of a reply are best shown with their source, and which of their lines matter.
import { termOf } from "../../model/terms.js";
import { wordsOf } from "../../model/words.js";
import type { QueryContext } from "../context.js";
import type { Flows } from "../flows/flows.js";
import { relevance } from "../ranking.js";
import type { Relations } from "../relations/relations.js";
import { type Node, type NoSingleMatch, pathNode, type RelatedNode, toNode } from "../replies.js";
import type { SearchRequest, SearchResults } from "../search/search.js";
import type { Wanted } from "./excerpts.js";

const WEIGHT = { best: 6, usual: 2, further: 1 } as const;
/** So many lines of a body that hold a question's words count as the ones that matter. */
const MAX_FITTING_LINES = 4;
const MAX_SEARCHED_NODES = 25;

interface Site {
  readonly node_id: string;
  readonly file_path: string;
  readonly line: number;
}

function ofNode(node: Node, focus: readonly number[], weight: number): Wanted[] {
  return node.kind === "dependency" ? [] : [{ entry: node, node, focus, weight }];
}

/** A line of a reply is shown within the symbol around it. */
function ofSite({ graph }: QueryContext, site: Site, weight: number): Wanted {
  const row = graph.byId(site.node_id);
  return { entry: site, node: row ? toNode(row) : pathNode(site.file_path, "file"), focus: [site.line], weight };
}

/** The first of each list, then the second of each, and so on. */
function inTurns(lists: readonly (readonly Wanted[])[]): Wanted[] {
  return lists
    .flatMap((list) => list.map((wanted, turn) => ({ wanted, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ wanted }) => wanted);
}

export function wantedInRelations(context: QueryContext, reply: Relations | Flows | NoSingleMatch): Wanted[] {
  if (reply.node === null) return [];
  if ("paths" in reply) {
    const paths = reply.reverse_path ? [reply.reverse_path] : reply.paths;
    return [
      ...(reply.open_ends ?? []).map((end) => ofSite(context, end, WEIGHT.usual)),
      ...paths.flatMap((path, rank) =>
        path.flatMap((hop, at) => ofNode(hop, path[at + 1]?.lines ?? [], rank === 0 ? WEIGHT.usual : WEIGHT.further)),
      ),
    ];
  }
  const { node, callers = [], remote = [], implementors = [], references = [], callees = [], bases = [] } = reply;
  // The sites of a callee or a handler are not in its own file.
  const listed = (nodes: readonly RelatedNode[], holdSites: boolean): Wanted[] =>
    nodes.flatMap((each) => ofNode(each, holdSites && each.side !== "handler" ? each.lines : [], WEIGHT.usual));
  const ownSites = [...callees, ...remote.filter(({ side }) => side === "handler")].flatMap(({ depth, lines }) =>
    depth === 1 ? lines : [],
  );
  const possibleUses = (reply.mentions ?? []).filter(({ why }) => why === "unresolved" || why === "unread");
  return [
    ...ofNode(node, ownSites, WEIGHT.best),
    ...inTurns([
      ...[callers, remote, implementors, references].map((nodes) => listed(nodes, true)),
      ...[callees, bases].map((nodes) => listed(nodes, false)),
      possibleUses.map((mention) => ofSite(context, mention, WEIGHT.further)),
    ]),
  ];
}

export function wantedInSearch(context: QueryContext, reply: SearchResults, { query }: SearchRequest): Wanted[] {
  const words = wordsOf(query).filter(termOf);
  const fittingLines = ({ file_path, line, end_line }: Node): number[] =>
    context
      .linesOf(file_path)
      .slice(line - 1, end_line)
      .map((text, at) => ({ line: line + at, fit: relevance(words, text) }))
      .filter(({ fit }) => fit > 0)
      .sort((a, b) => b.fit - a.fit)
      .slice(0, MAX_FITTING_LINES)
      .map((each) => each.line);
  const nodes = reply.nodes.slice(0, MAX_SEARCHED_NODES).flatMap((node) => {
    return ofNode(node, node.kind === "file" ? [] : fittingLines(node), WEIGHT.usual);
  });
  const [best, ...rest] = inTurns([nodes, reply.text_matches.map((match) => ofSite(context, match, WEIGHT.usual))]);
  return best ? [{ ...best, weight: WEIGHT.best }, ...rest] : [];
}
