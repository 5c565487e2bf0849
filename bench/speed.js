/** Measures a cold index, the start of a server, warm queries and an idle sync. The repositories are only read. */
import { statSync } from "node:fs";
import path from "node:path";
import { Command } from "commander";
import { medianOver, millisecondsOf, percentile, printTable, spread } from "./support/figures.js";
import { CLI, ENVIRONMENT, exportedRows, inScratchFolder, run, serve } from "./support/product.js";
import { runWatched } from "./support/watched-process.js";

const REPEATS = 7;
const QUERIES = 200;

async function coldIndex(where) {
  const { milliseconds, megabytes } = await runWatched(process.execPath, [CLI, "reindex", ...where], {
    env: ENVIRONMENT,
  });
  return { "cold index, s": (milliseconds / 1000).toFixed(1), "peak, MB": megabytes };
}

async function measure(root, db) {
  const where = ["--root", root, "--db", db];
  const cold = await coldIndex(where);
  const rows = exportedRows(...where);
  const symbols = spread(
    rows.filter(({ type }) => type === "symbol"),
    QUERIES,
  );
  const starts = [];
  for (let round = 0; round < REPEATS; round++) {
    let started;
    starts.push(await millisecondsOf(async () => (started = await serve(...where))));
    await started.close();
  }
  const idleSync = await medianOver(Array(REPEATS), () => run("sync", ...where));
  const server = await serve(...where);
  await server.settle();
  // The first second of queries sweeps the disk, until the watcher is ready.
  for (const { id } of symbols) await server.ask("info", { target: id });
  const figures = {
    repository: path.basename(root),
    "source files": rows.filter(({ type }) => type === "file").length,
    ...cold,
    "index, MB": (statSync(db).size / 1e6).toFixed(0),
    "initialize, ms": percentile(starts, 0.5),
    "relations, ms": await medianOver(symbols, ({ id }) => server.ask("relations", { symbol: id })),
    "info, ms": await medianOver(symbols, ({ id }) => server.ask("info", { target: id })),
    "search, ms": await medianOver(symbols, ({ name }) => server.ask("search", { query: name })),
    "idle sync, ms": idleSync,
  };
  await server.close();
  return figures;
}

await new Command("node bench/speed.js")
  .argument("<repository...>")
  .action(async (roots) => {
    const table = [];
    for (const root of roots) table.push(await inScratchFolder((folder) => measure(root, path.join(folder, "db"))));
    printTable(table);
  })
  .parseAsync();
