import { type ChildProcess, spawn } from "node:child_process";
import { availableParallelism, tmpdir } from "node:os";
import { fileURLToPath } from "node:url";
import type { Location } from "../workspace/location.js";
import { endWithUs, HAS_PROCESS_GROUPS } from "../workspace/runtime/processes.js";
import type { ModelChoice } from "./model-choice.js";
import type { EmbedderSetup } from "./protocol.js";

/** Who the model's process works for: a person who waits, a server or a query, or nobody. */
export type Purpose = "foreground" | "companion" | "detached";

const MAX_THREADS = 4;

export function launch(location: Location, model: ModelChoice, purpose: Purpose): ChildProcess {
  const cores = purpose === "foreground" ? availableParallelism() : availableParallelism() >> 1;
  const setup: EmbedderSetup = { location, model, threads: Math.max(1, Math.min(MAX_THREADS, cores)) };
  const isDetached = purpose === "detached";
  const child = spawn(
    process.execPath,
    [fileURLToPath(new URL("./embedder.js", import.meta.url)), JSON.stringify(setup)],
    {
      cwd: tmpdir(),
      env: { ...process.env, GITHUB_TOKEN: undefined },
      detached: isDetached || HAS_PROCESS_GROUPS,
      serialization: "advanced",
      stdio: isDetached ? "ignore" : ["ignore", "ignore", "ignore", "ipc"],
      windowsHide: true,
    },
  );
  if (!isDetached) endWithUs(child);
  return child;
}
