import { topicOf } from "../../model/paths.js";
import { wordsOf } from "../../model/words.js";
import type { NodeRow } from "../../store/graph-reader.js";
import type { QueryContext } from "../context.js";
import { ROLE_RANK, rankNodes } from "../ranking.js";
import type { NameMatch } from "./name-matches.js";
import { isInlineTest, TYPES } from "./node-kinds.js";

/** What a cosine of 1 is worth, in powers of ten of a symbol's uses. */
const MEANING_IN_USES = 5;
const PARTS: ReadonlySet<NodeRow["kind"]> = new Set(["field", "enum_member", "constructor"]);

/**
 * Name matches by tier, and code before tests. Then, of those that bear the very name, the likeliest to be meant.
 * Then the most used, and `byMeaning` the nearest to the query.
 */
export function rankNames(context: QueryContext, names: readonly NameMatch[], byMeaning: boolean): NodeRow[] {
  const byUses = rankNodes(
    context,
    names.map(({ row }) => row),
  );
  const tiers = new Map(names.map(({ row, tier }) => [row.ref, tier]));
  const placed = byUses.map((row) => {
    const tier = tiers.get(row.ref) ?? 0;
    return {
      row,
      tier,
      role: ROLE_RANK[isInlineTest(row) ? "test" : row.role],
      standing: tier <= 1 ? standingOf(row) : 0,
    };
  });
  const byPlace = (a: (typeof placed)[number], b: (typeof placed)[number]): number =>
    a.tier - b.tier || a.role - b.role || a.standing - b.standing;
  placed.sort(byPlace);
  const loose = placed.filter(({ tier }) => tier > 0).map(({ row }) => row);
  const worth = byMeaning && placed[0] ? worthByMeaning(context, loose, placed[0].row) : new Map<number, number>();
  return placed
    .sort((a, b) => byPlace(a, b) || (worth.get(b.row.ref) ?? 0) - (worth.get(a.row.ref) ?? 0))
    .map(({ row }) => row);
}

/** `Session` is most likely what `Session.java` declares, then another type, and last a field of that name. */
function standingOf({ kind, name, path }: NodeRow): number {
  if (PARTS.has(kind)) return 4;
  const namesItsFile = wordsOf(topicOf(path)).join("") === wordsOf(name).join("");
  return (namesItsFile ? 0 : 2) + (TYPES.has(kind) ? 0 : 1);
}

/** Nearness to the query's vector, or else to that of the best match, weighed against uses. */
function worthByMeaning(
  { graph, meaning }: QueryContext,
  rows: readonly NodeRow[],
  best: NodeRow,
): Map<number, number> {
  const { space, vector } = meaning;
  const anchor = vector ?? space?.vectorsOf([best.passage]).get(best.passage);
  if (!space || !anchor) return new Map();
  const cosines = space.similarities(
    anchor,
    rows.map(({ passage }) => passage),
  );
  const uses = graph.usesOf(rows.map(({ ref }) => ref));
  return new Map(
    rows.map(({ ref, passage }) => [
      ref,
      MEANING_IN_USES * (cosines.get(passage) ?? 0) + Math.log10(1 + (uses.get(ref) ?? 0)),
    ]),
  );
}
