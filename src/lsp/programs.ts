// Finding engines and their helpers. Nothing inside the repository is ever a candidate.
import { execFile } from "node:child_process";
import { realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { promisify } from "node:util";
import { projectPathOf } from "../workspace/location.js";
import { stampAt } from "../workspace/stamps.js";

const PROBE_TIMEOUT_MS = 15_000;

/** An agent that was started from a desktop has little on its PATH, so the usual install folders count too. */
export function searchFolders(root: string): string[] {
  const { PATH = "", GOBIN, GOPATH, GOROOT, CARGO_HOME } = process.env;
  const home = homedir();
  const folders = [
    ...PATH.split(delimiter),
    GOBIN ?? join(GOPATH?.split(delimiter)[0] ?? join(home, "go"), "bin"),
    join(CARGO_HOME ?? join(home, ".cargo"), "bin"),
    join(home, ".local/bin"),
    join(GOROOT ?? "/usr/local/go", "bin"),
    "/opt/homebrew/bin",
    "/usr/local/bin",
  ];
  return [...new Set(folders)].filter((folder) => isAbsolute(folder) && projectPathOf(root, folder) === undefined);
}

/** Every program of a name, in the order of preference. The first may be a proxy with nothing behind it. */
export function findPrograms(name: string, root: string): string[] {
  return searchFolders(root)
    .map((folder) => join(folder, process.platform === "win32" ? `${name}.exe` : name))
    .filter((file) => /^\d/.test(stampAt(file)) && statSync(file).isFile())
    .filter((file) => projectPathOf(root, realpathSync.native(file)) === undefined);
}

/** `TRUEGRAPH_ENGINES` lists the language servers that may be used; `none` matches none of them. */
export function isAllowed(engine: string): boolean {
  const { TRUEGRAPH_ENGINES: allowed } = process.env;
  return !allowed || allowed.split(/\s*,\s*/).includes(engine);
}

/** Changes when one of these is installed, upgraded, removed or switched off. */
export function stampOfEngines(root: string, engines: readonly string[], helpers: readonly string[] = []): string {
  const allowed = engines.filter(isAllowed);
  const stamps = [...allowed, ...helpers].flatMap((name) => findPrograms(name, root).map(stampAt));
  return JSON.stringify([allowed, [...new Set(stamps)].sort()]);
}

/** The environment that engines and probes run in: no download of a toolchain, and no program of the repository. */
export function environmentFor(root: string): Record<string, string | undefined> {
  return { ...process.env, PATH: searchFolders(root).join(delimiter), RUSTUP_AUTO_INSTALL: "0", GOTOOLCHAIN: "local" };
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
