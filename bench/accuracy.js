/**
 * Measures the indexer's call edges against an independent oracle. Each oracle's rules are stated in
 * oracle/LANGUAGE/expected-calls.js, and the way of counting in oracle/score.js.
 */
import { readFileSync, realpathSync } from "node:fs";
import path from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { loadExpectedCalls } from "./oracle/answer-cache.js";
import { commonestLanguage, ORACLES } from "./oracle/oracles.js";
import { listRepositoryFiles } from "./oracle/repository-files.js";
import { describeTarget, exportedFiles, scoreCalls } from "./oracle/score.js";
import { printTable, spread } from "./support/figures.js";
import { ENVIRONMENT, exportedRows, inScratchFolder, run } from "./support/product.js";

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

function tableRow(root, language, score) {
  const { counted, inferred } = score;
  const formatRatio = (ratio) => ratio?.toFixed(4) ?? "-";
  return {
    repository: path.basename(root),
    language,
    files: score.files,
    unlisted: score.unlistedFiles,
    expected: score.expected,
    correct: counted.correct.length,
    false: counted.false.length,
    missed: score.missed.length,
    unverifiable: counted.unverifiable.length,
    optional: counted.optional.length,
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

async function countAnswers(root, { cache, language = commonestLanguage(listRepositoryFiles(root)) }) {
  const sitesOfFiles = Object.values(await loadExpectedCalls(language, root, [], cache));
  const sites = sitesOfFiles.flat();
  return {
    repository: path.basename(root),
    language,
    files: sitesOfFiles.length,
    sites: sites.length,
    answered: sites.filter(({ answered }) => answered).length,
    "with a target": sites.filter(({ targets }) => targets.some(({ optional }) => !optional)).length,
  };
}

async function scoreRepository(root, { show, cache, degraded, language: chosenLanguage }) {
  const rows = await indexAndExport(root);
  const files = exportedFiles(rows);
  const language = chosenLanguage ?? commonestLanguage(files);
  const sitesByFile = await loadExpectedCalls(language, root, files.filter(ORACLES[language].isSourcePath), cache);
  const score = scoreCalls(sitesByFile, rows, { countInferred: degraded });
  printExamples(root, "FALSE", score.counted.false, show);
  printExamples(root, "UNVERIFIABLE", score.counted.unverifiable, show);
  printExamples(root, "MISSED", score.missed, show);
  return tableRow(root, language, score);
}

async function measure(repositories, options) {
  if (options.degraded) ENVIRONMENT.TRUEGRAPH_ENGINES = "none";
  const roots = repositories.map((repository) => realpathSync(repository));
  const table = [];
  for (const root of roots) table.push(await (options.oracleOnly ? countAnswers : scoreRepository)(root, options));
  printTable(table);
}

await new Command("node bench/accuracy.js")
  .description("Measure the precision and recall of call edges against an independent oracle")
  .argument("<repository...>")
  .addOption(
    new Option("--language <name>", "the language to score (default: the one with most files)").choices(
      Object.keys(ORACLES),
    ),
  )
  .option("--degraded", "index without engines, and score exact and inferred edges together")
  .option("--oracle-only", "index nothing: count the oracle's answers, and fill the cache")
  .option("--show <count>", "list this many false, unverifiable and missed edges of each repository", parseCount, 0)
  .option("--cache <folder>", "keep the oracle's answers here between runs")
  .action(measure)
  .parseAsync();
