import { folderOf } from "../../model/paths.js";
import type { Conventions } from "../conventions.js";

const TEST = /^func (\(.*\) )?(Test(?!Main\b)|Example|Fuzz|Benchmark)|\bDescribe\(/m;
const STARTERS = /^(init|main)$/;

export const conventions: Conventions = {
  tests: { isRunnable: (path, text) => path.endsWith("_test.go") && TEST.test(text()) },
  project: { manifests: ["go.mod"], hasNoOutputFolder: true, settings: /^go\.(mod|sum|work(\.sum)?)$/ },
  modules: {
    runsOnLoading: false,
    needsImports: false,
    loadedWith: (path) => (other) => folderOf(other) === folderOf(path),
    embedding: "go:embed",
  },
  calls: {
    implicitFunctions: STARTERS,
    implicitMethods: STARTERS,
    onLoading: /^(init|TestMain)$/,
    hooks:
      /^(String|GoString|Format|Error|Unwrap|Is|As|ServeHTTP|RoundTrip|Read|Write|WriteHeader|Close|Len|Less|Swap|Scan|Value|Set|(Unm|M)arshal\w+)$/,
    hasMethodsBesideTypes: true,
    servesForeignType: ({ name }, owner) => /^\p{Lu}/u.test(name) && owner?.kind !== "interface",
    isContract: () => true,
    // In `const ( A = iota * size; B; C )`, B and C use `size` too.
    repeatingLines({ signature, line, endLine }, lines) {
      if (!signature.startsWith("const") || !lines[line - 1]?.includes("=")) return 0;
      return lines.slice(endLine).findIndex((text) => !/^(\s+[\w, ]+)?\s*(\/\/.*)?$/.test(text));
    },
  },
};
