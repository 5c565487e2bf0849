/** Scores the links across boundaries against those in bench/links, which a model labelled by reading the sources. */
import { readFileSync } from "node:fs";
import path from "node:path";
import { Command } from "commander";
import { printTable } from "./support/figures.js";
import { scoreLinks } from "./support/link-score.js";
import { exportedRows, inScratchFolder, run } from "./support/product.js";

function measure(root, db, shows) {
  const name = path.basename(root);
  const labels = JSON.parse(readFileSync(path.join(import.meta.dirname, "links", `${name}.json`), "utf8"));
  const { duration_ms, linking_ms } = JSON.parse(run("reindex", "--json", "--root", root, "--db", db));
  const { edges, wrong, missed } = scoreLinks(exportedRows("--root", root, "--db", db), labels);
  for (const { file_path, line, to, label, resolution } of shows ? wrong : [])
    console.error(`wrong: ${file_path}:${line} -> ${to} (${label}, ${resolution})`);
  for (const { from, to, label } of shows ? missed : []) console.error(`missed: ${from} -> ${to} (${label})`);
  return {
    repository: name,
    labelled: labels.links.length,
    linked: edges.length,
    inferred: edges.filter(({ resolution }) => resolution === "inferred").length,
    precision: (1 - wrong.length / edges.length).toFixed(3),
    recall: (1 - missed.length / labels.links.length).toFixed(3),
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
