import type { IndexKeeper } from "../indexer/freshness.js";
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
  let runner: Promise<ToolRunner> | undefined;
  try {
    return await work(() => {
      runner ??= import("../tools/runner.js").then(
        ({ ToolRunner }) => new ToolRunner(location, syncingKeeper(location, patienceMs)),
      );
      return runner;
    });
  } finally {
    if (runner) {
      await (await runner).close();
      await (await import("./embedding.js")).embedInBackground(location);
    }
  }
}

function syncingKeeper(location: Location, patienceMs: number | undefined): IndexKeeper {
  let damaged: string | undefined;
  return {
    discard: (identity) => {
      damaged = identity;
    },
    refresh: async () => {
      const { updateIndex } = await import("./indexing.js");
      const { finished } = await updateIndex(location, { discard: damaged, patienceMs });
      return { indexing: !finished, notes: [] };
    },
  };
}
