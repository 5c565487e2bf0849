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
export const INSTRUCTIONS = `truegraph is a compiler-exact, always current code graph of this project. Prefer it to grep and to reading whole files. relations(symbol): who calls, implements or uses it, and what breaks if it changes. search(query): find code by name, meaning or literal text. info(target): a symbol's source, a file's outline, a folder's map. Replies list a path, then its "#Owner.name" lines; path + that is the id to pass back. Trust an answer unless it says degraded, indexing: true or inferred.

relations has all that grep -w finds for the name, less what is known to be something else, so skip grep for a rename, a removal or a signature change. Before one, check each of the "mentions that may be uses". "callers are complete" or "no callers" is proved; without that, the note says how else it may be reached. A name that was renamed away lists the uses that are left. "L12" is where a symbol is declared and "at 14,20" are the lines of its uses. "via" marks a call through an interface or base method. After you move to another git worktree, pass its folder as root.`;
