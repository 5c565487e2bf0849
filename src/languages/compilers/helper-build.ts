// A helper ships as source. The user's own toolchain builds it, so that it reads the language as that toolchain does.
import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { ServerFailure } from "../../lsp/client.js";
import { codeOf, messageOf } from "../../model/errors.js";
import { clip } from "../../model/words.js";
import { inCache } from "../../workspace/runtime/cache.js";
import { hashOf } from "../../workspace/text.js";
import type { HostServices } from "../hosting/protocol.js";

/** A first build may compile parts of the standard library. */
const BUILD_TIMEOUT_MS = 10 * 60_000;
const PROGRESS_EVERY_MS = 1000;

export interface Workshop {
  /** The helper's source files, in full. */
  readonly sources: readonly string[];
  /** An empty folder for all that is to be kept. */
  readonly output: string;
  /** Runs a tool in the folder of the sources. */
  run(program: string, args: readonly string[], env: NodeJS.ProcessEnv): Promise<unknown>;
}

export interface Recipe {
  /** The family whose folder `helper` holds the sources. */
  readonly family: string;
  /** Tells the toolchain from any that would build another helper. */
  readonly identity: string;
  build(workshop: Workshop): Promise<unknown>;
}

/** The folder of a built helper, from the user's cache or else newly made. */
export async function builtHelper(recipe: Recipe, host: HostServices, signal?: AbortSignal): Promise<string> {
  const name = `${recipe.family}-helper`;
  const cwd = fileURLToPath(new URL(name, import.meta.url));
  const sources = readdirSync(cwd)
    .sort()
    .map((file) => join(cwd, file));
  const texts = sources.map((file) => readFileSync(file, "utf8"));
  const kept = inCache(`${name}-${hashOf([recipe.identity, ...texts].join("\0"))}`);
  if (existsSync(kept) && readdirSync(kept).length > 0) return kept;
  const output = mkdtempSync(join(host.scratchFolder(), "helper-"));
  const ticking = setInterval(() => host.onProgress(), PROGRESS_EVERY_MS);
  try {
    await recipe.build({
      sources,
      output,
      run: (program, args, env) => promisify(execFile)(program, args, { cwd, env, timeout: BUILD_TIMEOUT_MS, signal }),
    });
  } catch (error) {
    const { stderr = "", stdout = "" } = error as { stderr?: string; stdout?: string };
    const reason = stderr.trim() || stdout.trim() || messageOf(error);
    throw new ServerFailure(`it could not build truegraph's helper (${clip(reason.replace(/\s+/g, " "), 300)})`);
  } finally {
    clearInterval(ticking);
  }
  return keep(output, kept) ? kept : output;
}

/** Fails if the cache cannot be written, or if another process that built at the same time came first. */
function keep(output: string, kept: string): boolean {
  const draft = `${kept}.${randomUUID()}`;
  try {
    cpSync(output, draft, { recursive: true });
    renameSync(draft, kept);
    return true;
  } catch (error) {
    if (!codeOf(error)) throw error;
    if (existsSync(draft)) rmSync(draft, { recursive: true });
    return false;
  }
}
