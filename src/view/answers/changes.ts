// A page of each list of `impact`, for drawing.

import type { DiffImpact } from "../../impact/diff-impact.js";
import { groupBy, tally } from "../../model/collections.js";
import { pathNode } from "../../query/replies.js";
import type { ChangedSymbol } from "../../tools/git/changed-symbols.js";
import { type ChangeImpact, describeDoubts } from "../../tools/git/impact.js";
import { countByFolder, countByRepository, type FolderCount, isIn, repositoryOf } from "./folders.js";
import { inTurns, type Page, pageAt } from "./paging.js";

/** The page of each list, and the folder to which the affected code is narrowed. */
export interface ChangesRequest {
  readonly changed: number;
  readonly affected: number;
  readonly tests: number;
  readonly routes: number;
  readonly folder?: string | undefined;
}

export interface Changes {
  readonly files_total: number;
  readonly symbols_total: number;
  /** The symbols, and each file in which something else changed. What affects the most comes first. */
  readonly changed: Page<ChangedSymbol>;
  readonly affected: Page<DiffImpact["affected"][number]>;
  readonly affected_total: number;
  /** Where that is: in which repositories if there are several, or else in which folders. */
  readonly folders: readonly FolderCount[];
  readonly routes: Page<DiffImpact["routes"][number]>;
  readonly tests: Page<DiffImpact["tests"][number]>;
  readonly tests_in_project: number;
  readonly doubts: readonly string[];
  readonly notes: readonly string[];
  readonly degraded: boolean;
}

const PAGE_SIZE = 7;
const ROUTES = 20;
const FOLDERS = 4;
const DOUBTS = 20;

/** `repositories` are folders that end in a slash. */
export function pageOfChanges(impact: ChangeImpact, repositories: readonly string[], request: ChangesRequest): Changes {
  const { files, symbols, tests, routes } = impact;
  const effects = tally([...impact.affected, ...tests].map(({ from }) => from));
  const testFiles = new Set(tests.map(({ file_path }) => file_path));
  const withSymbols = new Set(symbols.map(({ file_path }) => file_path));
  const otherFiles = files
    .filter(({ file_path }) => effects.has(file_path) || !withSymbols.has(file_path))
    .map(({ file_path, status }): ChangedSymbol => ({ ...pathNode(file_path, "file"), change: status }));
  const effectOf = ({ id, previous_id = "" }: ChangedSymbol): number =>
    effects.get(id) ?? effects.get(previous_id) ?? 0;
  const affected = impact.affected.filter(({ file_path }) => isIn(request.folder ?? "", file_path));
  const paths = affected.map(({ file_path }) => file_path);
  const byRepository = request.folder ? [] : countByRepository(paths, repositories);
  const ranks = groupBy(affected, ({ inferred, depth }) => `${inferred} ${depth}`);
  const ranked = [...ranks.values()].flatMap((equals) =>
    inTurns(
      equals.sort((a, b) => Number(testFiles.has(a.file_path)) - Number(testFiles.has(b.file_path))),
      ({ file_path }) => repositoryOf(repositories, file_path),
    ),
  );
  return {
    files_total: files.length,
    symbols_total: symbols.length,
    changed: pageAt(
      [...symbols, ...otherFiles].sort((a, b) => effectOf(b) - effectOf(a)),
      request.changed,
      PAGE_SIZE,
    ),
    affected: pageAt(ranked, request.affected, PAGE_SIZE),
    affected_total: impact.affected.length,
    folders: byRepository.length > 0 ? byRepository : countByFolder(paths.length > PAGE_SIZE ? paths : [], FOLDERS),
    routes: pageAt(routes, request.routes, ROUTES),
    tests: pageAt(tests, request.tests, PAGE_SIZE),
    tests_in_project: impact.testsInProject,
    doubts: describeDoubts(impact.doubts).slice(0, DOUBTS),
    notes: impact.notes,
    degraded: impact.isDegraded,
  };
}
