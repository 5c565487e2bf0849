/**
 * Measures the indexer's call edges against the TypeScript 5 checker. The oracle's rules are stated in
 * oracle/expected-calls.js, and the way of counting in oracle/score.js.
 */
import { readFileSync, realpathSync } from "node:fs";
import path from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { loadExpectedCalls } from "./oracle/answer-cache.js";
import { describeTarget, listedSourceFiles, scoreCalls } from "./oracle/score.js";
import { printTable, spread } from "./support/figures.js";
import { exportedRows, inScratchFolder, run } from "./support/product.js";

function indexAndExport(root) {
  return inScratchFolder((folder) => {
    const where = ["--root", root, "--db", path.join(folder, "graph.db")];
    run("reindex", ...where);
    return exportedRows(...where);
  });
}

function printExamples(root, label, findings, limit) {
  // The first findings tend to share one file and one cause, so the examples are spread evenly.
  for (const { file, line, subject, targets, edges } of spread(findings, limit)) {
    const sourceLine = readFileSync(path.join(root, file), "utf8").split("\n")[line - 1] ?? "";
    const expected = targets.map((target) => describeTarget(target) + (target.optional ? " (optional)" : ""));
    const indexed = edges.map((edge) => edge.to + (edge.resolution === "exact" ? "" : " (inferred)"));
    console.log(`${label} ${path.basename(root)}/${file}:${line} -> ${subject}`);
    console.log(`  source:    ${sourceLine.trim().slice(0, 160)}`);
    console.log(`  oracle:    ${expected.join(", ") || "none"}`);
    console.log(`  truegraph: ${indexed.join(", ") || "none"}\n`);
  }
}

function tableRow(root, score) {
  const { exact, inferred } = score;
  const formatRatio = (ratio) => ratio?.toFixed(4) ?? "-";
  return {
    repository: path.basename(root),
    files: score.files,
    unlisted: score.unlistedFiles,
    expected: score.expected,
    correct: exact.correct.length,
    false: exact.false.length,
    missed: score.missed.length,
    unverifiable: exact.unverifiable.length,
    optional: exact.optional.length,
    precision: formatRatio(score.precision),
    strict: formatRatio(score.strictPrecision),
    recall: formatRatio(score.recall),
    "inferred correct/false/unverifiable/optional": ["correct", "false", "unverifiable", "optional"]
      .map((verdict) => inferred[verdict].length)
      .join("/"),
  };
}

function parseCount(text) {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

async function measure(repositories, { show, cache }) {
  const roots = repositories.map((repository) => realpathSync(repository));
  const table = [];
  for (const root of roots) {
    const rows = await indexAndExport(root);
    const score = scoreCalls(loadExpectedCalls(root, listedSourceFiles(rows), cache), rows);
    printExamples(root, "FALSE", score.exact.false, show);
    printExamples(root, "UNVERIFIABLE", score.exact.unverifiable, show);
    printExamples(root, "MISSED", score.missed, show);
    table.push(tableRow(root, score));
  }
  printTable(table);
}

await new Command("node bench/accuracy.js")
  .description("Measure the precision and recall of call edges against the TypeScript 5 checker")
  .argument("<repository...>")
  .option("--show <count>", "list this many false, unverifiable and missed edges of each repository", parseCount, 0)
  .option("--cache <folder>", "keep the oracle's answers here between runs")
  .action(measure)
  .parseAsync();
