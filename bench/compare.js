/**
 * Measures truegraph beside each peer that is on PATH. What a contender is asked is in contenders/, what counts as
 * right in answers/, and how each figure is taken in comparison/.
 */
import { realpathSync, statSync } from "node:fs";
import path from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { ratiosOf } from "./comparison/ratios.js";
import { printExamples, printReport, withExamples } from "./comparison/report.js";
import { compareOn, MEASURES } from "./comparison/repository.js";
import { CONTENDERS, findProgram } from "./contenders/contenders.js";
import { ORACLES } from "./oracle/oracles.js";
import { endProcesses, treeOf } from "./support/process-tree.js";

// npm runs a script in the package's folder, and paths are meant from where it was typed.
const fromCaller = (folder) => path.resolve(process.env.INIT_CWD ?? ".", folder);

function parseCount(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number above 0.");
  return Number(text);
}

function addFolder(text, folders = []) {
  const isFolder = statSync(fromCaller(text), { throwIfNoEntry: false })?.isDirectory();
  if (!isFolder) throw new InvalidArgumentError("It is not a folder.");
  return [...folders, realpathSync(fromCaller(text))];
}

function listOption(flags, choices) {
  return new Option(flags, "separated by commas").default(choices, choices.join(",")).argParser((text) => {
    const chosen = text.split(",");
    if (chosen.every((one) => choices.includes(one))) return chosen;
    throw new InvalidArgumentError(`Choose from ${choices.join(", ")}.`);
  });
}

async function compare(folders, options) {
  const chosen = CONTENDERS.filter(({ name }) => options.contenders.includes(name));
  const missing = chosen.filter((contender) => !findProgram(contender)).map(({ program }) => program);
  const repositories = [];
  for (const folder of folders) {
    try {
      const outcome = await compareOn(folder, chosen.filter(findProgram), options);
      const results = withExamples(outcome.results, options.show ?? 0);
      repositories.push({ ...outcome, results, ratios: ratiosOf(outcome) });
    } catch (error) {
      // One repository whose oracle cannot run must not cost the figures of the others.
      repositories.push({ repository: path.basename(folder), failure: `${path.basename(folder)}: ${error.message}` });
      process.exitCode = 1;
    }
  }
  const report = { measures: options.measures, runs: options.runs, seed: options.seed, missing, repositories };
  if (options.json) return console.log(JSON.stringify(report, undefined, 2));
  repositories.forEach(printExamples);
  printReport(report);
}

// An interrupted run leaves neither processes nor copies behind.
for (const signal of ["SIGINT", "SIGTERM"]) {
  process.once(signal, () => {
    endProcesses(treeOf(process.pid).slice(1));
    process.exit(1);
  });
}

const names = CONTENDERS.map(({ name }) => name);

await new Command("npm run bench --")
  .description("Measure truegraph beside each peer on PATH, on copies of these repositories")
  .argument("<folder...>", "the repositories, which are only read", addFolder)
  .addOption(listOption("--measures <list>", MEASURES))
  .addOption(listOption("--contenders <list>", names))
  .addOption(new Option("--language <name>", "default: the one with most files").choices(Object.keys(ORACLES)))
  .option("--runs <count>", "how many cold indexes and rounds of warm queries to take the median of", parseCount, 1)
  .option("--questions <count>", "how many questions of each kind", parseCount, 25)
  .option("--seed <text>", "chooses the questions", "1")
  .option("--edits <count>", "how many files to edit, twice each", parseCount, 5)
  .option("--time-limit <seconds>", "for one contender at one measure", parseCount, 300)
  .option("--cache <folder>", "keep the oracle's answers here between runs", fromCaller)
  .option("--show <count>", "list this many of each contender's faulty answers and edges", parseCount)
  .option("--json", "print the figures as JSON")
  .action(compare)
  .parseAsync();
