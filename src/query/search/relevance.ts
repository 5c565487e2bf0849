// The order of the answers to a question: the files that it is about, each by its best symbols.
import { groupBy } from "../../model/collections.js";
import type { NodeRow } from "../../store/graph-reader.js";
import type { QueryContext } from "../context.js";
import type { PathFilter } from "../path-filter.js";
import { gatherCandidates } from "./candidates.js";
import { scoreFiles } from "./file-scores.js";
import type { NameMatch } from "./name-matches.js";
import { rankNames } from "./name-order.js";
import { bestFirst, type Scored, type ScoredNode, scoreNodes } from "./node-scores.js";
import { questionOf } from "./question.js";

/** What the second symbol of a file loses against the first, and each further one against that. */
const CROWDING = { second: 5.5, further: 0.4 };
/** A node is a match if it has this much of the query's words or meaning, and is not too far behind the best. */
const ENOUGH = { words: 0.08, meaning: 0.2 };
/** For a file's first symbol, and for its others. */
const TOO_FAR_BEHIND = { first: 7, further: 9 };
/** Only this many name matches are scored in full. The rest follow in the order of their tiers. */
const SCORED_NAMES = 60;

interface Placed extends Scored {
  readonly slack: number;
}

/** The nodes that answer a question. All name matches are among them, and exact ones come first. */
export function rankAnswers(
  context: QueryContext,
  query: string,
  names: readonly NameMatch[],
  isShown: PathFilter,
): NodeRow[] {
  const question = questionOf(context, query, names);
  const tiers = new Map(names.map(({ row, tier }) => [row.ref, tier]));
  const named = rankNames(context, names, false);
  const rows = [
    ...named.slice(0, SCORED_NAMES),
    ...question.named.values(),
    ...gatherCandidates(context, question.words, isShown),
  ];
  const files = context.searchable.byIds(rows.map(({ path }) => path));
  const nodes = scoreNodes(context, question, distinct([...rows, ...files]));
  const fileScores = scoreFiles(context, question, nodes);
  const matches = nodes.filter(
    ({ row, signals, cosine }) => tiers.has(row.ref) || signals.words >= ENOUGH.words || cosine >= ENOUGH.meaning,
  );
  const placed = [...groupBy(matches.sort(bestFirst), ({ row }) => row.path)]
    .flatMap(([path, inFile]) => placeBehind(fileScores.get(path) ?? 0, inFile))
    .sort(bestFirst);
  const best = placed[0]?.score ?? 0;
  // An empty `__init__.py` matches by its folder's name, and has nothing to show.
  const isEmpty = ({ kind, endLine, path }: NodeRow): boolean =>
    kind === "file" && endLine <= 1 && context.textOf(path).trim() === "";
  const answers = placed
    .filter(({ row, score, slack }) => score + slack >= best && !isEmpty(row))
    .map(({ row }) => row);
  return distinct([...named.filter(({ ref }) => tiers.get(ref) === 0), ...answers, ...named]);
}

/** Gives a file's score to its best symbol, and less to the others. A file with no symbol to show stands for itself. */
function placeBehind(fileScore: number, inFile: readonly [ScoredNode, ...ScoredNode[]]): Placed[] {
  const [best = inFile[0], ...others] = inFile.filter(({ row }) => row.kind !== "file");
  return [
    { row: best.row, score: fileScore, slack: TOO_FAR_BEHIND.first },
    ...others.map(({ row, score }, at) => ({
      row,
      score: fileScore - (best.score - score) - CROWDING.second - CROWDING.further * at,
      slack: TOO_FAR_BEHIND.further,
    })),
  ];
}

const distinct = (rows: readonly NodeRow[]): NodeRow[] => [...new Map(rows.map((row) => [row.ref, row])).values()];
