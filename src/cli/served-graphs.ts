import { BackgroundIndex } from "../indexer/background-index.js";
import { messageOf } from "../model/errors.js";
import type { ToolRunner } from "../tools/runner.js";
import { type Location, locateWorktree } from "../workspace/location.js";
import { log } from "./output.js";

/** Another worktree's engines are stopped this long after the last question about it. */
const IDLE_MS = 5 * 60_000;

/** One checkout's index, and what answers from it. */
class ServedGraph {
  readonly index: BackgroundIndex;
  private loaded: Promise<ToolRunner> | undefined;

  constructor(
    private readonly location: Location,
    watches: boolean,
  ) {
    this.index = new BackgroundIndex({ location, watches }, log, () => {
      this.runner()
        .then((runner) => runner.updateVectors())
        .catch((error: unknown) => log(`The vectors could not be updated: ${messageOf(error)}`));
    });
  }

  runner(): Promise<ToolRunner> {
    this.loaded ??= import("../tools/runner.js").then(({ ToolRunner }) => new ToolRunner(this.location, this.index));
    return this.loaded;
  }

  async close(): Promise<void> {
    await this.index.close();
    await (await this.loaded)?.close();
  }
}

/** The graph of a server's own checkout, and those of the worktrees that calls name as `root`. */
export class ServedGraphs {
  private readonly own: ServedGraph;
  private readonly others = new Map<string, { readonly graph: ServedGraph; readonly idle: NodeJS.Timeout }>();

  constructor(
    private readonly location: Location,
    watches: boolean,
  ) {
    this.own = new ServedGraph(location, watches);
  }

  start(): void {
    this.own.index.start();
  }

  async runner(root: string | undefined): Promise<ToolRunner> {
    const location = root === undefined ? this.location : locateWorktree(this.location, root);
    if (location === this.location) return this.own.runner();
    const other = this.others.get(location.root) ?? {
      // Worktrees come and go, and a watcher would write to one that is being deleted.
      graph: new ServedGraph(location, false),
      idle: setTimeout(() => this.release(location.root), IDLE_MS).unref(),
    };
    other.idle.refresh();
    this.others.set(location.root, other);
    return other.graph.runner();
  }

  async close(): Promise<void> {
    await Promise.all([this.own.close(), ...[...this.others.keys()].map((root) => this.release(root))]);
  }

  private async release(root: string): Promise<void> {
    const other = this.others.get(root);
    this.others.delete(root);
    await other?.graph.close().catch((error: unknown) => log(messageOf(error)));
  }
}
