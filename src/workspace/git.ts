// The one place that starts `git`.
import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { devNull } from "node:os";
import { delimiter } from "node:path";
import type { Duplex } from "node:stream";
import { UserError } from "../model/errors.js";
import { clip } from "../model/words.js";
import { findPrograms, searchFolders } from "./runtime/find-program.js";

export interface GitOptions {
  readonly signal?: AbortSignal | undefined;
  readonly input?: string | Uint8Array | undefined;
  /** Readable on descriptor 3 by git and by what it starts, for a credential that no process list may show. */
  readonly secretInput?: string | undefined;
  /** Added to the few variables that git inherits. */
  readonly env?: Readonly<Record<string, string>> | undefined;
  /** Settings for this run. They travel in the environment, so no process list shows them. */
  readonly config?: Readonly<Record<string, string>> | undefined;
  readonly timeoutMs?: number | undefined;
  /** Git is stopped once it has written this much, and the result is marked as cut. */
  readonly maxBytes?: number | undefined;
  /** The transports that git may use, such as `https`. By default none, so a partial clone fetches nothing. */
  readonly protocols?: readonly string[] | undefined;
}

export interface GitResult {
  /** 0 for output that was cut. */
  readonly status: number;
  readonly stdout: Buffer;
  readonly stderr: string;
  readonly isCut: boolean;
}

/** Git ran and refused. */
class GitError extends UserError {}
export class GitTimeout extends UserError {}

const TIMEOUT_MS = 60_000;
const MAX_BYTES = 128 * 1024 * 1024;
const MAX_STDERR = 16_000;

/** Enough to find git and the user's own settings. Tokens and variables such as GIT_DIR stay out. */
const INHERITED =
  /^(HOME|XDG_CONFIG_HOME|USER|LOGNAME|EMAIL|TZ|TMPDIR|TEMP|TMP|USERPROFILE|HOMEDRIVE|HOMEPATH|APPDATA|SYSTEMROOT|GIT_(EXEC_PATH|CEILING_DIRECTORIES|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)|(AUTHOR|COMMITTER)_(NAME|EMAIL)))$/i;

/** Each of these could otherwise name a program to run, or change the form of the output. */
const SETTINGS: Readonly<Record<string, string>> = {
  "core.hooksPath": devNull,
  "core.fsmonitor": "false",
  "core.askPass": "",
  "core.quotePath": "false",
  "color.ui": "false",
  "log.showSignature": "false",
  "log.follow": "false",
  "log.showRoot": "true",
  "diff.relative": "false",
  "diff.autoRefreshIndex": "false",
  "diff.suppressBlankEmpty": "false",
  "i18n.logOutputEncoding": "UTF-8",
  "gc.auto": "0",
  "maintenance.auto": "false",
  "submodule.recurse": "false",
};

const NO_DRIVERS = ["--no-ext-diff", "--no-textconv", "--no-color"];
const GUARDS: Readonly<Record<string, readonly string[]>> = {
  diff: NO_DRIVERS,
  "diff-files": NO_DRIVERS,
  "diff-index": NO_DRIVERS,
  "diff-tree": NO_DRIVERS,
  log: NO_DRIVERS,
  show: NO_DRIVERS,
  grep: ["--no-textconv", "--no-color"],
  blame: ["--no-textconv"],
};

/**
 * Runs git in a folder, and gives its result whatever its exit status. `args` starts with the subcommand. Paths are
 * taken literally. A caller puts a user's path after `--`, and passes a user's revision through `resolveCommit`.
 */
export function runGit(folder: string, args: readonly string[], options: GitOptions = {}): Promise<GitResult> {
  const { signal, input, timeoutMs = TIMEOUT_MS, maxBytes = MAX_BYTES } = options;
  const [command = "", ...rest] = args;
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    if (args.some((argument) => argument.includes("\0")))
      throw new UserError("An argument holds a NUL character, which git cannot take. Remove it.");
    const [program] = findPrograms("git", folder);
    if (program === undefined) throw new UserError("git was not found. Install it and put it on PATH.");
    const child = spawn(program, ["--no-pager", command, ...(GUARDS[command] ?? []), ...rest], {
      cwd: folder,
      env: environmentFor(folder, options),
      stdio: ["pipe", "pipe", "pipe", options.secretInput === undefined ? "ignore" : "pipe"],
      windowsHide: true,
    }) as ChildProcessWithoutNullStreams;
    (child.stdio[3] as Duplex | null)?.on("error", () => {}).end(options.secretInput);
    const chunks: Buffer[] = [];
    let size = 0;
    let stderr = "";
    const settle = (outcome: GitResult | Error): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
      // On SIGTERM git removes its lock files. Its pipes are closed here, since a child of its own may hold them.
      child.kill();
      child.stdout.destroy();
      child.stderr.destroy();
      if (outcome instanceof Error) reject(outcome);
      else resolve(outcome);
    };
    const abort = (): void => settle(new UserError("The request was cancelled."));
    const timer = setTimeout(
      () => settle(new GitTimeout(`git ${command} was stopped after ${timeoutMs / 1000} s. Narrow the request.`)),
      timeoutMs,
    );
    signal?.addEventListener("abort", abort);
    child.on("error", settle);
    child.stdout.on("data", (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      if (size > maxBytes) settle({ status: 0, stdout: Buffer.concat(chunks, maxBytes), stderr, isCut: true });
    });
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      stderr = (stderr + text).slice(-MAX_STDERR);
    });
    child.on("close", (status) => settle({ status: status ?? 1, stdout: Buffer.concat(chunks), stderr, isCut: false }));
    // Git may end without reading its input, and its exit status then says why.
    child.stdin.on("error", () => {}).end(input);
  });
}

/** The whole output of a run that must succeed. */
export async function gitText(folder: string, args: readonly string[], options: GitOptions = {}): Promise<string> {
  const result = await runGit(folder, args, options);
  if (result.isCut) throw new UserError(`git ${args[0]} gave more output than can be read. Narrow the request.`);
  return succeeded(args, result).stdout.toString();
}

/** Runs a quick command that only reads, and waits for it. Gives nothing if git is absent or fails. */
export function gitTextIfPossible(
  folder: string,
  args: readonly string[],
  options: GitOptions = {},
): string | undefined {
  const [program] = findPrograms("git", folder);
  if (program === undefined) return undefined;
  const limits = { timeout: TIMEOUT_MS, maxBuffer: MAX_BYTES };
  const env = environmentFor(folder, options);
  const { status, stdout } = spawnSync(program, args, { cwd: folder, env, windowsHide: true, ...limits });
  return status === 0 ? stdout.toString() : undefined;
}

export function succeeded(args: readonly string[], result: GitResult): GitResult {
  if (result.status === 0) return result;
  if (/promisor remote/.test(result.stderr))
    throw new GitError(
      "This partial clone lacks objects that the answer needs, and truegraph fetches nothing. Run git fetch --refetch --no-filter.",
    );
  throw new GitError(`git ${args[0]} failed: ${clip(result.stderr.trim() || `exit status ${result.status}`, 1000)}`);
}

function environmentFor(folder: string, { env, config, protocols = [] }: GitOptions): Record<string, string> {
  const settings = [...inheritedSettings(), ...Object.entries({ ...SETTINGS, ...config })];
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
    // A program that comes with the repository must never be one that git starts.
    PATH: searchFolders(folder).join(delimiter),
    // English messages, and a case-blind match of accented letters.
    LC_ALL: "C.UTF-8",
    GIT_TERMINAL_PROMPT: "0",
    GIT_EDITOR: ":",
    GIT_OPTIONAL_LOCKS: "0",
    GIT_LITERAL_PATHSPECS: "1",
    GIT_ALLOW_PROTOCOL: protocols.join(":"),
    GIT_CONFIG_COUNT: String(settings.length),
    ...Object.fromEntries(
      settings.flatMap(([key, value], at) => [
        [`GIT_CONFIG_KEY_${at}`, key],
        [`GIT_CONFIG_VALUE_${at}`, value],
      ]),
    ),
    ...env,
  };
}

/** CI containers set `safe.directory` this way. Ours come after these, and so win. */
function inheritedSettings(): (readonly [string, string])[] {
  const { env } = process;
  return Object.entries(env)
    .flatMap(([name, key = ""]) => {
      const at = Number(name.match(/^GIT_CONFIG_KEY_(\d+)$/)?.[1]);
      return at < Number(env.GIT_CONFIG_COUNT) ? [{ at, key }] : [];
    })
    .sort((a, b) => a.at - b.at)
    .map(({ at, key }) => [key, env[`GIT_CONFIG_VALUE_${at}`] ?? ""]);
}
