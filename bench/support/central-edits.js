// The small edits that people make to a file on which many others depend.
import path from "node:path";

const after = (lines, at, text) => lines.toSpliced(at, 0, text).join("\n");
const atEnd = (text) => (lines) => after(lines, lines.length, `${text}\n`);
const lastLineLike = (lines, pattern) => lines.findLastIndex((line) => pattern.test(line)) + 1;

const inClass =
  (text) =>
  (lines, { type }) =>
    after(lines, type.end_line - 1, text);
const importingScript = (lines, { other }) =>
  `import { ${other.name} as benchImported } from "${other.specifier}";\n${lines.join("\n")}`;
const inPythonClass =
  (text) =>
  (lines, { type }) =>
    after(lines, type.end_line, text);
const importingPython = (lines) =>
  after(
    lines,
    lines.findIndex((line) => /^(import|from) (?!__future__)/.test(line)),
    "from fractions import Fraction",
  );
const importingGo = (lines) => after(lines, lastLineLike(lines, /^package /), 'import "container/ring"');

/** By extension, each edit as a function of the file's lines, its largest `type`, and an export of an `other` file. */
export const CENTRAL_EDITS = {
  ".ts": {
    "unused import": importingScript,
    "used import": (lines, places) =>
      `${importingScript(lines, places)}\nfunction benchUse(): void { void benchImported; }\n`,
    method: inClass("  benchMethod() { return 1; }"),
    field: inClass("  benchField = 1;"),
    constant: atEnd("const BENCH_LIMIT = 1;"),
    "exported constant": atEnd("export const BENCH_LIMIT = Date.now();"),
  },
  ".py": {
    "unused import": importingPython,
    "used import": (lines) => `${importingPython(lines)}\ndef bench_use():\n    return Fraction(1)\n`,
    method: inPythonClass("    def bench_method(self):\n        return 1"),
    field: inPythonClass("    bench_field = 1"),
    constant: atEnd("_BENCH_LIMIT = 1"),
    "exported constant": atEnd("BENCH_LIMIT = dict(size=1)"),
  },
  ".go": {
    "unused import": importingGo,
    "used import": (lines) => `${importingGo(lines)}\nfunc benchUse() { ring.New(1) }\n`,
    method: (lines, { type }) => atEnd(`func (${type.name}) BenchMethod() int { return 1 }`)(lines),
    field: inClass("\tBenchField int"),
    constant: atEnd("const benchLimit = 1"),
    "exported constant": atEnd('var BenchLimit = len("")'),
  },
};

const sizeOf = (symbol) => symbol.end_line - symbol.line;

/** The file with the most importers among those with a class or a struct, unless one is `wanted`. */
export function centralFileOf(rows, wanted) {
  const imports = rows.filter(({ type, kind }) => type === "edge" && kind === "imports");
  const importers = new Map();
  for (const { to } of imports) importers.set(to, (importers.get(to) ?? 0) + 1);
  const weightOf = ({ file_path: file }) => importers.get(file) ?? 0;
  const symbols = rows.filter(({ type, id }) => type === "symbol" && /#\w+$/.test(id));
  const [type] = symbols
    .filter(({ kind, file_path: file }) => /^(class|struct)$/.test(kind) && path.extname(file) in CENTRAL_EDITS)
    .filter((each) => sizeOf(each) > 1 && each.file_path === (wanted ?? each.file_path))
    .sort((a, b) => weightOf(b) - weightOf(a) || sizeOf(b) - sizeOf(a));
  if (!type) throw new Error(`${wanted ?? "The repository"} has no class or struct in TypeScript, Python or Go`);
  const file = type.file_path;
  const isImported = new Set(imports.flatMap(({ from, to }) => (from === file ? to : [])));
  const isExported = new Set(
    rows.flatMap(({ kind, to, file_path: user }) => (kind === "calls" && !to.startsWith(`${user}#`) ? to : [])),
  );
  const nearness = (each) => -path.relative(file, each.file_path).split(path.sep).length;
  const [other = type] = symbols
    .filter((each) => isExported.has(each.id) && each.file_path !== file && !isImported.has(each.file_path))
    .sort((a, b) => nearness(b) - nearness(a));
  const specifier = `./${path.posix.relative(path.dirname(file), other.file_path).replace(/\.\w+$/, ".js")}`;
  return { file, importers: weightOf(type), type, other: { name: other.name, specifier } };
}
