import { type IndexKeeper, WAIT_FOR_EDITS_MS } from "../indexer/freshness.js";
import { GRAPH_TOOLS } from "../tools/catalogue.js";
import { ToolRunner } from "../tools/runner.js";
import type { ServedTool } from "../tools/served-tool.js";
import type { Location } from "../workspace/location.js";
import { embedInBackground } from "./embedding.js";
import { updateIndex } from "./indexing.js";
import { EXIT, type ExitStatus, print } from "./output.js";

type Options = Readonly<Record<string, unknown>>;

/** The shell form of a tool: its flags are the tool's parameters, and `argument` names the positional one. */
export function toolCommand(
  name: string,
  argument: string,
): (location: Location, options: Options, value: string) => Promise<ExitStatus> {
  const tool = GRAPH_TOOLS.find((candidate) => candidate.name === name) as ServedTool;
  return async (location, { root: _root, db: _db, json, ...flags }, value) => {
    const parameters = Object.entries(flags).map(([flag, given]) => [
      flag.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
      given,
    ]);
    const runner = new ToolRunner(location, syncingKeeper(location));
    try {
      const { output, found } = await tool.call(
        { ...Object.fromEntries(parameters), [argument]: value },
        { format: json ? "json" : "text", graph: async () => runner },
      );
      print(output);
      return found ? EXIT.done : EXIT.failed;
    } finally {
      await runner.close();
      await embedInBackground(location);
    }
  };
}

function syncingKeeper(location: Location): IndexKeeper {
  let damaged: string | undefined;
  return {
    discard: (identity) => {
      damaged = identity;
    },
    refresh: async () => {
      const { finished } = await updateIndex(location, { discard: damaged, patienceMs: WAIT_FOR_EDITS_MS });
      return { indexing: !finished, notes: [] };
    },
  };
}
