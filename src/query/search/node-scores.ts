// What speaks for and against each candidate. That picks the symbols to show for a file.
import { compareText } from "../../model/graph.js";
import type { NodeRow } from "../../store/graph-reader.js";
import type { QueryContext } from "../context.js";
import { isDetail, isInlineTest, isTypeOnly } from "./node-kinds.js";
import type { Question } from "./question.js";
import { magnitudeOf, weightedSum } from "./weights.js";

const WEIGHTS = {
  words: [3.2, 3.5],
  meaning: [5, 0],
  /** How much of the question its name holds. */
  name: [0.7, 1],
  named: [2.5, 2.5],
  uses: [0.3, 0.3],
  size: [1.3, 1.4],
  detail: [-0.7, -0.3],
  typeOnly: [-1.5, -1.7],
  /** A symbol says more than the namespace that holds it. */
  namespace: [-1.5, -1.5],
  unwantedTest: [-3.6, -4.4],
} as const;

export type NodeSignals = Readonly<Record<keyof typeof WEIGHTS, number>>;

export interface Scored {
  readonly row: NodeRow;
  readonly score: number;
}

export const bestFirst = (a: Scored, b: Scored): number => b.score - a.score || compareText(a.row.id, b.row.id);

export interface ScoredNode extends Scored {
  readonly signals: NodeSignals;
  /** Its plain cosine with the question; 0 without a vector. */
  readonly cosine: number;
}

export function scoreNodes(context: QueryContext, question: Question, rows: readonly NodeRow[]): ScoredNode[] {
  const { space, vector } = context.meaning;
  const { words, named, wantsAsides, hasVectors } = question;
  const passages = rows.map(({ passage }) => passage);
  const nearness = vector && space?.contrasts(vector, passages);
  // While vectors are being computed, a node without one is taken to be as near as most.
  const known = [...(nearness?.values() ?? [])].map(({ distinct }) => distinct).sort((a, b) => a - b);
  const usual = { distinct: known[known.length >> 1] ?? 0, plain: 0 };
  const uses = context.graph.usesOf(rows.flatMap(({ kind, ref }) => (kind === "file" ? [] : ref)));
  return rows.map((row) => {
    const { distinct, plain } = nearness?.get(row.passage) ?? usual;
    const signals = {
      words: words.of(row.kind === "file" ? "file" : "symbol", row.ref),
      meaning: distinct,
      name: row.kind === "file" ? 0 : words.shareIn(row.qualifiedName),
      named: Number(named.has(row.ref)),
      uses: magnitudeOf(1 + (uses.get(row.ref) ?? 0)),
      size: magnitudeOf(row.endLine - row.line + 1),
      detail: Number(isDetail(row)),
      typeOnly: Number(isTypeOnly(row)),
      namespace: Number(row.kind === "namespace"),
      unwantedTest: Number(!wantsAsides && isInlineTest(row)),
    };
    return { row, signals, score: weightedSum(WEIGHTS, signals, hasVectors), cosine: plain };
  });
}
