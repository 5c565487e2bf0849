// The one order of search results: names, words, meaning and the graph.

import { increment } from "../../model/collections.js";
import { compareText } from "../../model/graph.js";
import type { NodeRow } from "../../store/graph-reader.js";
import type { QueryContext } from "../context.js";
import type { PathFilter } from "../path-filter.js";
import { ROLE_RANK, rankNodes } from "../ranking.js";
import { gatherCandidates } from "./candidates.js";
import type { NameMatch } from "./name-matches.js";
import { type Candidate, weighCandidates } from "./signals.js";
import { WordScores } from "./word-scores.js";

/** What a name that spells the query gains, and what each further node of one file loses. */
const SPELLED_BONUS = 2.5;
const CROWDING = 0.9;
/** A node is a match if it has this much of the query's words or meaning, and is not this far behind the best. */
const ENOUGH = { words: 0.08, meaning: 0.2 };
const TOO_FAR_BEHIND = 6;
/** Only this many name matches are scored in full. The rest follow in the order of their tiers. */
const SCORED_NAMES = 60;
/** What a cosine of 1 is worth, in powers of ten of a symbol's uses. */
const MEANING_IN_USES = 5;

/** The nodes that answer a question. All name matches are among them, and exact ones come first. */
export function rankAnswers(
  context: QueryContext,
  query: string,
  names: readonly NameMatch[],
  isShown: PathFilter,
): NodeRow[] {
  const tiers = new Map(names.map(({ row, tier }) => [row.ref, tier]));
  const named = rankNames(context, names, false);
  const exact = named.filter(({ ref }) => tiers.get(ref) === 0);
  const words = new WordScores(context.terms, query);
  const rows = [...named.slice(0, SCORED_NAMES), ...gatherCandidates(context, words, isShown)];
  const isMatch = ({ row, signals, cosine }: Candidate): boolean =>
    tiers.has(row.ref) || signals.words >= ENOUGH.words || cosine >= ENOUGH.meaning;
  const scored = weighCandidates(context, query, words, [...new Map(rows.map((row) => [row.ref, row])).values()])
    .filter(isMatch)
    .map(({ row, score }) => ({ row, score: score + (tiers.get(row.ref) === 1 ? SPELLED_BONUS : 0) }))
    .sort(byScore);
  const hasSymbol = new Set(scored.flatMap(({ row }) => (row.kind === "file" ? [] : row.path)));
  const bestSymbol = (path: string): NodeRow | undefined =>
    scored.find(({ row }) => row.path === path && row.kind !== "file")?.row;
  const bar = (scored[0]?.score ?? 0) - TOO_FAR_BEHIND;
  const perFile = new Map<string, number>();
  const seen = new Set<number>();
  const spread = scored.flatMap(({ row: found, score }) => {
    // A symbol says more than its file does, and takes the file's place.
    const row = (found.kind === "file" && hasSymbol.has(found.path) && bestSymbol(found.path)) || found;
    if (seen.has(row.ref)) return [];
    seen.add(row.ref);
    const before = increment(perFile, row.path) - 1;
    return { row, score: score - CROWDING * before };
  });
  const ranked = spread.filter(({ score }) => score >= bar).sort(byScore);
  return [...new Map([...exact, ...ranked.map(({ row }) => row), ...named].map((row) => [row.ref, row])).values()];
}

/** Name matches by tier. Within one, the most used come first, and `byMeaning` the nearest to the query. */
export function rankNames(context: QueryContext, names: readonly NameMatch[], byMeaning: boolean): NodeRow[] {
  const tiers = new Map(names.map(({ row, tier }) => [row.ref, tier]));
  const rows = names.map(({ row }) => row);
  const tierOf = ({ ref }: NodeRow): number => tiers.get(ref) ?? 0;
  const plain = rankNodes(context, rows, tierOf);
  const { space, vector } = context.meaning;
  const passage = plain[0]?.passage ?? null;
  const anchor = byMeaning ? (vector ?? space?.vectorsOf([passage]).get(passage)) : undefined;
  if (!space || !anchor) return plain;
  const cosines = space.similarities(
    anchor,
    rows.map((row) => row.passage),
  );
  const uses = context.graph.usesOf(tiers.keys());
  const worth = (row: NodeRow): number =>
    tierOf(row) === 0
      ? 0
      : MEANING_IN_USES * (cosines.get(row.passage) ?? 0) + Math.log10(1 + (uses.get(row.ref) ?? 0));
  return plain
    .map((row) => ({ row, tier: tierOf(row), worth: worth(row) }))
    .sort((a, b) => a.tier - b.tier || ROLE_RANK[a.row.role] - ROLE_RANK[b.row.role] || b.worth - a.worth)
    .map(({ row }) => row);
}

function byScore(a: { row: NodeRow; score: number }, b: { row: NodeRow; score: number }): number {
  return b.score - a.score || compareText(a.row.id, b.row.id);
}
