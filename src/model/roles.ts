/** What a file is for. Tests and generated files rank lower, and tests are counted apart in an impact. */
export type FileRole = "main" | "test" | "generated";

const TEST_PATH =
  /(^|\/)(tests?|__tests?__|__tests_\w+__|__mocks__|specs?|e2e|cypress|(__)?fixtures(__)?)\/|[._-](test|spec|e2e|cy)(-d)?\.\w+$|(^|\/)(test|test_[^/]*)\.\w+$/;
const GENERATED_PATH = /(^|\/)_*generated_*\/|[._](generated|gen|pb)\.[\w.]+$|[.-]lock\.\w+$|\.(lock|snap)$/;
const GENERATED_HEADER = /^\s*(\/\/|\/?\*|#).*(@generated|do not edit|auto-?generated (by|from|file))/im;

export function roleOf(path: string, text: string): FileRole {
  if (TEST_PATH.test(path)) return "test";
  return GENERATED_PATH.test(path) || GENERATED_HEADER.test(text.slice(0, 500)) ? "generated" : "main";
}
