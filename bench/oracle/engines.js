import { execFileSync, spawnSync } from "node:child_process";
import path from "node:path";

/** Runs each namesake on PATH in turn, since the first may be an empty proxy or lack a library. */
export function findEngine(name, probe = ["--version"], description = name) {
  for (const folder of (process.env.PATH ?? "").split(path.delimiter).filter(path.isAbsolute)) {
    const command = path.join(folder, name);
    const { status, stdout } = spawnSync(command, probe, { encoding: "utf8", timeout: 30_000 });
    if (status === 0) return { command, version: stdout.trim() };
  }
  throw new Error(`This oracle needs a working ${description} on PATH.`);
}

/** Runs a program that reads one JSON value and prints another. */
export function exchangeJson(command, commandArguments, request, options = {}) {
  const input = JSON.stringify(request);
  return JSON.parse(execFileSync(command, commandArguments, { input, maxBuffer: 2 ** 29, ...options }));
}
