import { CLI, exportedRows } from "../support/product.js";

/** Reads the list under a heading. It is grouped by file; `L` gives a declaration's line, and `at` those of calls. */
function readList(text, heading) {
  const list = text.split(heading)[1]?.split(/^(?:impact|note|resolver_status): /m)[0] ?? "";
  let file;
  return list.split("\n").flatMap((row) => {
    if (!row.startsWith(" ")) file = row;
    const lines = /^ \S.*? (?:L|at )(\d+(?:,\d+)*)/.exec(row)?.[1].split(",") ?? [];
    return lines.map((line) => ({ file, line: Number(line) }));
  });
}

function readDefinition(text) {
  if (text.startsWith("Ambiguous")) return readList(text, /^Ambiguous.*\n/);
  const [, file, line] = /^(.+?)#.* L(\d+)/.exec(text) ?? [];
  return file ? [{ file, line: Number(line) }] : [];
}

function relations(list) {
  const way = (label, subjectOf) => ({
    label,
    call: (asked) => ["relations", { ...subjectOf(asked), kinds: [list], limit: 100 }],
    // A reply that offers candidates has not answered.
    read: (text) => readList(text, new RegExp(`^${list} \\d.*:\\n`, "m")),
  });
  return [
    way("relations", ({ fullName, file }) => ({ symbol: fullName, file })),
    way("relations, by id", ({ fullName, file }) => ({ symbol: `${file}#${fullName}` })),
  ];
}

export const truegraph = {
  name: "truegraph",
  program: process.execPath,
  indexArguments: [CLI, "reindex", "--root", "."],
  serveArguments: [CLI, "serve", "--root", "."],
  syncArguments: [CLI, "sync", "--root", "."],
  answersWithoutIndex: true,
  environment: { TRUEGRAPH_EMBEDDINGS: "off" },
  indexFolder: ".truegraph",
  callEdges({ root }) {
    const rows = exportedRows("--root", root);
    const symbols = new Map(rows.filter(({ type }) => type === "symbol").map((row) => [row.id, row]));
    return rows
      .filter(({ type, kind, to }) => type === "edge" && kind === "calls" && symbols.has(to))
      .map(({ file_path, line, to }) => ({ file: file_path, line, target: symbols.get(to) }));
  },
  toolsets: {
    truegraph: {
      definition: [
        { label: "info", call: ({ fullName }) => ["info", { target: fullName, limit: 1 }], read: readDefinition },
      ],
      callers: relations("callers"),
      implementors: relations("implementors"),
      overrides: relations("implementors"),
    },
  },
};
