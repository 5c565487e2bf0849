// Runs the helper in `helper/`, whose `main.go` describes the messages.
import type { MirroredSources, SourcePosition } from "../../lsp/engine.js";
import type { Position } from "../../lsp/positions.js";
import { messageOf } from "../../model/errors.js";
import { HelperPipe } from "../compilers/helper-pipe.js";
import type { HostServices } from "../hosting/protocol.js";
import type { Locator } from "../parsed/running-engine.js";
import { helperFor, type Toolchain, toolchainOf } from "./helper-build.js";
import { importRootsOf } from "./import-roots.js";
import type { GoModule } from "./modules.js";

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
export async function startHelper(go: string, project: GoProject, host: HostServices): Promise<Locator> {
  return new HelperProcess(await toolchainOf(go, project.root, host), project, host);
}

class HelperProcess implements Locator {
  private readonly started: Promise<void>;
  private readonly stopping = new AbortController();
  private readonly pipe: HelperPipe<Reply | { readonly need: string }>;
  private readonly changed = new Set<string>();
  /** Replies come in the order of the requests. */
  private readonly waiting: { resolve(reply: Reply): void; reject(failure: Error): void }[] = [];

  constructor(
    toolchain: Toolchain,
    private readonly project: GoProject,
    host: HostServices,
  ) {
    this.pipe = new HelperPipe(host, {
      isWaiting: () => this.waiting.length > 0,
      onMessage: (message) => this.receive(message),
      onEnd: (failure) => {
        this.stopping.abort();
        for (const { reject } of this.waiting.splice(0)) reject(failure);
      },
    });
    this.started = helperFor(toolchain, project.root, host, this.stopping.signal)
      .then((program) => this.run(program, toolchain))
      .catch((error: unknown) => this.pipe.stop(messageOf(error)));
  }

  follow(path: string): boolean {
    this.changed.add(path);
    return true;
  }

  async definitions(path: string, places: readonly Position[]): Promise<SourcePosition[][]> {
    await this.started;
    if (this.pipe.failure) throw this.pipe.failure;
    const changes = Object.fromEntries([...this.changed].map((each) => [each, this.project.hashes.get(each) ?? ""]));
    this.changed.clear();
    const { paths, targets } = await new Promise<Reply>((resolve, reject) => {
      this.send({ changes, path, places: places.flatMap(({ line, character }) => [line, character]) });
      this.waiting.push({ resolve, reject });
    });
    return places.map((_, at) => {
      const [index = UNKNOWN, line = 0, character = 0] = targets.slice(3 * at, 3 * at + 3);
      return index === UNKNOWN ? [] : [{ path: index < 0 ? undefined : paths[index], line, character }];
    });
  }

  stop(): void {
    this.pipe.stop();
  }

  private run(program: string, { goRoot, minor }: Toolchain): void {
    const env = minor >= ALIASES_SINCE_MINOR ? { GODEBUG: "gotypesalias=1" } : {};
    this.pipe.start({ program, args: [], env, lastWords: /^(panic|fatal error):.*/m });
    const { root, modules, hashes } = this.project;
    this.changed.clear();
    this.send({ root, files: Object.fromEntries(hashes), ...importRootsOf(root, modules, goRoot) });
  }

  private receive(message: Reply | { readonly need: string }): void {
    const { hashes, sources } = this.project;
    if ("need" in message) this.send({ text: hashes.has(message.need) ? sources.read(message.need) : "" });
    else this.waiting.shift()?.resolve(message);
  }

  private send(message: object): void {
    this.pipe.send(`${JSON.stringify(message)}\n`);
  }
}
