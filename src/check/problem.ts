import { compareText } from "../model/graph.js";
import type { FileLine } from "../store/graph-reader.js";

/** This shape is the public JSON, hence the snake case. */
export interface Problem {
  readonly file_path: string;
  readonly line: number;
  /** What changed, and what to do about it. */
  readonly message: string;
  /** The id of the symbol or file that changed, as it was if it is gone. */
  readonly cause: string;
}

export function problemAt(place: FileLine, cause: string, message: string): Problem {
  return { file_path: place.path, line: place.line, message, cause };
}

/** By file and line, with the first problem that each cause gives a line. */
export function inOrder(problems: readonly Problem[]): Problem[] {
  const distinct = new Map(problems.toReversed().map((each) => [`${each.line} ${each.file_path} ${each.cause}`, each]));
  return [...distinct.values()].sort(
    (a, b) => compareText(a.file_path, b.file_path) || a.line - b.line || compareText(a.cause, b.cause),
  );
}
