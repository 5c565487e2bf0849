/** Scores the links across boundaries against those in bench/links, which a model labelled by reading the sources. */
import { readFileSync } from "node:fs";
import path from "node:path";
import { Command } from "commander";
import { printTable } from "./support/figures.js";
import { exportedRows, inScratchFolder, run } from "./support/product.js";

const TEST_FILE = /(^|\/)(tests?|e2e|__tests__)\/|[._](test|spec)\.\w+$|(^|\/)test_[^/]*$/;
/** A label names the line of the address, and an edge that of the callee. */
const LINES_OF_A_CALL = 12;

const placeOf = (text) => ({
  file: text.slice(0, text.lastIndexOf(":")),
  line: Number(text.slice(text.lastIndexOf(":") + 1)),
});

function measure(root, db, shows) {
  const name = path.basename(root);
  const { paths, links } = JSON.parse(readFileSync(path.join(import.meta.dirname, "links", `${name}.json`), "utf8"));
  const { duration_ms, linking_ms } = JSON.parse(run("reindex", "--json", "--root", root, "--db", db));
  const rows = exportedRows("--root", root, "--db", db);
  const symbols = new Map(rows.filter(({ type }) => type === "symbol").map((row) => [row.id, row]));
  const extentOf = (id) => symbols.get(id) ?? { file_path: id, line: 1, end_line: Number.POSITIVE_INFINITY };
  const isCovered = (file) => paths.some((prefix) => file.startsWith(prefix)) && !TEST_FILE.test(file);
  const edges = rows.filter(
    ({ kind, file_path, to }) =>
      kind === "communicates_with" && isCovered(file_path) && isCovered(extentOf(to).file_path),
  );
  const holds = (id, { file, line }) => {
    const { file_path, line: first, end_line } = extentOf(id);
    return file_path === file && first <= line && line <= end_line;
  };
  const agree = (edge, { from, to }) =>
    holds(edge.from, placeOf(from)) &&
    Math.abs(edge.line - placeOf(from).line) <= LINES_OF_A_CALL &&
    holds(edge.to, placeOf(to));
  const wrong = edges.filter((edge) => !links.some((link) => agree(edge, link)));
  const missed = links.filter((link) => !edges.some((edge) => agree(edge, link)));
  for (const { file_path, line, to, label, resolution } of shows ? wrong : [])
    console.error(`wrong: ${file_path}:${line} -> ${to} (${label}, ${resolution})`);
  for (const { from, to, label } of shows ? missed : []) console.error(`missed: ${from} -> ${to} (${label})`);
  return {
    repository: name,
    labelled: links.length,
    linked: edges.length,
    inferred: edges.filter(({ resolution }) => resolution === "inferred").length,
    precision: (1 - wrong.length / edges.length).toFixed(3),
    recall: (1 - missed.length / links.length).toFixed(3),
    "index, s": (duration_ms / 1000).toFixed(1),
    "linking adds, %": ((100 * linking_ms) / (duration_ms - linking_ms)).toFixed(0),
  };
}

await new Command("node bench/links.js")
  .argument("<repository...>")
  .option("--show", "list each wrong and each missed link")
  .action(async (roots, { show }) => {
    const table = [];
    for (const root of roots)
      table.push(await inScratchFolder((folder) => measure(root, path.join(folder, "db"), show)));
    printTable(table);
  })
  .parseAsync();
