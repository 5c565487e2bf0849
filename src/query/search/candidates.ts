// Gathers the few nodes that are worth scoring in full: the best by words, by their file's words, and by meaning.
import type { NodeRow } from "../../store/graph-reader.js";
import type { NodeHit } from "../../store/text/search-reader.js";
import type { QueryContext } from "../context.js";
import type { PathFilter } from "../path-filter.js";
import { isAside } from "../ranking.js";
import type { WordScores } from "./word-scores.js";

const TAKEN = { byWords: 36, files: 14, byMeaning: 36 };
/** Tests and examples can outnumber the code many times over, so each source is read further than is taken from it. */
const READ_AHEAD = 4;

export function gatherCandidates(context: QueryContext, words: WordScores, isShown: PathFilter): NodeRow[] {
  const { searchable } = context;
  const { space, vector } = context.meaning;
  const take = (wanted: number, column: "id" | "passage", best: (count: number) => number[]): number[] => {
    for (let count = wanted * READ_AHEAD; ; count *= 16) {
      const values = best(count);
      const places = searchable.placesOf(column, values).filter(([, , path]) => isShown(path));
      if (places.length < wanted && values.length === count) continue;
      const turn = ([at, , path, role]: NodeHit): number => (at + 1) * (isAside(path, role) ? READ_AHEAD : 1);
      return places
        .map((place) => ({ ref: place[1], turn: turn(place) }))
        .sort((a, b) => a.turn - b.turn)
        .slice(0, wanted)
        .map(({ ref }) => ref);
    }
  };
  const bestInFile = new Map<number, number>();
  for (const [owner, ref] of searchable.refsInFiles(take(TAKEN.files, "id", (count) => words.best("file", count)))) {
    const best = bestInFile.get(owner) ?? owner;
    bestInFile.set(owner, words.of("symbol", ref) > words.of("symbol", best) ? ref : best);
  }
  const refs = [
    ...take(TAKEN.byWords, "id", (count) => words.best("symbol", count)),
    ...bestInFile.values(),
    ...(space && vector ? take(TAKEN.byMeaning, "passage", space.scan(vector)) : []),
  ];
  return searchable.byRefs(refs);
}
