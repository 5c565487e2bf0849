import { WAIT_FOR_EDITS_MS } from "../indexer/freshness.js";
import { GRAPH_TOOLS } from "../tools/graph/toolset.js";
import type { ServedTool } from "../tools/served-tool.js";
import type { Location } from "../workspace/location.js";
import { EXIT, type ExitStatus, print } from "./output.js";
import { type Options, parametersOf, withGraph } from "./shell-call.js";

/** The shell form of a tool: its flags are the tool's parameters, and `argument` names the positional one. */
export function toolCommand(
  name: string,
  argument: string,
): (location: Location, options: Options, ...values: string[]) => Promise<ExitStatus> {
  const tool = GRAPH_TOOLS.find((candidate) => candidate.name === name) as ServedTool;
  return (location, options, ...values) =>
    withGraph(location, WAIT_FOR_EDITS_MS, async (graph) => {
      const given = { ...parametersOf(options), [argument]: values.length > 1 ? values : values[0] };
      const { output, found } = await tool.call(given, { format: options.json ? "json" : "text", graph });
      print(output);
      return found ? EXIT.done : EXIT.failed;
    });
}
