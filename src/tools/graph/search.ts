import * as z from "zod";
import type { SearchRequest, SearchResults } from "../../query/search/search.js";
import { heading } from "../reply.js";
import { byFile, localId, nodeLine } from "../text.js";
import { limit, offset, pathGlob, requiredText, root, source, type Tool } from "../tool.js";

export const searchTool: Tool<SearchRequest, SearchResults> = {
  name: "search",
  description:
    "Find symbols by name (exact, prefix or parts) or by what they do (plain words), and literal text in any file, configs and docs too. Use instead of grep.",
  schema: z.strictObject({
    query: requiredText.describe(
      "A name, a question such as 'where are uploads retried', or literal text (not a regex)",
    ),
    source,
    limit: limit(20),
    offset,
    path_glob: pathGlob,
    exhaustive: z.boolean().default(false).describe("List every matching file, paths only"),
    root,
  }),
  load: async () => {
    const { search, phraseOf } = await import("../../query/search/search.js");
    const { wantedInSearch } = await import("../../query/source/wanted.js");
    return { ask: search, phraseOf, wantedIn: wantedInSearch };
  },
  subjectOf: ({ query }) => ({ text: query, wantsUses: false }),
  render(reply, input) {
    if (reply.suggestions?.length)
      return ["Nothing has that name or text. Nearest in meaning:", ...byFile(reply.suggestions, nodeLine)];
    if (reply.count === 0) return ["No matches. Try fewer words, or part of a name."];
    if (reply.files) return [heading("files", reply.files.length, reply.count, input), ...reply.files];
    const { nodes, text_matches: matches } = reply;
    return [
      ...(reply.nodes_total > 0
        ? [heading("symbols", nodes.length, reply.nodes_total, input), ...byFile(nodes, nodeLine)]
        : []),
      ...(reply.text_matches_total > 0
        ? [heading("text matches", matches.length, reply.text_matches_total, input)]
        : []),
      ...byFile(matches, ({ node_id, file_path, line, text }) =>
        `${localId(node_id, file_path)} L${line}: ${text}`.trimStart(),
      ),
    ];
  },
};
