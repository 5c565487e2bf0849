import { increment } from "../../model/collections.js";
import { compareText } from "../../model/graph.js";
import { termOf } from "../../model/terms.js";
import { wordsOf } from "../../model/words.js";
import type { NodeRow, Whereabouts } from "../../store/graph-reader.js";
import type { QueryContext } from "../context.js";
import { ROLE_RANK, relevance } from "../ranking.js";
import { isPaged, type Paging } from "../replies.js";
import type { Reached } from "./walk.js";

/** What each trait of an entry is worth, by what the list is ranked by. */
const WORTH = {
  /** With no vectors, each of these outweighs all that follow it. */
  words: { fit: 1e9, meaning: 0, role: 1e6, indirect: 1e4, crowding: 1, graph: 0.1 },
  symbol: { fit: 0, meaning: 1, role: 1e6, indirect: 0.1, crowding: 0.08, graph: 0.06 },
  query: { fit: 0.25, meaning: 1, role: 0.06, indirect: 0.01, crowding: 0.01, graph: 0.02 },
};

/**
 * Ranks a walk's entries, as far as the page needs. Nearest first; then what is closest in meaning to the query, or else
 * to the symbol, helped by its graph weight.
 */
export function rankRelated(
  context: QueryContext,
  subject: Pick<NodeRow, "passage">,
  all: readonly Reached[],
  request: Paging & { readonly query?: string | undefined },
): (Reached & Whereabouts)[] {
  // What lies deeper than the page's last entry cannot come before it.
  const deepest = all[request.offset + request.limit - 2]?.depth ?? Number.POSITIVE_INFINITY;
  const near = all.filter(({ depth }) => depth <= deepest);
  const places = context.graph.whereabouts(near.map(({ ref }) => ref));
  const list = near
    .map(({ ref, depth, isIndirect, sites, inferred, links }) => {
      // Spreading two objects takes several times as long, and a hub has tens of thousands of entries.
      const { id, path, role, line, passage } = places.get(ref) as Whereabouts;
      return { ref, depth, isIndirect, sites, inferred, links, id, path, role, line, passage };
    })
    .sort((a, b) => sideOf(a) - sideOf(b) || compareText(a.path, b.path) || a.line - b.line || compareText(a.id, b.id));
  if (list.length < 2) return list;
  const { space, vector } = context.meaning;
  const words = wordsOf(request.query ?? "").filter(termOf);
  const isCut = isPaged(all.length, request);
  const own = isCut && words.length === 0 ? space?.vectorsOf([subject.passage]).get(subject.passage) : undefined;
  const anchor = vector ?? own;
  const cosines =
    anchor &&
    space?.similarities(
      anchor,
      list.map(({ passage }) => passage),
    );
  const worth = !cosines ? WORTH.words : vector ? WORTH.query : WORTH.symbol;
  const uses = context.graph.usesOf(isCut ? list.map(({ ref }) => ref) : []);
  const perFile = new Map<string, number>();
  return list
    .map((entry) => ({
      entry,
      score:
        (worth.fit * relevance(words, entry.id)) / (words.length || 1) +
        worth.meaning * (cosines?.get(entry.passage) ?? 0) +
        worth.graph * Math.log10(entry.sites * (1 + (uses.get(entry.ref) ?? 0))) -
        worth.role * ROLE_RANK[entry.role] -
        worth.indirect * Number(entry.isIndirect),
    }))
    .sort((a, b) => a.entry.depth - b.entry.depth || b.score - a.score)
    .map(({ entry, score }) => {
      const before = increment(perFile, entry.path) - 1;
      return { entry, score: score - worth.crowding * before };
    })
    .sort((a, b) => a.entry.depth - b.entry.depth || b.score - a.score)
    .map(({ entry }) => entry);
}

/** Among remote peers, clients come before handlers. */
const sideOf = ({ links }: Reached): number => Number(links[0]?.step.direction === "out");
