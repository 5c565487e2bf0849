// What a user waits for where there is no index yet: in a fresh clone, and in a further worktree.
import { execFileSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import path from "node:path";
import { median } from "../support/figures.js";
import { runWatched } from "../support/watched-process.js";
import { makeCold } from "./place.js";
import { timedWay, withServer } from "./server.js";

const QUESTIONS = 5;

const sitesIn = ({ entries }) =>
  entries
    .map(({ file, line }) => `${file}:${line}`)
    .sort()
    .join();

/** From the spawn of a server until it lists the very callers that the whole index has. Each name gets a cold start. */
export async function timeFirstCallers(place, { questions }) {
  if (!place.contender.answersWithoutIndex) return {};
  const way = timedWay(place, "callers");
  const subjects = questions.flatMap(({ asked }) => (asked.kind === "callers" ? asked : [])).slice(0, QUESTIONS);
  const expected = await withServer(place, async (ask) => {
    const lists = [];
    for (const asked of subjects) lists.push(sitesIn(await ask(way, asked)));
    return lists;
  });
  const times = [];
  for (const [index, asked] of subjects.entries()) {
    makeCold(place);
    const started = performance.now();
    await withServer(place, async (ask) => {
      while (sitesIn(await ask(way, asked)) !== expected[index]);
      times.push(performance.now() - started);
    });
  }
  return { firstCallersMs: median(times), slowestFirstCallersMs: Math.max(...times) };
}

export async function timeWorktree({ contender, program, root, env, limitSeconds }) {
  if (!contender.syncArguments || !existsSync(path.join(root, ".git"))) return {};
  const cwd = `${root}-worktree`;
  execFileSync("git", ["worktree", "add", "--force", "--detach", cwd], { cwd: root, env, stdio: "pipe" });
  try {
    const { milliseconds } = await runWatched(program, contender.syncArguments, { cwd, env, limitSeconds });
    return { worktreeMs: milliseconds };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
