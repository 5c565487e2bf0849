// Which files a question is about, by all that is known of each and of its candidates.
import { groupBy, increment } from "../../model/collections.js";
import { folderOf, nameOf, topicOf } from "../../model/paths.js";
import type { QueryContext } from "../context.js";
import { isAside, isTooling } from "../ranking.js";
import { bestFirst, type NodeSignals, type ScoredNode } from "./node-scores.js";
import type { Question } from "./question.js";
import { weightedSum } from "./weights.js";

/** Rounded from a logistic fit to labelled questions; docs/search.md says which. */
const WEIGHTS = {
  words: [4.5, 6],
  meaning: [2, 0],
  bestSymbol: [2.9, 3],
  /** Its nearest symbol's meaning, as far as the question avoids the code's own words. */
  paraphrase: [7, 0],
  /** How many of the best candidates it holds. */
  company: [0.5, 0.9],
  /** How much of its name, and of its folder's, the question holds, as far as it is put in the code's words. */
  name: [1.4, 2.2],
  folder: [1.1, 1.4],
  holdsNamed: [0.8, 0.8],
  uses: [0.7, 0.7],
  tooling: [-2, -2.3],
  aside: [-4.9, -5.4],
} as const;
/** What a file gains if the best file uses it, and if the second or the third does: a mechanism spans several. */
const USED_BY_LEADER = [0.4, 0.2, 0.1];
/** A question is put in the code's own words if some symbol matches this much of it. */
const LITERAL_MATCH = 0.6;

/** Each file's score, by its path. Its own node must be among the nodes. */
export function scoreFiles(
  context: QueryContext,
  question: Question,
  nodes: readonly ScoredNode[],
): Map<string, number> {
  const { words, wantsAsides, hasVectors } = question;
  const files = nodes.filter(({ row }) => row.kind === "file");
  const symbols = nodes.filter(({ row, signals }) => row.kind !== "file" && !signals.unwantedTest);
  const symbolsIn = groupBy(symbols, ({ row }) => row.path);
  const company = companyOf(symbols);
  const literalness = Math.min(1, Math.max(0, ...symbols.map(({ signals }) => signals.words)) / LITERAL_MATCH);
  const scored = files.map(({ row, signals: own }) => {
    const { path, role } = row;
    const most = (worth: (signals: NodeSignals) => number): number =>
      Math.max(0, ...(symbolsIn.get(path) ?? []).map(({ signals }) => worth(signals)));
    const signals = {
      words: own.words,
      meaning: own.meaning,
      bestSymbol: most(strengthOf),
      paraphrase: (1 - literalness) * most(({ meaning }) => meaning),
      company: company.get(path) ?? 0,
      name: literalness * words.coverageOf(topicOf(path)),
      folder: literalness * words.coverageOf(nameOf(folderOf(path))),
      holdsNamed: most(({ named }) => named),
      uses: most(({ uses }) => uses),
      tooling: Number(isTooling(path)),
      aside: Number(!wantsAsides && isAside(path, role)),
    };
    return { row, score: weightedSum(WEIGHTS, signals, hasVectors) };
  });
  const scores = new Map(scored.map(({ row, score }) => [row.path, score]));
  scored.sort(bestFirst);
  for (const [at, gain] of USED_BY_LEADER.entries()) {
    const leader = scored[at]?.row.path;
    for (const path of leader ? context.folders.filesUsedBy(leader) : [])
      if (scores.has(path)) increment(scores, path, gain);
  }
  return scores;
}

/** A match says more about a file in a long body than in a one-line field, or in a type that only describes code. */
function strengthOf({ words, meaning, name, size, typeOnly }: NodeSignals): number {
  return (words + meaning + 0.2 * name) * (0.5 + size) * (typeOnly ? 0.6 : 1);
}

/** For each file, the reciprocal ranks of its symbols, as a share of the best file's. */
function companyOf(symbols: readonly ScoredNode[]): Map<string, number> {
  const ranked = symbols.map(({ row, signals }) => ({ row, score: signals.words + signals.meaning })).sort(bestFirst);
  const sums = new Map<string, number>();
  for (const [at, { row, score }] of ranked.entries()) if (score > 0) increment(sums, row.path, 1 / (at + 5));
  const most = Math.max(...sums.values());
  return new Map([...sums].map(([path, sum]) => [path, Math.sqrt(sum / most)]));
}
