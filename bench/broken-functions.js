/**
 * Makes one function at a time throw, asks `impact` which tests to run, and runs all the others: those must still pass.
 * It works in the checkout itself, where the project's tests can run, and puts each file back.
 */
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Command } from "commander";
import { mean, printTable, spread } from "./support/figures.js";
import { exportedRows, inScratchFolder, serve } from "./support/product.js";

/** By extension: the text from a function's first line to the start of its body, and a statement that fails. */
const BREAKS = [
  [/\.py$/, /\bdef [\s\S]*?:( *#.*)?\n\s*/, (head) => `raise SystemError("broken")\n${head.match(/.*$/)[0]}`],
  [/\.[cm]?[jt]sx?$/, /\).*\{\n/, () => 'throw new Error("broken");\n'],
  [/\.go$/, /\{\n/, () => 'panic("broken")\n'],
  [/\.rs$/, /\{\n/, () => 'panic!("broken");\n'],
  [/\.php$/, /\{\n/, () => 'throw new \\Error("broken");\n'],
];

/** Nothing for a function that has no block for a body. */
function broken(text, { file_path, line, end_line }) {
  const [, opening, statement] = BREAKS.find(([extension]) => extension.test(file_path)) ?? [];
  const lines = text.split(/(?<=\n)/);
  const match = opening?.exec(
    lines
      .slice(line - 1, end_line)
      .join("")
      .trimEnd(),
  );
  if (!match) return undefined;
  const at = lines.slice(0, line - 1).join("").length + match.index + match[0].length;
  return text.slice(0, at) + statement(match[0]) + text.slice(at);
}

async function measure(root, { run, tests, sources, functions }, folder) {
  const where = ["--root", root, "--db", path.join(folder, "graph.db")];
  const read = (file) => readFileSync(path.join(root, file), "utf8");
  const runTests = (files) => spawnSync("sh", ["-c", `${run} "$@"`, "sh", ...files], { cwd: root, encoding: "utf8" });
  const server = await serve(...where, "--toolsets", "git");
  await server.settle();
  const rows = exportedRows(...where);
  const all = rows.flatMap(({ type, file_path }) => (type === "file" && tests.test(file_path) ? file_path : []));
  const unbroken = runTests(all);
  if (unbroken.status !== 0) throw new Error(`The tests fail as they are:\n${unbroken.stdout}${unbroken.stderr}`);
  const candidates = rows.filter(
    (row) =>
      /^(function|method|constructor)$/.test(row.kind) &&
      row.type === "symbol" &&
      sources.test(row.file_path) &&
      !tests.test(row.file_path) &&
      broken(read(row.file_path), row),
  );
  const results = [];
  for (const symbol of spread(candidates, functions)) {
    const [file, text] = [path.join(root, symbol.file_path), read(symbol.file_path)];
    const restore = () => writeFileSync(file, text);
    process.once("exit", restore);
    writeFileSync(file, broken(text, symbol));
    try {
      await server.settle();
      const reply = await server.ask("impact", { tests: true, limit: 1000 });
      const selected = reply.tests.map(({ file_path }) => file_path).filter((test) => all.includes(test));
      const others = all.filter((test) => !selected.includes(test));
      const [ofSelected, ofOthers] = [selected, others].map((files) =>
        files.length > 0 ? runTests(files) : { status: 0 },
      );
      const result = {
        share: selected.length / all.length,
        isCaught: ofSelected.status !== 0,
        isMissed: ofOthers.status !== 0,
      };
      const miss = result.isMissed ? `; a test that was left out fails:\n${ofOthers.stdout.slice(-1000)}` : "";
      console.error(
        `${symbol.id}: ${selected.length} of ${all.length} selected, which ${result.isCaught ? "fail" : "pass"}${miss}`,
      );
      results.push(result);
    } finally {
      process.off("exit", restore);
      restore();
    }
  }
  await server.close();
  return {
    Repository: path.basename(root),
    "Functions broken": results.length,
    "A test fails": results.filter(({ isCaught, isMissed }) => isCaught || isMissed).length,
    "One that was left out fails": results.filter(({ isMissed }) => isMissed).length,
    "Share of all tests selected, mean": `${Math.round(100 * mean(results.map(({ share }) => share)))}%`,
  };
}

// A signal alone would end the process with a function still broken.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));

const pattern = (text) => new RegExp(text);

await new Command("node bench/broken-functions.js")
  .argument("<checkout>", "a clean checkout whose tests pass")
  .requiredOption("--run <command>", "runs the test files that follow it, such as 'pytest -x'")
  .requiredOption("--tests <pattern>", "the paths of the test files", pattern)
  .option("--sources <pattern>", "the paths of the files whose functions are broken", pattern, /^/)
  .option("--functions <count>", "how many, evenly spread", Number, 30)
  .action(async (checkout, options) =>
    printTable([await inScratchFolder((folder) => measure(path.resolve(checkout), options, folder))]),
  )
  .parseAsync();
