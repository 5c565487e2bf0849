import { folderOf, nameOf } from "../../model/paths.js";
import { escapeRegExp } from "../../model/words.js";
import { type Conventions, SLASH_COMMENT } from "../conventions.js";
import { api } from "./public-api.js";

const TEST = /^func (\(.*\) )?(Test(?!Main\b)|Example|Fuzz|Benchmark)|\bDescribe\(/m;
const STARTERS = /^(init|main)$/;

export const conventions: Conventions = {
  api,
  text: {
    comment: SLASH_COMMENT,
    directive: /^\s*\/\/(go:| *\+build)/,
    blockOpener: /^\s*(var|const|type) \($/,
    header: /^package /,
    impliedValues,
  },
  tests: {
    collected: /^(Test|Benchmark|Example|Fuzz)/,
    isRunnable: (path, text) => path.endsWith("_test.go") && TEST.test(text()),
    // A program is built from its folder, and bears that folder's name.
    startedAs: (path) => [
      {
        literal: "exec.Command",
        pattern: new RegExp(
          `"go", "(build|run|install)".*"[./]+"|["/]${escapeRegExp(nameOf(folderOf(path)) || ".")}/?"`,
        ),
      },
    ],
  },
  project: {
    manifests: ["go.mod"],
    hasNoOutputFolder: true,
    settings: /^go\.(mod|sum|work(\.sum)?)$/,
    toolFiles: /^\.golangci/,
  },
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
    unnamedConstruction: [],
    servesForeignType: ({ name }, owner) => /^\p{Lu}/u.test(name) && owner?.kind !== "interface",
    isContract: () => true,
    // In `const ( A = iota * size; B; C )`, B and C use `size` too.
    repeatingLines({ signature, line, endLine }, lines) {
      if (!signature.startsWith("const") || !lines[line - 1]?.includes("=")) return 0;
      return lines.slice(endLine).findIndex((text) => !/^(\s+[\w, ]+)?\s*(\/\/.*)?$/.test(text));
    },
  },
};

/** For each constant of a group: the expression that it has or repeats, with the value of `iota` put in. */
function impliedValues(lines: readonly string[]): Map<number, string> {
  const implied = new Map<number, string>();
  let group: { iota: number; expression: string } | undefined;
  for (const [at, line] of lines.entries()) {
    if (/^(const *\(|\))/.test(line)) group = /^const[^)]*$/.test(line) ? { iota: 0, expression: "" } : undefined;
    const [, rest] = line.replace(/\/\/.*/, "").match(/^\s+[\p{L}\d_]+(?:, *[\p{L}\d_]+)*(.*=.*|\s*)$/u) ?? [];
    if (!group || rest === undefined) continue;
    group.expression = rest.replace(/\s/g, "") || group.expression;
    implied.set(at + 1, `\n${group.expression.replace(/\biota\b/g, String(group.iota++))}`);
  }
  return implied;
}
