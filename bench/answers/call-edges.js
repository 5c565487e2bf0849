/**
 * Scores a contender's call edges as ../oracle/score.js does, but by caller and not by line: one peer keeps a single
 * edge for all the calls from one function to another, and tools differ on the line of a call that spans several.
 * Guessed edges count like any other, and every contender answers for all the files that the oracle reads.
 */
import { scoreCalls } from "../oracle/score.js";

export function scoreCallEdges(outline, sitesByFile, edges) {
  const callerOf = (file, line) => outline.callerAt({ file, line });
  const sitesByCaller = Object.entries(sitesByFile).map(([file, sites]) => [
    file,
    sites.map((site) => ({ ...site, line: callerOf(file, site.line) })),
  ]);
  const rows = edges.flatMap(({ file, line, target, hedged }) => {
    const id = `${target.file_path}:${target.line} ${target.name}`;
    const edge = { kind: "calls", to: id, file_path: file, line: callerOf(file, line), resolution: "exact", hedged };
    return [
      { ...target, type: "symbol", id },
      { ...edge, type: "edge" },
    ];
  });
  const files = Object.keys(sitesByFile).map((file) => ({ type: "file", file_path: file }));
  const { counted, missed, recall } = scoreCalls(Object.fromEntries(sitesByCaller), [...files, ...rows]);
  const wrong = counted.false.filter(({ edges, subject }) => !edges.find(({ to }) => to === subject).hedged);
  const claimed = counted.correct.length + wrong.length;
  return { precision: claimed === 0 ? undefined : counted.correct.length / claimed, recall, false: wrong, missed };
}
