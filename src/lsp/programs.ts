// Which engines may be used, and asking them or their helpers one question.
import { execFile } from "node:child_process";
import { delimiter } from "node:path";
import { promisify } from "node:util";
import { findPrograms, searchFolders } from "../workspace/runtime/find-program.js";
import { stampAt } from "../workspace/stamps.js";

const PROBE_TIMEOUT_MS = 15_000;

/** `TRUEGRAPH_ENGINES` lists the engines that may be used; `none` matches none of them. */
export function isAllowed(engine: string): boolean {
  const { TRUEGRAPH_ENGINES: allowed } = process.env;
  return !allowed || allowed.split(/\s*,\s*/).includes(engine);
}

export interface Installation {
  readonly program: string;
  /** If it is known without running the program. */
  readonly version?: string;
}

/** It runs before every query, so it may look at a few files, and start no program. */
export type FindEngine = (root: string) => readonly Installation[];

export const findByName =
  (name: string): FindEngine =>
  (root) =>
    findPrograms(name, root).map((program) => ({ program }));

/** Changes when one of these is installed, upgraded, removed or switched off. */
export function stampOfEngines(root: string, engines: readonly string[], finders: readonly FindEngine[]): string {
  const allowed = engines.filter(isAllowed);
  const found = [...allowed.map(findByName), ...finders].flatMap((find) => find(root));
  const stamps = found.map(({ program, version = "" }) => stampAt(program) + version);
  return JSON.stringify([allowed, [...new Set(stamps)].sort()]);
}

/** Engines and probes get no download of a toolchain, no telemetry process, and no program of the repository. */
export function environmentFor(root: string): Record<string, string | undefined> {
  return {
    ...process.env,
    PATH: searchFolders(root).join(delimiter),
    RUSTUP_AUTO_INSTALL: "0",
    GOTOOLCHAIN: "local",
    GO_TELEMETRY_CHILD: "2",
  };
}

/** What the first program of a name that runs prints. */
export async function probeByName(
  name: string,
  args: readonly string[],
  root: string,
  cwd: string,
): Promise<string | undefined> {
  for (const file of findPrograms(name, root)) {
    const printed = await probe(file, args, root, cwd);
    if (printed) return printed;
  }
  return undefined;
}

/** What a program prints, or nothing if it does not run. */
export async function probe(
  file: string,
  args: readonly string[],
  root: string,
  cwd: string,
): Promise<string | undefined> {
  const run = promisify(execFile)(file, args, {
    cwd,
    env: environmentFor(root),
    timeout: PROBE_TIMEOUT_MS,
    killSignal: "SIGKILL",
  });
  run.child.stdin?.end();
  return run.then(
    ({ stdout }) => stdout.trim(),
    () => undefined,
  );
}
