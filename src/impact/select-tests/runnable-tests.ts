// Which files a test runner can be given. Helpers, fixtures and conftest.py have the role of tests, and are none.
import { extname } from "node:path";
import { folderOf, foldersUpFrom, isWithin, topicOf } from "../../model/paths.js";
import type { NodeRow } from "../../store/graph-reader.js";
import type { QueryContext } from "../../query/context.js";
import type { Sources } from "../walk/sources.js";

const TEST_NAME =
  /[._-](test|spec|e2e|cy|unittest)(-d)?\.\w+$|(^|\/)(test_[^/]*|tests?)\.(py|rb|[cm]?[jt]s)$|\wTests?\.(php|java|kt|cs|swift)$/;
const NEVER_RUN = /(^|\/)(testdata|__mocks__)\/|(^|\/)conftest\.py$|\.d\.[cm]?ts$|\.(pyi|proto)$/;
const FIXTURE = /(^|\/)(__)?fixtures?(__)?\//i;
const RUST_TEST = /^\s*#\[(\w+::)*(\w+_)?(test|rstest|test_case|quickcheck)\b/m;

const DECLARES_TEST: Readonly<Record<string, RegExp>> = {
  typescript: /^\s*(await |Deno\.)?(describe|suite|it|test)(\.\w+)*[(`]/m,
  python: /^\s*(async )?def test|^class \w+\(.*TestCase/m,
  go: /^func (\(.*\) )?(Test(?!Main\b)|Example|Fuzz|Benchmark)|\bDescribe\(/m,
  rust: RUST_TEST,
  php: /^(final )?class \w+Test\b|^(it|test)\(/m,
};
const DECLARES_OTHER_TEST = /@(Parameterized)?Test\b|\[(Fact|Theory|Test\w*)\b|^TEST(_\w+)?\(|\bfunc test/m;

export const hasTestName = (path: string): boolean => TEST_NAME.test(path) && !NEVER_RUN.test(path);

export interface TestFile {
  readonly family: string;
  /** Whether it is ordinary code that has its tests beside it. */
  readonly isInline: boolean;
}

export function runnableTests(context: QueryContext, sources: Sources): Map<string, TestFile> {
  const inSource = new Set(context.catalog.filesThatMayHold("import.meta.vitest").map(({ path }) => path));
  const isRunnable = (path: string, family: string, isTest: boolean): boolean => {
    if (NEVER_RUN.test(path) || (family === "go" && !path.endsWith("_test.go"))) return false;
    const declaresTest = (): boolean => (DECLARES_TEST[family] ?? DECLARES_OTHER_TEST).test(sources.text(path));
    if (family === "go") return declaresTest();
    if (family === "rust")
      return /(^|\/)tests\/[^/]+(\/main)?\.rs$/.test(path) && !/(^|\/)src\//.test(path) ? true : declaresTest();
    if (hasTestName(path)) return true;
    if (!isTest) return inSource.has(path) && /^if \(import\.meta\.vitest/m.test(sources.text(path));
    if (FIXTURE.test(path)) return false;
    // What others import is a helper, even if it declares tests for them; a script that asserts needs no framework.
    const isImported = context.dependents.usesOf([context.graph.byId(path)?.ref ?? -1], ["imports"]).length > 0;
    return !isImported && (declaresTest() || (family === "typescript" && /\bassert[.(]/.test(sources.text(path))));
  };
  return new Map(
    context.dependents
      .sourceFiles()
      .filter(({ path, family, isTest }) => isRunnable(path, family, isTest === 1))
      .map(({ path, family, isTest }) => [path, { family, isInline: !isTest }]),
  );
}

/** Whether a symbol of a file with inline tests is one of them. */
export function isInlineTest({ path, family, kind, line, endLine }: NodeRow, sources: Sources): boolean {
  // Vitest's are anonymous, so nothing sets them apart from the rest of their file.
  if (family !== "rust") return true;
  if (kind === "file") return false;
  return RUST_TEST.test(
    sources
      .lines(path)
      .slice(line - 1, endLine)
      .join("\n"),
  );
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
