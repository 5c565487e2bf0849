import { LANGUAGE_SUPPORTS, supportFor } from "../languages/registry.js";
import { groupBy, memoized } from "../model/collections.js";
import { type EngineReport, NO_ENGINE } from "../model/facts.js";
import type { ResolverStatus } from "../model/graph.js";
import { folderOf, joinPaths } from "../model/paths.js";
import { counted } from "../model/words.js";
import { Catalog } from "../store/catalog.js";
import type { Connection } from "../store/connection.js";
import { type DocumentState, ScipTable, type StoredIndex } from "../store/scip-table.js";
import { Backlog } from "../store/work/backlog.js";
import type { FileTree } from "../workspace/files/file-tree.js";
import { gitPatterns } from "../workspace/files/ignore-rules.js";
import type { Selection } from "../workspace/files/selection.js";
import { UNREADABLE } from "../workspace/files/skip-reasons.js";

export interface LanguageHealth {
  readonly language: string;
  readonly engine: string;
  readonly version: string;
  readonly status: ResolverStatus;
  readonly files: number;
  readonly reason?: string;
  readonly hint?: string;
}

export interface IndexHealth extends StoredIndex {
  readonly exact: readonly DocumentState[];
  readonly changed: readonly DocumentState[];
}

export interface Problem {
  readonly file_path: string;
  readonly line: number;
  readonly message: string;
}

const NO_ENGINE_HINT = "Its symbols and imports are listed, and its calls are inferred.";
const RETRY_HINT = "Run truegraph sync to try again, or list them under exclude in truegraph.json.";

/** A language is `ok` if its engine answered for every file. A syntax error is the file's fault, not the engine's. */
export function languageHealth(index: Connection): LanguageHealth[] {
  const catalog = new Catalog(index);
  const [failures, indexes] = [catalog.faultsOf("engine"), indexHealth(index)];
  return catalog.languages().map(({ language, family, files }): LanguageHealth => {
    const { engine, reason, hint = NO_ENGINE_HINT } = engineOf(index, family, language);
    const known = { language, engine: engine.name, version: engine.version, files };
    if (reason !== undefined) return byIndexes(known, indexes) ?? { ...known, status: "degraded", reason, hint };
    const failed = failures.filter((fault) => fault.language === language);
    if (!failed[0]) return { ...known, status: "ok" };
    const failure = `${failed[0].message}, in ${counted(failed.length, "file")}`;
    return { ...known, status: "degraded", reason: failure, hint: RETRY_HINT };
  });
}

/** The SCIP indexes, with the files that they stand in for an engine in. */
export function indexHealth(index: Connection): IndexHealth[] {
  const table = new ScipTable(index);
  const byLanguage = [...groupBy(table.states(), ({ language }) => language).values()];
  const states = byLanguage.filter(([{ family, language }]) => engineOf(index, family, language).reason).flat();
  return table.indexes().map((stored) => {
    const own = states.filter((each) => each.index === stored.path);
    const [exact, changed] = [
      own.filter(({ fault }) => fault === null),
      own.filter(({ fault }) => fault === "outdated"),
    ];
    return { ...stored, exact, changed };
  });
}

/** The health of a language that has no engine, if an index describes some of its files. */
function byIndexes(known: Omit<LanguageHealth, "status">, indexes: readonly IndexHealth[]): LanguageHealth | undefined {
  const isOwn = ({ language }: DocumentState): boolean => language === known.language;
  const first = indexes.find(({ exact, changed }) => exact.some(isOwn) || changed.some(isOwn));
  if (!first) return undefined;
  const rest = known.files - new Set(indexes.flatMap(({ exact }) => exact.filter(isOwn).map(({ path }) => path))).size;
  const health = { ...known, engine: first.tool || "SCIP", version: first.version };
  if (rest === 0) return { ...health, status: "ok" };
  const reason = `${counted(rest, "file")} changed since ${first.path} was made, or not in it`;
  return { ...health, status: "degraded", reason, hint: "Name rules guess there until the index is made again." };
}

interface EngineState {
  readonly engine: EngineReport;
  /** Why it does not answer, and how to install it. */
  readonly reason: string | undefined;
  readonly hint: string | undefined;
  readonly isRequired: boolean;
}

function engineOf(index: Connection, family: string, language: string): EngineState {
  const support = LANGUAGE_SUPPORTS.find(({ id }) => id === family);
  const { outage, layout } = new Backlog(index, family);
  const isRead = !support?.languagesWithoutEngine?.includes(language);
  const engine: EngineReport = isRead ? (layout?.engine ?? { name: family, version: "" }) : NO_ENGINE;
  const hint = isRead ? support?.installHint : undefined;
  return { engine, reason: outage ?? engine.problem, hint, isRequired: !!hint && !support?.isEngineOptional };
}

/** The source files that could not be analysed in full. An outage is one problem, not one for each file. */
export function fileProblems(
  index: Connection,
  mayBeDegraded: (path: string, language: string) => boolean = () => false,
): Problem[] {
  const catalog = new Catalog(index);
  const outages = catalog.outages();
  const failures = catalog
    .faultsOf("engine")
    .filter(({ path, family, language }) => !outages.has(family) && !mayBeDegraded(path, language));
  const faults = [...catalog.faultsOf("syntax"), ...failures].map(({ path, line, message }) => ({
    file_path: path,
    line,
    message,
  }));
  const unreadable = catalog
    .skipped()
    .filter(({ path, reason }) => reason.startsWith(UNREADABLE) && (path.endsWith("/") || supportFor(path)))
    .map(({ path, reason }) => ({ file_path: path, line: 1, message: reason }));
  return [...faults, ...unreadable];
}

/** What `reindex --check` fails on. */
export function checkProblems(index: Connection, tree: FileTree): Problem[] {
  const catalog = new Catalog(index);
  const mayBeDegraded = (path: string, language: string): boolean =>
    tree.selectionsFor(path).some(({ settings }) => settings.check.allowDegraded.includes(language));
  const down = catalog.languages().flatMap(({ language, family }) => {
    const { reason, hint, isRequired } = engineOf(index, family, language);
    if (reason === undefined || !isRequired) return [];
    const path = catalog.pathsOf(language).find((each) => !mayBeDegraded(each, language));
    return path ? [{ file_path: path, line: 1, message: `${language} is degraded: ${reason}. ${hint}` }] : [];
  });
  const patternsOf = memoized(({ settings }: Selection) =>
    gitPatterns(settings.check.allowUnresolvedImports.map((pattern) => pattern.replace(/^(\.\.?\/)+/, ""))),
  );
  const allows = (selection: Selection, path: string, specifier: string): boolean =>
    selection.settings.check.allowUnresolvedImports.includes(specifier) ||
    [path, joinPaths(folderOf(path), specifier), specifier]
      .map((name) => name.replace(/^(\.\.?(\/|$))+/, ""))
      .some((name) => name !== "" && patternsOf(selection).ignores(name));
  const imports = catalog
    .missingImports()
    .filter(({ path, specifier }) => !tree.selectionsFor(path).some((each) => allows(each, each.own(path), specifier)))
    .map(({ path, line, specifier }) => ({
      file_path: path,
      line,
      message: `import "${specifier}" resolves to no file`,
    }));
  return [...down, ...fileProblems(index, mayBeDegraded), ...imports];
}
