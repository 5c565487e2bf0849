import type { GraphReader, Step } from "../../store/graph-reader.js";
import { classesRunning, levelsFrom, membersAbove } from "../dispatch.js";

export interface Impact {
  readonly symbols: number;
  readonly files: number;
  readonly test_files: number;
  /** The nearest of those files, and of the test files among them. */
  readonly nearest_files: readonly string[];
  readonly nearest_test_files: readonly string[];
}

const SHOWN_FILES = 5;
const DEPENDENTS: Step = {
  direction: "in",
  kinds: ["calls", "references", "extends", "implements", "overrides", "communicates_with"],
  withoutAddresses: true,
};
const DISPATCHERS: Step = { direction: "in", kinds: ["calls", "references"], dynamicOnly: true };
const CONSTRUCTIONS: Step = { direction: "in", kinds: ["calls"] };

/** Everything that reaches the nodes, at any depth. `also` is known to depend on them in some other way, and `direct` comes before all of it. */
export function impactOf(
  graph: GraphReader,
  refs: readonly number[],
  also: readonly number[],
  direct: readonly number[] = [],
): Impact {
  const levels = levelsFrom(refs, (frontier) => {
    const found: number[] = [];
    const add = (_: number, far: number): number => found.push(far);
    graph.edges.forEach(frontier, DEPENDENTS, add);
    graph.edges.forEach(membersAbove(graph, frontier), DISPATCHERS, add);
    graph.edges.forEach(classesRunning(graph, frontier), CONSTRUCTIONS, add);
    return found;
  });
  const reached = new Set(also.length > 0 ? levels.flat() : []);
  const byLevel = [direct, ...levels, also.filter((ref) => !reached.has(ref))]
    .filter((level) => level.length > 0)
    .map((level) => graph.countByFileRow(level));
  const files = new Set<number>();
  let symbols = 0;
  for (const counts of byLevel) {
    counts.forEach((count, file) => {
      files.add(file);
      symbols += count;
    });
  }
  const tests = graph.testsAmong(files);
  const nearest = (areTests: boolean): string[] => {
    const paths = new Set<string>();
    const wanted = Math.min(SHOWN_FILES, areTests ? tests.size : files.size - tests.size);
    for (const counts of byLevel) {
      if (paths.size >= wanted) break;
      const kind = [...counts].filter(([file]) => tests.has(file) === areTests);
      for (const path of graph.leadingFiles(kind, SHOWN_FILES)) paths.add(path);
    }
    return [...paths].slice(0, SHOWN_FILES);
  };
  return {
    symbols,
    files: files.size,
    test_files: tests.size,
    nearest_files: nearest(false),
    nearest_test_files: nearest(true),
  };
}
