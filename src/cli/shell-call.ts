import type { Freshness, IndexKeeper } from "../indexer/freshness.js";
import type { ToolRunner } from "../tools/runner.js";
import type { Location } from "../workspace/location.js";

export type Options = Readonly<Record<string, unknown>>;

/** A command's flags as a tool's parameters, without those that every command has. */
export function parametersOf({ root: _root, db: _db, json: _json, ...flags }: Options): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(flags).map(([flag, given]) => [
      flag.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
      given,
    ]),
  );
}

/** Lends the graph to one command. It is opened, and synced for at most `patienceMs`, only if the command asks. */
export async function withGraph<Result>(
  location: Location,
  patienceMs: number | undefined,
  work: (graph: () => Promise<ToolRunner>) => Promise<Result>,
): Promise<Result> {
  const keeper = new SyncingKeeper(location, patienceMs);
  let runner: Promise<ToolRunner> | undefined;
  try {
    return await work(() => {
      runner ??= import("../tools/runner.js").then(({ ToolRunner }) => new ToolRunner(location, keeper));
      return runner;
    });
  } finally {
    await (await runner)?.close();
    if (keeper.hasLeftWork) (await import("./indexing.js")).updateInBackground(location);
    else if (runner) await (await import("./embedding.js")).embedInBackground(location);
  }
}

class SyncingKeeper implements IndexKeeper {
  /** Whether an answer came before the update's end, and no other process is at work on it. */
  hasLeftWork = false;
  private damaged: string | undefined;

  constructor(
    private readonly location: Location,
    private readonly patienceMs: number | undefined,
  ) {}

  discard(identity: string): void {
    this.damaged = identity;
  }

  async refresh(signal?: AbortSignal, onLongBuild?: () => void): Promise<Freshness> {
    const { updateIndex } = await import("./indexing.js");
    const { location, damaged, patienceMs } = this;
    const { finished, hasWritten } = await updateIndex(location, { discard: damaged, patienceMs, signal, onLongBuild });
    this.hasLeftWork = !finished && hasWritten;
    return { indexing: !finished, notes: [] };
  }
}
