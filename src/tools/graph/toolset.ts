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

"L12" is where a symbol is declared and "at 14,20" are the lines of its calls or uses. "via" marks a call through an interface or base method. Read the note if there is one. After you move to another git worktree, pass its folder as root.`;
