// What is known for and against each candidate, and what each of those signals is worth.
import { conventionsOf } from "../../languages/registry.js";
import { increment } from "../../model/collections.js";
import { compareText } from "../../model/graph.js";
import { folderOf, topicOf } from "../../model/paths.js";
import type { NodeRow } from "../../store/graph-reader.js";
import type { QueryContext } from "../context.js";
import { isAside, isTooling } from "../ranking.js";
import type { WordScores } from "./word-scores.js";

/**
 * Each signal's worth with vectors, and without. They are rounded from a logistic fit to the questions in
 * `bench/questions` that are not held out, so a point is about a factor of e in the odds of being the answer.
 */
const WEIGHTS = {
  words: [3.2, 3.5],
  fileWords: [3.6, 4.8],
  meaning: [5, 0],
  fileMeaning: [3, 0],
  name: [0.7, 1],
  fileName: [0.7, 1.2],
  wholeFileName: [0, 0.9],
  folder: [0.2, 1],
  /** How many of the best candidates are in the same file. */
  company: [1.6, 1.8],
  uses: [0.3, 0.3],
  size: [1.3, 1.4],
  detail: [-0.7, -0.3],
  typeOnly: [-1.5, -1.7],
  wholeFile: [-1.5, -0.9],
  tooling: [-1.8, -1.6],
  aside: [-3.6, -4.4],
} as const;

export type Signals = Record<keyof typeof WEIGHTS, number>;

export interface Candidate {
  readonly row: NodeRow;
  readonly signals: Signals;
  readonly score: number;
  /** Its plain cosine with the query; 0 without a vector. */
  readonly cosine: number;
}

const ASKS_FOR_ASIDES =
  /^(tests?|examples?)\b|\b(tests?|specs?|examples?|benchmarks?) (for|of|that|covers?)\b|\b(tested|fixtures?|(unit|integration|e2e) tests?)\b/i;

export function weighCandidates(
  context: QueryContext,
  query: string,
  words: WordScores,
  rows: readonly NodeRow[],
): Candidate[] {
  const { graph } = context;
  const { space, vector } = context.meaning;
  const files = graph.byIds(new Set(rows.map(({ path }) => path)));
  const nearness =
    vector &&
    space?.contrasts(
      vector,
      [...rows, ...files].map(({ passage }) => passage),
    );
  // While vectors are being computed, a node without one is taken to be as near as most.
  const known = [...(nearness?.values() ?? [])].map(({ distinct }) => distinct).sort((a, b) => a - b);
  const meaningOf = ({ passage }: NodeRow): number => nearness?.get(passage)?.distinct ?? known[known.length >> 1] ?? 0;
  const wordsOf = ({ ref, kind }: NodeRow): number => words.scores[kind === "file" ? "file" : "symbol"][ref] ?? 0;
  const uses = graph.usesOf(rows.map(({ ref }) => ref));
  const company = companyOf(rows, nearness ? [wordsOf, meaningOf] : [wordsOf]);
  const asideWeight = ASKS_FOR_ASIDES.test(query) ? 0 : 1;
  const ofFile = new Map(
    files.map((file) => {
      const name = words.overlap(topicOf(file.path));
      const signals = {
        fileWords: wordsOf(file),
        fileMeaning: meaningOf(file),
        fileName: name.ofQuery,
        wholeFileName: name.ofName ** 2,
        folder: words.overlap(folderOf(file.path)).ofQuery,
        company: company.get(file.path) ?? 0,
        tooling: isTooling(file.path) ? 1 : 0,
        aside: isAside(file.path, file.role) ? asideWeight : 0,
      };
      return [file.path, signals];
    }),
  );
  const column = nearness ? 0 : 1;
  return rows.flatMap((row) => {
    const file = ofFile.get(row.path);
    if (!file) return [];
    const { kind } = row;
    const isFile = kind === "file";
    const lines = row.endLine - row.line + 1;
    const signals = {
      words: wordsOf(row),
      meaning: meaningOf(row),
      name: isFile ? 0 : words.overlap(row.qualifiedName).ofQuery,
      uses: Math.min(1, Math.log10(1 + (uses.get(row.ref) ?? 0)) / 2),
      size: isFile ? 0.5 : Math.min(1, Math.log10(lines) / 2),
      detail: kind === "field" || kind === "enum_member" || (kind === "variable" && lines < 3) ? 1 : 0,
      typeOnly:
        kind === "interface" || kind === "type" || conventionsOf(row).modules.declarationFiles?.test(row.path) ? 1 : 0,
      wholeFile: isFile ? 1 : 0,
      ...file,
    };
    let score = 0;
    for (const name in WEIGHTS) score += WEIGHTS[name as keyof Signals][column] * signals[name as keyof Signals];
    return { row, signals, score, cosine: nearness?.get(row.passage)?.plain ?? 0 };
  });
}

/** For each file, the reciprocal ranks of its symbols in some orders, as a share of the best file's. */
function companyOf(rows: readonly NodeRow[], orders: readonly ((row: NodeRow) => number)[]): Map<string, number> {
  const sums = new Map<string, number>();
  for (const strengthOf of orders) {
    const ranked = rows
      .filter(({ kind }) => kind !== "file")
      .map((row) => ({ row, strength: strengthOf(row) }))
      .sort((a, b) => b.strength - a.strength || compareText(a.row.id, b.row.id));
    for (const [at, { row, strength }] of ranked.entries()) if (strength > 0) increment(sums, row.path, 1 / (at + 5));
  }
  const most = Math.max(...sums.values());
  return new Map([...sums].map(([path, sum]) => [path, Math.sqrt(sum / most)]));
}
