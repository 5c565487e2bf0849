/** Checks out a repository's last commits in turn under a running server, and compares each graph with a rebuild. */
import { execFileSync } from "node:child_process";
import path from "node:path";
import { Command } from "commander";
import { millisecondsOf, percentile } from "./support/figures.js";
import { inScratchFolder, run, serve } from "./support/product.js";

async function replay(repository, commits, folder) {
  const root = path.join(folder, "clone");
  const git = (...args) => execFileSync("git", ["-C", root, ...args], { encoding: "utf8", stdio: "pipe" }).trim();
  execFileSync("git", ["clone", "--quiet", "--", repository, root]);
  const [first, ...later] = git("rev-list", "--first-parent", "--reverse", `-${commits + 1}`, "HEAD").split("\n");
  git("checkout", "--quiet", first);
  const server = await serve("--root", root);
  await server.settle();
  const rebuilt = ["--root", root, "--db", path.join(folder, "rebuilt.db")];
  const times = [];
  let unequal = 0;
  for (const commit of later) {
    git("checkout", "--quiet", "--force", commit);
    times.push(await millisecondsOf(server.settle));
    run("reindex", ...rebuilt);
    const [live, fresh] = [["--root", root], rebuilt].map((where) => run("export", ...where));
    if (live === fresh) continue;
    unequal++;
    const [liveRows, freshRows] = [live, fresh].map((text) => new Set(text.split("\n")));
    const only = (rows, others) => [...rows].filter((row) => !others.has(row)).slice(0, 3);
    console.log(commit, { stale: only(liveRows, freshRows), missing: only(freshRows, liveRows) });
  }
  await server.close();
  console.log(
    `${later.length - unequal} of ${later.length} commits equal a rebuild; median update ${percentile(times, 0.5)} ms.`,
  );
  if (unequal > 0) process.exitCode = 1;
}

await new Command("node bench/replay.js")
  .argument("<repository>")
  .option("--commits <count>", "how many commits to replay", Number, 50)
  .action((repository, { commits }) => inScratchFolder((folder) => replay(repository, commits, folder)))
  .parseAsync();
