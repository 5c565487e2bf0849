import { spawn } from "node:child_process";
import { once } from "node:events";
import { endProcesses, residentMegabytes, treeOf } from "./process-tree.js";

const SAMPLING_MS = 100;

/** Runs a program to its end, and gives its time, its output and the peak memory of all that it started. */
export async function runWatched(command, commandArguments, { limitSeconds, ...options }) {
  const started = performance.now();
  const child = spawn(command, commandArguments, { ...options, stdio: ["ignore", "pipe", "pipe"] });
  let output = "";
  let [lastHeard, longestSilence] = [started, 0];
  const hear = (text) => {
    output += text;
    [lastHeard, longestSilence] = [performance.now(), Math.max(longestSilence, performance.now() - lastHeard)];
  };
  for (const stream of [child.stdout, child.stderr]) stream.on("data", hear);
  let megabytes = 0;
  let isLate = false;
  const sampler = setInterval(() => {
    megabytes = Math.max(megabytes, residentMegabytes(child.pid));
    isLate = performance.now() - started > limitSeconds * 1000;
    if (isLate) endProcesses(treeOf(child.pid));
  }, SAMPLING_MS);
  const [status, signal] = await once(child, "exit").finally(() => clearInterval(sampler));
  const milliseconds = performance.now() - started;
  if (isLate) throw new Error(`over the time limit of ${limitSeconds} s`);
  if (status !== 0) throw new Error(`ended with ${status ?? signal}: ${output.trim().split("\n").at(-1)}`);
  return { milliseconds, megabytes, output, longestSilence };
}
