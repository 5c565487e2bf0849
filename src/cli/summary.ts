import { fileProblems, indexHealth, type LanguageHealth, languageHealth, type Problem } from "../indexer/health.js";
import { shownPath } from "../model/paths.js";
import { counted } from "../model/words.js";
import { Catalog } from "../store/catalog.js";
import type { Connection } from "../store/connection.js";

export interface Summary {
  readonly languages: readonly LanguageHealth[];
  readonly graph: ReturnType<Catalog["size"]>;
  readonly skipped: readonly { readonly file_path: string; readonly reason: string }[];
  readonly degraded_files: readonly Problem[];
  readonly scip: readonly IndexSummary[];
}

interface IndexSummary {
  readonly index: string;
  readonly tool: string;
  readonly problem: string | null;
  readonly exact_files: readonly string[];
  readonly changed_files: readonly string[];
  readonly documents_outside: number;
}

export function summarize(index: Connection): Summary {
  const catalog = new Catalog(index);
  return {
    languages: languageHealth(index),
    graph: catalog.size(),
    skipped: catalog.skipped().map(({ path, reason }) => ({ file_path: path, reason })),
    degraded_files: fileProblems(index),
    scip: indexHealth(index).map(({ path, tool, version, problem, exact, changed, outside }) => ({
      index: path,
      tool: `${tool} ${version}`.trim(),
      problem,
      exact_files: exact.map((each) => each.path),
      changed_files: changed.map((each) => each.path),
      documents_outside: outside,
    })),
  };
}

export function describeGraph({ graph }: Summary): string {
  return `${counted(graph.files, "source file")}, ${counted(graph.symbols, "symbol")}, ${counted(graph.edges, "edge")}`;
}

export function describeLanguages({ languages }: Summary): string[] {
  if (languages.length === 0) return ["No source files in a known language. Text files can be searched and read."];
  return languages.map(({ language, status, engine, version, files, reason, hint }) => {
    const trouble = reason === undefined ? "" : `; ${reason}. ${hint}`;
    const engineUsed = version === "" ? "" : `, engine ${engine} ${version}`;
    return `${language}: ${status} (${counted(files, "file")}${engineUsed})${trouble}`;
  });
}

export function describeIndexes({ scip }: Summary): string[] {
  return scip.flatMap(({ index, tool, problem, exact_files, changed_files, documents_outside }) => {
    const parts = [
      `exact edges in ${counted(exact_files.length, "file")}`,
      changed_files.length > 0 && `${changed_files.length} changed since`,
      documents_outside > 0 && `${documents_outside} outside the project, and left out`,
    ].filter(Boolean);
    const read = `${shownPath(index)}${tool && ` (${shownPath(tool)})`}: ${parts.join("; ")}`;
    if (problem === null) return read;
    return exact_files.length > 0 ? [problem, `As it was last read, ${read}`] : problem;
  });
}

export const describeProblem = ({ file_path, line, message }: Problem): string =>
  `${shownPath(file_path)}:${line}: ${message}`;

/** What `init` and `reindex` say when they are done. */
export function describeBuild(summary: Summary, startedAt: number): string[] {
  const { skipped, degraded_files } = summary;
  const leftOut = [
    skipped.length > 0 && `${skipped.length} skipped`,
    degraded_files.length > 0 && `${degraded_files.length} analysed only in part`,
  ].filter(Boolean);
  return [
    `Indexed ${describeGraph(summary)} in ${((performance.now() - startedAt) / 1000).toFixed(1)} s.`,
    ...[...describeLanguages(summary), ...describeIndexes(summary)].map((line) => `  ${line}`),
    ...(leftOut.length > 0 ? [`  ${leftOut.join(", ")}; truegraph status says why.`] : []),
  ];
}
