// The helper ships as source. The user's own Go builds it, so that it reads the language as that Go does.
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import writeFileAtomic from "write-file-atomic";
import { ServerFailure } from "../../lsp/client.js";
import { environmentFor, probe } from "../../lsp/programs.js";
import { codeOf, messageOf } from "../../model/errors.js";
import { clip } from "../../model/words.js";
import { hashOf } from "../../workspace/text.js";
import type { HostServices } from "../hosting/protocol.js";

const SOURCE = fileURLToPath(new URL("go-helper", import.meta.url));
const OLDEST_MINOR = 18;
/** A first build compiles the parts of the standard library that the helper uses. Later ones only link. */
const BUILD_TIMEOUT_MS = 10 * 60_000;
const PROGRESS_EVERY_MS = 1000;
/** No settings of the user's, no workspace, no download and no C compiler. */
const BUILD_ENV = { GOENV: "off", GOFLAGS: "", GOWORK: "off", GO111MODULE: "on", GOPROXY: "off", CGO_ENABLED: "0" };

export interface Toolchain {
  readonly go: string;
  readonly goRoot: string;
  /** 26 for Go 1.26. */
  readonly minor: number;
  /** Tells it from any toolchain that would build another helper. */
  readonly identity: string;
}

export async function toolchainOf(go: string, root: string, host: HostServices): Promise<Toolchain> {
  const names = ["GOROOT", "GOVERSION", "GOHOSTOS", "GOHOSTARCH"];
  const [goRoot, ...rest] = (await probe(go, ["env", ...names], root, host.scratchFolder()))?.split(/\r?\n/) ?? [];
  if (!goRoot) throw new ServerFailure(`"${go} env" fails`);
  // Before 1.16 there is no GOVERSION.
  const minor = Number(rest[0]?.match(/go1\.(\d+)/)?.[1] ?? 0);
  if (minor < OLDEST_MINOR) throw new ServerFailure(`${go} is older than Go 1.${OLDEST_MINOR}`);
  return { go, goRoot, minor, identity: rest.join(" ") };
}

/** The helper's program, from the user's cache or else newly built. */
export async function helperFor(
  toolchain: Toolchain,
  root: string,
  host: HostServices,
  signal: AbortSignal,
): Promise<string> {
  const texts = readdirSync(SOURCE)
    .sort()
    .map((name) => readFileSync(join(SOURCE, name), "utf8"));
  const name = process.platform === "win32" ? "go-helper.exe" : "go-helper";
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
  const kept = resolve(cache, `truegraph/go-helper-${hashOf([toolchain.identity, ...texts].join("\0"))}`, name);
  if (existsSync(kept)) return kept;
  const built = join(host.scratchFolder(), name);
  const ticking = setInterval(() => host.onProgress(), PROGRESS_EVERY_MS);
  try {
    await promisify(execFile)(toolchain.go, ["build", "-buildvcs=false", "-ldflags=-s -w", "-o", built, "."], {
      cwd: SOURCE,
      env: { ...environmentFor(root), ...BUILD_ENV, GOTMPDIR: host.scratchFolder() },
      timeout: BUILD_TIMEOUT_MS,
      signal,
    });
  } catch (error) {
    const reason = (error as { stderr?: string }).stderr?.trim() || messageOf(error);
    throw new ServerFailure(`it could not build truegraph's helper (${clip(reason.replace(/\s+/g, " "), 300)})`);
  } finally {
    clearInterval(ticking);
  }
  try {
    // Of two processes that build at once, each puts a whole program in place.
    mkdirSync(dirname(kept), { recursive: true });
    writeFileAtomic.sync(kept, readFileSync(built), { mode: 0o755 });
    return kept;
  } catch (error) {
    if (!codeOf(error)) throw error;
    // The cache cannot be written, or on Windows the other's program already runs.
    return built;
  }
}
