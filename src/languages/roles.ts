/** What a file is for. Tests and generated files rank lower, and tests are counted apart in an impact. */
export type FileRole = "main" | "test" | "generated";

const TEST_PATHS = [
  /(^|\/)(tests?|(\w*\.)?\w*Tests|testdata|__tests?__|__tests_\w+__|__mocks__|specs?|e2e|cypress|(__)?fixtures(__)?)\//,
  /[._-](test|spec|e2e|cy|unittest)(-d)?\.\w+$/,
  /(^|\/)(tests?|conftest|test_[^/]*)\.\w+$/,
  /\wTests?\.(php|java|kt|cs|swift)$/,
];
const GENERATED_PATH =
  /(^|\/)_*generated_*\/|[._](generated|gen|pb|pb2|pb2_grpc)\.[\w.]+$|[.-]lock\.\w+$|\.(lock|snap)$/;
const GENERATED_HEADER = /^\s*(\/\/|\/?\*|#).*(@generated|do not edit|auto-?generated (by|from|file))/im;

export function roleOf(path: string, text: string): FileRole {
  if (TEST_PATHS.some((pattern) => pattern.test(path))) return "test";
  return GENERATED_PATH.test(path) || GENERATED_HEADER.test(text.slice(0, 500)) ? "generated" : "main";
}
