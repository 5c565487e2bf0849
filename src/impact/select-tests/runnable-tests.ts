// Which files a test runner can be given. Helpers, fixtures and conftest.py have the role of tests, and are none.

import { extname } from "node:path";
import { conventionsAt, conventionsOf, LANGUAGE_SUPPORTS } from "../../languages/registry.js";
import { folderOf, foldersUpFrom, isWithin, topicOf } from "../../model/paths.js";
import type { QueryContext } from "../../query/context.js";
import type { NodeRow } from "../../store/graph-reader.js";
import type { Sources } from "../walk/sources.js";

const TEST_NAME = /[._-](test|spec|e2e|cy|unittest)(-d)?\.\w+$/;
const NEVER_RUN = /(^|\/)(testdata|__mocks__)\//;
const FIXTURE = /(^|\/)(__)?fixtures?(__)?\//i;

const isNeverRun = (path: string): boolean =>
  NEVER_RUN.test(path) || (conventionsAt(path).modules.declarationFiles?.test(path) ?? false);

export const hasTestName = (path: string): boolean =>
  (TEST_NAME.test(path) || !!conventionsAt(path).tests.paths?.test(path)) && !isNeverRun(path);

export interface TestFile {
  readonly family: string;
  /** Whether it is ordinary code that has its tests beside it. */
  readonly isInline: boolean;
}

export function runnableTests(context: QueryContext, sources: Sources): Map<string, TestFile> {
  const literals = LANGUAGE_SUPPORTS.flatMap(({ conventions }) => conventions.tests.inline?.literal ?? []);
  const mayBeInline = new Set(
    literals.flatMap((text) => context.catalog.filesThatMayHold(text)).map(({ path }) => path),
  );
  const isRunnable = (path: string, family: string, isTest: boolean): boolean => {
    if (isNeverRun(path)) return false;
    const { tests } = conventionsOf({ family });
    const verdict = tests.isRunnable?.(path, () => sources.text(path));
    if (verdict !== undefined) return verdict;
    if (hasTestName(path)) return true;
    if (!isTest) return mayBeInline.has(path) && !!tests.inline?.pattern.test(sources.text(path));
    if (FIXTURE.test(path)) return false;
    // What others import is a helper, even if it declares tests for them.
    const isImported = context.dependents.usesOf([context.graph.byId(path)?.ref ?? -1], ["imports"]).length > 0;
    return !isImported && !!tests.declaration?.test(sources.text(path));
  };
  return new Map(
    context.dependents
      .sourceFiles()
      .filter(({ path, family, isTest }) => isRunnable(path, family, isTest === 1))
      .map(({ path, family, isTest }) => [path, { family, isInline: !isTest }]),
  );
}

/** Whether a symbol of a file with inline tests is one of them. */
export function isInlineTest(row: NodeRow, sources: Sources): boolean {
  return conventionsOf(row).tests.isInlineTest?.(row, sources.of(row)) ?? true;
}

/** The tests that bear a file's name, such as `test_cart.py` for `cart.py`. Of several, those nearest to it. */
export function testsNamedAfter(path: string, tests: ReadonlyMap<string, TestFile>): string[] {
  const subjectOf = (file: string): string =>
    topicOf(file)
      .replace(/^_+|^test_|[._-](test|spec)$|Tests?$/g, "")
      .toLowerCase();
  const namesakes = [...tests]
    .filter(([test, { isInline }]) => !isInline && extname(test).replace(/x$/, "") === extname(path).replace(/x$/, ""))
    .flatMap(([test]) => (subjectOf(test) === subjectOf(path) ? test : []));
  const folder = foldersUpFrom(folderOf(path)).find((each) => namesakes.some((test) => isWithin(each, test))) ?? "";
  return namesakes.filter((test) => isWithin(folder, test));
}
