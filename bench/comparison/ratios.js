const coldIndexMs = (figures) => figures?.index?.indexSeconds * 1000;

/** truegraph's figures as shares of codegraph's from the same run, and what each share is meant to stay under. */
const RATIOS = {
  "cold index": { measure: "index", figure: "indexSeconds", target: 1 },
  "first callers, to its cold index": { measure: "unindexed", figure: "firstCallersMs", target: 0.4, of: coldIndexMs },
  "new worktree, to its cold index": { measure: "worktree", figure: "worktreeMs", target: 0.2, of: coldIndexMs },
  "peak memory": { measure: "index", figure: "peakMegabytes", target: 1.5 },
  "index size": { measure: "index", figure: "indexMegabytes", target: 1 },
  "first answer": { measure: "start", figure: "firstAnswerMs", target: 1 },
  "warm callers": { measure: "query", figure: "callersMs", target: 1 },
  "warm definition": { measure: "query", figure: "definitionMs", target: 1 },
  "edit to visible": { measure: "edit", figure: "editMs", target: 0.1 },
  "first edit": { measure: "edit", figure: "firstEditMs", target: 0.5 },
  "tokens, to explore": { measure: "answers", figure: "tokens", target: 0.5, peer: "codegraph explore" },
};

const LEAST_F1 = 0.98;

/** Gives `{ value, target, isMet }` for each ratio that both sides have a figure for, and for the F1 itself. */
export function ratiosOf({ results }) {
  const ratios = {};
  for (const [title, { measure, figure, target, of, peer = "codegraph" }] of Object.entries(RATIOS)) {
    const value =
      results.truegraph?.[measure]?.[figure] / (of ? of(results[peer]) : results[peer]?.[measure]?.[figure]);
    if (Number.isFinite(value)) ratios[title] = { value, target, isMet: target && value <= target };
  }
  const f1 = results.truegraph?.answers?.f1;
  if (f1 !== undefined) ratios["one-call F1"] = { value: f1, target: LEAST_F1, isMet: f1 >= LEAST_F1, isScore: true };
  return ratios;
}
