import { parseArguments } from "../arguments.js";
import { READ_ONLY, type ServedTool } from "../served-tool.js";
import type { Tool } from "../tool.js";
import { infoTool } from "./info.js";
import { relationsTool } from "./relations.js";
import { searchTool } from "./search.js";

export const GRAPH_TOOLS: readonly ServedTool[] = [searchTool, relationsTool, infoTool].map((tool: Tool) => ({
  ...tool,
  annotations: READ_ONLY,
  alwaysLoad: true,
  call: async (given, { graph, format, signal }) => {
    const input = parseArguments(tool, given);
    return (await graph(input.root)).run(tool, input, format, signal);
  },
}));

/** Some clients show only the first 512 characters, so the first paragraph must do on its own. */
export const INSTRUCTIONS = `truegraph is a compiler-exact, always current code graph of this project. Prefer it to grep and to reading files. relations(symbol): who calls or uses it, and what breaks if it changes; with to: how one gets to the other. search(query): find code by name, meaning or text. source=true adds the code. info(target): source, outline or map. Replies list a path, then "#Owner.name" lines; join them for an id. Trust an answer unless it says degraded, indexing: true or inferred.

For a rename, removal or new signature, skip grep: relations has every use. Read its "mentions that may be uses"; "callers are complete" is proved. "via" is a call through an interface or base. In a shell: after edits, "truegraph check" lists what they broke and "truegraph impact --tests" the tests to run; "truegraph unused" lists dead code. In another git worktree, pass root.`;
