import { compareText } from "../model/graph.js";
import type { GraphReader, Step } from "../store/graph-reader.js";
import { classesRunning, closure, membersAbove } from "./dispatch.js";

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
};
const DISPATCHERS: Step = { direction: "in", kinds: ["calls", "references"], dynamicOnly: true };
const CONSTRUCTIONS: Step = { direction: "in", kinds: ["calls"] };

/** Everything that reaches the nodes, at any depth. `also` is known to depend on them in some other way. */
export function impactOf(graph: GraphReader, refs: readonly number[], also: readonly number[]): Impact {
  const levels: (readonly number[])[] = [];
  const reached = closure(refs, (frontier) => {
    levels.push(frontier);
    return [
      ...graph.adjacent(frontier, DEPENDENTS),
      ...graph.adjacent(membersAbove(graph, frontier), DISPATCHERS),
      ...graph.adjacent(classesRunning(graph, frontier), CONSTRUCTIONS),
    ];
  });
  const files = graph.countByFile([...reached, ...also]);
  const tests = files.filter(({ role }) => role === "test");
  const nearest = { main: new Set<string>(), test: new Set<string>() };
  for (const level of [...levels.slice(1), also]) {
    if (
      nearest.main.size >= Math.min(SHOWN_FILES, files.length - tests.length) &&
      nearest.test.size >= Math.min(SHOWN_FILES, tests.length)
    )
      break;
    for (const { path, role } of graph
      .countByFile(level)
      .sort((a, b) => b.symbols - a.symbols || compareText(a.path, b.path))) {
      nearest[role === "test" ? "test" : "main"].add(path);
    }
  }
  return {
    symbols: files.reduce((sum, { symbols }) => sum + symbols, 0),
    files: files.length,
    test_files: tests.length,
    nearest_files: [...nearest.main].slice(0, SHOWN_FILES),
    nearest_test_files: [...nearest.test].slice(0, SHOWN_FILES),
  };
}
