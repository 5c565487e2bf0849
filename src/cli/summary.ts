import { fileProblems, type LanguageHealth, languageHealth, type Problem } from "../indexer/health.js";
import { shownPath } from "../model/paths.js";
import { counted } from "../model/words.js";
import { Catalog } from "../store/catalog.js";
import type { Connection } from "../store/connection.js";

export interface Summary {
  readonly languages: readonly LanguageHealth[];
  readonly graph: ReturnType<Catalog["size"]>;
  readonly skipped: readonly { readonly file_path: string; readonly reason: string }[];
  readonly degraded_files: readonly Problem[];
}

export function summarize(index: Connection): Summary {
  const catalog = new Catalog(index);
  return {
    languages: languageHealth(index),
    graph: catalog.size(),
    skipped: catalog.skipped().map(({ path, reason }) => ({ file_path: path, reason })),
    degraded_files: fileProblems(index),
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
    ...describeLanguages(summary).map((line) => `  ${line}`),
    ...(leftOut.length > 0 ? [`  ${leftOut.join(", ")}; truegraph status says why.`] : []),
  ];
}
