import path from "node:path";
import { readExploration, readImpact, readNode, readNodeList, readSearch } from "./codegraph-replies.js";
import { isMatterOfTaste } from "./edge-conventions.js";
import { storedRows } from "./stored-rows.js";

const way = (tool, argumentsFor, read, label = tool) => ({
  label,
  call: (asked) => [`codegraph_${tool}`, argumentsFor(asked)],
  read,
});

const list = (tool) => way(tool, ({ fullName, file }) => ({ symbol: fullName, file, limit: 100 }), readNodeList);

const impactOfOwner = (depth) =>
  way(
    "impact",
    ({ owner, file }) => ({ symbol: owner, file, depth }),
    (text, { owner }) => readImpact(text, { fullName: owner }),
    `impact, depth ${depth}`,
  );

const exploring = (sentenceFor) => [
  way("explore", ({ fullName }) => ({ query: fullName }), readExploration, "explore, a name"),
  way("explore", (asked) => ({ query: sentenceFor(asked) }), readExploration, "explore, a sentence"),
];

// Its synthesised edges, such as from an interface's method to an implementation, do not claim to be calls in the text.
const CALLS = `
  SELECT caller.file_path AS file, coalesce(edge.line, caller.start_line) AS site, callee.kind,
    callee.file_path, callee.name, callee.start_line AS line, callee.end_line, edge.provenance
  FROM edges edge JOIN nodes caller ON caller.id = edge.source JOIN nodes callee ON callee.id = edge.target
  WHERE edge.kind IN ('calls', 'instantiates', 'decorates')`;

export const codegraph = {
  name: "codegraph",
  program: "codegraph",
  indexArguments: ["init", "--yes"],
  serveArguments: ["serve", "--mcp"],
  environment: {
    CODEGRAPH_NO_UPDATE_CHECK: "1",
    CODEGRAPH_NO_DAEMON: "1",
    // Only `explore` is on by default.
    CODEGRAPH_MCP_TOOLS: "explore,node,search,callers,callees,impact",
  },
  indexFolder: ".codegraph",
  callEdges: ({ root }) =>
    storedRows(path.join(root, ".codegraph/codegraph.db"), CALLS).map(({ file, site, ...target }) => ({
      file,
      line: site,
      target,
      hedged: isMatterOfTaste(target) || target.provenance === "heuristic",
    })),
  toolsets: {
    codegraph: {
      definition: [
        way("node", ({ fullName }) => ({ symbol: fullName }), readNode),
        way("search", ({ fullName }) => ({ query: fullName }), readSearch),
      ],
      callers: [list("callers")],
      // No tool lists subtypes or overrides as such. These come nearest.
      implementors: [
        way("impact", ({ fullName, file }) => ({ symbol: fullName, file, depth: 1 }), readImpact),
        list("callers"),
      ],
      overrides: [
        list("callees"),
        impactOfOwner(2),
        impactOfOwner(4),
        way("search", ({ name }) => ({ query: name, kind: "method", limit: 100 }), readSearch),
      ],
    },
    "codegraph explore": {
      definition: exploring(({ fullName }) => `where is ${fullName} defined`),
      callers: exploring(({ fullName, file }) => `callers of ${fullName} in ${file}`),
      implementors: exploring(({ fullName, file }) => `what implements or extends ${fullName} in ${file}`),
      overrides: exploring(({ fullName, file }) => `what overrides ${fullName} in ${file}`),
    },
  },
};
