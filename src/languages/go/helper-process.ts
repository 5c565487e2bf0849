// Runs the helper in `helper/`, whose `main.go` describes the messages.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { ServerFailure } from "../../lsp/client.js";
import type { MirroredSources, SourcePosition } from "../../lsp/engine.js";
import { ENGINE_TIMEOUT_MS } from "../../lsp/limits.js";
import type { Position } from "../../lsp/positions.js";
import { messageOf } from "../../model/errors.js";
import { clip } from "../../model/words.js";
import type { HostServices } from "../hosting/protocol.js";
import type { RunningEngine } from "../parsed/running-engine.js";
import { helperFor, type Toolchain, toolchainOf } from "./helper-build.js";
import { importRootsOf } from "./import-roots.js";
import type { GoModule } from "./modules.js";

/** The host's own limit is twice this, so that a hung helper is replaced without the host. */
const SILENCE_MS = ENGINE_TIMEOUT_MS / 2;
/** In a reply, the index of the path for a name that the helper could not resolve. */
const UNKNOWN = -1;
/** From this Go on, generic aliases need a setting that is off for a module as old as the helper's. */
const ALIASES_SINCE_MINOR = 23;

interface GoProject {
  readonly root: string;
  readonly modules: readonly GoModule[];
  /** The present hash of each source. */
  readonly hashes: ReadonlyMap<string, string>;
  readonly sources: MirroredSources;
}

interface Reply {
  readonly paths: readonly string[];
  readonly targets: readonly number[];
}

/** Does not wait for the helper's build, which goes on while the files are parsed. */
export async function startHelper(go: string, project: GoProject, host: HostServices): Promise<RunningEngine> {
  return new HelperProcess(await toolchainOf(go, project.root, host), project, host);
}

class HelperProcess implements RunningEngine {
  private readonly started: Promise<void>;
  private readonly stopping = new AbortController();
  private child: ChildProcessWithoutNullStreams | undefined;
  private failure: ServerFailure | undefined;
  private readonly changed = new Set<string>();
  /** Replies come in the order of the requests. */
  private readonly waiting: { resolve(reply: Reply): void; reject(failure: Error): void }[] = [];
  private readonly silence = setTimeout(() => {
    if (this.waiting.length > 0) this.stop(`it gave no answer in ${SILENCE_MS / 1000} s`);
  }, SILENCE_MS).unref();

  constructor(
    toolchain: Toolchain,
    private readonly project: GoProject,
    private readonly host: HostServices,
  ) {
    this.started = helperFor(toolchain, project.root, host, this.stopping.signal)
      .then((program) => this.run(program, toolchain))
      .catch((error: unknown) => this.stop(messageOf(error)));
  }

  follow(path: string): boolean {
    this.changed.add(path);
    return true;
  }

  async definitions(path: string, places: readonly Position[]): Promise<SourcePosition[][]> {
    await this.started;
    if (this.failure) throw this.failure;
    const changes = Object.fromEntries([...this.changed].map((each) => [each, this.project.hashes.get(each) ?? ""]));
    this.changed.clear();
    if (this.waiting.length === 0) this.silence.refresh();
    const { paths, targets } = await new Promise<Reply>((resolve, reject) => {
      this.waiting.push({ resolve, reject });
      this.send({ changes, path, places: places.flatMap(({ line, character }) => [line, character]) });
    });
    return places.map((_, at) => {
      const [index = UNKNOWN, line = 0, character = 0] = targets.slice(3 * at, 3 * at + 3);
      return index === UNKNOWN ? [] : [{ path: index < 0 ? undefined : paths[index], line, character }];
    });
  }

  stop(reason = "it was stopped"): void {
    if (this.failure) return;
    this.failure = new ServerFailure(reason);
    clearTimeout(this.silence);
    this.stopping.abort();
    this.child?.kill("SIGKILL");
    for (const { reject } of this.waiting.splice(0)) reject(this.failure);
  }

  private run(program: string, { goRoot, minor }: Toolchain): void {
    if (this.failure) return;
    const env = minor >= ALIASES_SINCE_MINOR ? { GODEBUG: "gotypesalias=1" } : {};
    const child = spawn(program, [], { cwd: this.host.scratchFolder(), env });
    this.child = child;
    let lastWords = "";
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      lastWords ||= text.match(/^(panic|fatal error):.*/m)?.[0] ?? "";
    });
    child.stdin.on("error", () => undefined); // The exit that follows gives the reason.
    child.on("error", (error) =>
      this.stop(
        `its helper ${program} does not run (${error.message}); delete it, or set XDG_CACHE_HOME to a folder from which programs may run`,
      ),
    );
    child.on("close", (code, signal) =>
      this.stop(`its helper ended with ${signal ?? `status ${code}`}${lastWords && ` (${clip(lastWords, 160)})`}`),
    );
    // A helper that dies may leave half a line.
    createInterface({ input: child.stdout }).on("line", (line) => line.endsWith("}") && this.receive(JSON.parse(line)));
    const { root, modules, hashes } = this.project;
    this.changed.clear();
    this.send({ root, files: Object.fromEntries(hashes), ...importRootsOf(root, modules, goRoot) });
  }

  private receive(message: Reply | { readonly need: string }): void {
    if (this.failure) return;
    this.silence.refresh();
    this.host.onProgress();
    const { hashes, sources } = this.project;
    if ("need" in message) this.send({ text: hashes.has(message.need) ? sources.read(message.need) : "" });
    else this.waiting.shift()?.resolve(message);
  }

  private send(message: object): void {
    this.child?.stdin.write(`${JSON.stringify(message)}\n`);
  }
}
