/** Times the git tools over MCP and from the shell: the structure of a made-up large tree, the rest on a real clone. */
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Command } from "commander";
import { medianOver, printTable } from "./support/figures.js";
import { inScratchFolder, run, serve } from "./support/product.js";

const ROUNDS = [1, 2, 3, 4, 5];
const git = (root, ...args) => execFileSync("git", ["-C", root, ...args], { encoding: "utf8", maxBuffer: 2 ** 28 });

function makeTree(root, files) {
  for (let at = 0; at < files; at++) {
    const folder = path.join(root, `package-${at % 100}`, `part-${Math.floor(at / 100) % 20}`);
    if (at < 2000) mkdirSync(folder, { recursive: true });
    writeFileSync(path.join(folder, `file-${at}.txt`), "text\n");
  }
  writeFileSync(path.join(root, ".gitignore"), "node_modules/\n*.log\n");
  // The tool needs no index, and to build one would take far longer than all that is timed here.
  writeFileSync(path.join(root, "truegraph.json"), '{ "exclude": ["package-*"] }');
  git(root, "init", "--quiet");
  git(root, "add", "--all");
}

/** The processor time of a process and of the children that it has waited for. Linux counts it in hundredths. */
function processorMs(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return 10 * fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0);
}

/** The median time that passes, and the mean processor time, which other work on the machine changes less. */
async function timesOf(pid, work) {
  await work();
  const before = processorMs(pid);
  const elapsed = await medianOver(ROUNDS, work);
  return `${elapsed} (${Math.round((processorMs(pid) - before) / ROUNDS.length)})`;
}

async function time(root, asks) {
  run("sync", "--root", root);
  const server = await serve("--root", root, "--toolsets", "git");
  await server.settle();
  const rows = [];
  for (const [title, tool, parameters] of asks) {
    const flags = Object.entries(parameters).map(([name, value]) => `--${name.replaceAll("_", "-")}=${value}`);
    const fromShell = () => run(tool, "--root", root, ...flags);
    rows.push({
      Request: title,
      "Over MCP, ms (processor)": await timesOf(server.pid, () => server.ask(tool, parameters)),
      "From the shell, ms (processor)": await timesOf(process.pid, fromShell),
      Characters: fromShell().length,
    });
  }
  await server.close();
  return rows;
}

async function measure(repository, { files, commit }, folder) {
  const [tree, clone] = [path.join(folder, "tree"), path.join(folder, "clone")];
  makeTree(tree, files);
  git(folder, "clone", "--quiet", "--", path.resolve(repository), clone);
  // The working tree then holds that commit's changes, uncommitted.
  git(clone, "checkout", "--quiet", commit);
  git(clone, "reset", "--quiet", "HEAD^");
  const changed = git(clone, "status", "--porcelain").trim().split("\n").length;
  printTable([
    ...(await time(tree, [[`git_structure, ${files} files`, "git_structure", {}]])),
    ...(await time(clone, [
      ["git_log, 100 entries", "git_log", { max_count: 100 }],
      [`impact, ${changed} files changed`, "impact", {}],
    ])),
  ]);
}

await new Command("node bench/git-tools.js")
  .argument("<repository>")
  .option("--files <count>", "the size of the made-up tree", Number, 100_000)
  .option("--commit <revision>", "the commit whose changes impact is asked about", "HEAD")
  .action((repository, options) => inScratchFolder((folder) => measure(repository, options, folder)))
  .parseAsync();
