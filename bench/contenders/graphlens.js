import { cpSync, existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { isMatterOfTaste } from "./edge-conventions.js";
import { storedRows } from "./stored-rows.js";

const stored = ({ root }, ...query) => storedRows(path.join(root, ".graphlens/graph.db"), ...query);

/** Its replies give no lines. They are looked up by id, as though the reader were told them for nothing. */
const readNodes = (pick) => (text, _asked, place) =>
  pick(JSON.parse(text)).flatMap(({ id }) =>
    stored(place, "SELECT file_path, span_json ->> 0 AS line FROM nodes WHERE id = ? AND file_path NOT NULL", id).map(
      ({ file_path, line }) => ({ file: inRepository(place, file_path), line: line ?? 0 }),
    ),
  );

const inRepository = ({ root }, file) => path.relative(root, path.resolve(root, file));

/** It knows a method only by a bare name or one that begins with its module, so the question is spelt its way. */
function spellingOf({ name, owner, fullName, file = "" }, place) {
  if (!owner) return name;
  const known = stored(place, "SELECT qualified_name, file_path FROM nodes WHERE name = ?", name).find(
    (node) =>
      node.file_path?.endsWith(file) && `.${node.qualified_name.replace(/::|\\/g, ".")}`.endsWith(`.${fullName}`),
  );
  return known?.qualified_name ?? name;
}

// It refuses a call that repeats an earlier one. A limit that is past its cap anyway makes each one new.
let limit = 200;

const relations = (list) => ({
  label: "relations",
  call: (asked, place) => [
    "relations",
    { symbol: spellingOf(asked, place), file: asked.file, depth: 1, limit: limit++ },
  ],
  read: readNodes((reply) => reply[list]),
});

const CALLS = `
  SELECT caller.file_path AS file, coalesce(edge.metadata_json ->> '$.span.__span__[0]', caller.span_json ->> 0, 0) AS site,
    callee.kind, callee.file_path, callee.name, callee.span_json ->> 0 AS line, callee.span_json ->> 2 AS end_line
  FROM edges edge JOIN nodes caller ON caller.id = edge.source_id JOIN nodes callee ON callee.id = edge.target_id
  WHERE edge.kind = 'calls' AND caller.file_path NOT NULL AND callee.file_path NOT NULL`;

export const graphlens = {
  name: "graphlens",
  program: "graphlens-mcp",
  indexArguments: ["init", "--no-agent", "--no-skills", "--yes"],
  serveArguments: ["serve"],
  // Without its model, it builds no embeddings.
  environment: { HF_HUB_OFFLINE: "1", FASTMCP_CHECK_FOR_UPDATES: "off", FASTMCP_SHOW_SERVER_BANNER: "false" },
  indexFolder: ".graphlens",
  /** It installs its own TypeScript on first use, which it cannot do here, so it gets the user's copy. */
  prepareHome(home) {
    const cache = path.join(process.env.XDG_CACHE_HOME ?? path.join(homedir(), ".cache"), "graphlens");
    if (existsSync(cache)) cpSync(cache, path.join(home, ".cache/graphlens"), { recursive: true });
  },
  checkIndexing(output, language) {
    if (!output.includes(`${language}: ok`)) {
      throw new Error(`it has no engine for ${language}. Install one, and run graphlens-mcp init on any such project`);
    }
  },
  callEdges: (place) =>
    stored(place, CALLS).map(({ file, site, ...target }) => ({
      file: inRepository(place, file),
      line: site,
      target: { ...target, file_path: inRepository(place, target.file_path) },
      hedged: isMatterOfTaste(target),
    })),
  toolsets: {
    graphlens: {
      definition: [
        {
          label: "info",
          call: (asked, place) => ["info", { target: spellingOf(asked, place), limit: limit++ }],
          read: readNodes(({ node }) => (node ? [node] : [])),
        },
        {
          label: "search",
          call: ({ fullName }) => ["search", { query: fullName, path_glob: "*", limit: limit++ }],
          read: readNodes(({ nodes }) => nodes),
        },
      ],
      callers: [relations("callers")],
      implementors: [relations("implementors")],
      overrides: [
        relations("implementors"),
        {
          label: "search",
          call: ({ name }) => ["search", { query: name, path_glob: "*", limit: limit++ }],
          read: readNodes(({ nodes }) => nodes),
        },
      ],
    },
  },
};
