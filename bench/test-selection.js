/**
 * Replays the source changes of real commits without their changes to tests, and asks `impact` which tests to run. A
 * test file that the commit also changed is one that its author thought affected.
 */
import { execFileSync } from "node:child_process";
import path from "node:path";
import { Command } from "commander";
import { millisecondsOf, percentile, printTable } from "./support/figures.js";
import { inScratchFolder, serve } from "./support/product.js";

const SOURCE = /\.([cm]?[jt]sx?|py|go|rs|php)$/;
const TEST =
  /\.(test|spec)\.[cm]?[jt]sx?$|(^|\/)test_[^/]*\.py$|_test\.go$|Test\.php$|(^|\/)tests\/(?!.*\b(mod|main|utils|fail|pass|ui)\b).*\.rs$/;
const OF_TESTS = /(^|\/)(tests?|__tests__|testdata|playground)\/|conftest\.py$/;
/** A larger commit is a sweep, such as a change of style, and its tests say nothing about dependence. */
const MAX_FILES = 20;

function* commitsWithTests(git) {
  for (const entry of git("log", "--no-merges", "--no-renames", "--name-status", "--format=%x00%H")
    .split("\0")
    .slice(1)) {
    const [hash, ...lines] = entry.split("\n").filter(Boolean);
    const files = lines.map((line) => line.split("\t"));
    // A new test does not exist when the sources alone have changed.
    const tests = files.filter(([status, file]) => status === "M" && TEST.test(file)).map(([, file]) => file);
    const sources = files
      .map(([, file]) => file)
      .filter((file) => SOURCE.test(file) && !TEST.test(file) && !OF_TESTS.test(file));
    if (tests.length > 0 && sources.length > 0 && files.length <= MAX_FILES) yield { hash, tests, sources };
  }
}

async function measure(repository, { commits }, folder) {
  const root = path.join(folder, "clone");
  const git = (...args) =>
    execFileSync("git", ["-C", root, ...args], { encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 28 });
  execFileSync("git", ["clone", "--quiet", "--", repository, root]);
  const chosen = [...commitsWithTests(git)].slice(0, commits);
  const server = await serve("--root", root, "--toolsets", "git");
  const rows = [];
  for (const { hash, tests, sources } of chosen) {
    git("checkout", "--quiet", "--force", `${hash}^`);
    git("restore", "--staged", "--worktree", `--source=${hash}`, "--", ...sources);
    await server.settle();
    let reply;
    const ms = await millisecondsOf(async () => {
      reply = await server.ask("impact", { tests: true, limit: 1000 });
    });
    const selected = new Map(reply.tests.map((test) => [test.file_path, test]));
    const missed = tests.filter((test) => !selected.has(test));
    const lost = missed.length > 0 ? `; missed ${missed.join(" ")}` : "";
    console.error(
      `${hash.slice(0, 10)}: ${reply.tests_total} of ${reply.tests_in_project} selected, ${tests.length} changed${lost}`,
    );
    const share = reply.tests_total / reply.tests_in_project;
    rows.push({ ms, share, changed: tests.length, found: tests.length - missed.length });
  }
  await server.close();
  const sum = (key) => rows.reduce((total, row) => total + row[key], 0);
  const percent = (share) => `${Math.round(100 * share)}%`;
  const times = rows.map(({ ms }) => ms);
  return {
    Repository: path.basename(repository),
    Commits: rows.length,
    "Changed tests selected": `${sum("found")} of ${sum("changed")} (${percent(sum("found") / sum("changed"))})`,
    "Share of all tests, mean": percent(sum("share") / rows.length),
    Median: percent(
      percentile(
        rows.map(({ share }) => 100 * share),
        0.5,
      ) / 100,
    ),
    "Time, median (ms)": percentile(times, 0.5),
    p90: percentile(times, 0.9),
  };
}

await new Command("node bench/test-selection.js")
  .argument("<repositories...>")
  .option("--commits <count>", "how many commits of each, newest first", Number, 50)
  .action(async (repositories, options) => {
    const rows = [];
    for (const repository of repositories)
      rows.push(await inScratchFolder((folder) => measure(repository, options, folder)));
    printTable(rows);
  })
  .parseAsync();
