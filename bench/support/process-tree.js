// What a process and all that it started are using, read from Linux's /proc.
import { readdirSync, readFileSync } from "node:fs";

function readWhileAlive(read) {
  try {
    return read();
  } catch (error) {
    if (error.code === "ENOENT" || error.code === "ESRCH") return undefined;
    throw error;
  }
}

const procFile = (name) => readWhileAlive(() => readFileSync(`/proc/${name}`, "utf8")) ?? "";

export function treeOf(pid) {
  const threads = readWhileAlive(() => readdirSync(`/proc/${pid}/task`)) ?? [];
  const children = threads.flatMap((thread) => procFile(`${pid}/task/${thread}/children`).match(/\d+/g) ?? []);
  return [pid, ...children.flatMap(treeOf)];
}

export function endProcesses(pids) {
  for (const pid of pids) readWhileAlive(() => process.kill(pid, "SIGKILL"));
}

const sumOver = (pid, measure) => treeOf(pid).reduce((sum, each) => sum + (measure(each) || 0), 0);

export const residentMegabytes = (pid) =>
  Math.round(sumOver(pid, (each) => Number(procFile(`${each}/status`).match(/VmRSS:\s*(\d+)/)?.[1])) / 1024);

export const cpuMilliseconds = (pid) =>
  sumOver(pid, (each) => {
    const fields = procFile(`${each}/stat`).split(") ").at(-1).split(" ");
    return (Number(fields[11]) + Number(fields[12])) * 10;
  });
