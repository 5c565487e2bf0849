/**
 * Measures, on a copy of a repository, how soon a query shows an edit. An edit adds a function to a file, which changes
 * what other files can see, or rewrites that function's sealed body, which does not. A second table gives how soon the
 * index is current again after small edits to the most central file, and after they are taken back.
 */
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Command } from "commander";
import { storedRows } from "./contenders/stored-rows.js";
import { CENTRAL_EDITS, centralFileOf } from "./support/central-edits.js";
import { PROBES, probeIn, timeUntilShown } from "./support/edit-probes.js";
import { millisecondsOf, percentile, printTable, spread } from "./support/figures.js";
import { cpuMilliseconds, residentMegabytes } from "./support/process-tree.js";
import { exportedRows, inScratchFolder, run, serve } from "./support/product.js";

const FILES = 25;
const ROUNDS = 4;
const IDLE_MS = 10_000;

function ordinaryFiles(root) {
  const files = exportedRows("--root", root).filter(({ type, status }) => type === "file" && status === "ok");
  const byExtension = Object.keys(PROBES).map((extension) =>
    files.map((row) => row.file_path).filter((file) => file.endsWith(extension) && !file.endsWith(".d.ts")),
  );
  return spread(byExtension.toSorted((a, b) => b.length - a.length)[0], FILES);
}

async function measure(root, soak) {
  run("sync", "--root", root);
  const probes = ordinaryFiles(root).map((file) => probeIn(root, file));
  const server = await serve("--root", root);
  const times = { first: [], surface: [], body: [] };
  for (const [index, write] of probes.entries()) {
    times.first.push(await timeUntilShown(server, write, `probe${index}`, 0));
    for (let round = 0; round < ROUNDS; round++) {
      times.surface.push(await timeUntilShown(server, write, `probe${index}x${round}`, 0));
      times.body.push(await timeUntilShown(server, write, `probe${index}x${round}`, 1));
    }
  }
  const memory = [];
  for (let edit = 1; edit <= soak; edit++) {
    await timeUntilShown(server, probes[edit % 2], `soak${edit % 2}x${Math.floor(edit / 50)}`, edit % 5);
    if (edit % Math.ceil(soak / 4) === 0) memory.push(residentMegabytes(server.pid));
  }
  await sleep(IDLE_MS);
  const cpuBefore = cpuMilliseconds(server.pid);
  await sleep(IDLE_MS);
  const idleShare = (cpuMilliseconds(server.pid) - cpuBefore) / IDLE_MS;
  await server.close();

  const resolvedAfter = (gap) => {
    probes[0]("sealed", gap);
    return JSON.parse(run("sync", "--json", "--root", root)).resolved_files;
  };
  resolvedAfter(0);
  const summary = (values) => `${percentile(values, 0.5)} / ${percentile(values, 0.95)}`;
  return {
    repository: path.basename(root),
    "body edit, ms": summary(times.body),
    "new export, ms": summary(times.surface),
    "first edit of a file, ms": summary(times.first),
    "files resolved by a body edit": resolvedAfter(1),
    [`MB over ${soak} edits`]: memory.join(", "),
    "idle CPU, %": (idleShare * 100).toFixed(1),
  };
}

async function measureRipples(root, wanted) {
  run("sync", "--root", root);
  const places = centralFileOf(exportedRows("--root", root), wanted);
  const file = path.join(root, places.file);
  const original = readFileSync(file, "utf8");
  const ask = (sql) => Object.values(storedRows(path.join(root, ".truegraph/graph.db"), sql)[0])[0];
  const server = await serve("--root", root);
  const costOf = async (text) => {
    const before = ask("SELECT max(resolved_at) FROM files");
    writeFileSync(file, text);
    const elapsed = await millisecondsOf(server.settle);
    return `${elapsed.toFixed(0)} (${ask(`SELECT count(*) FROM files WHERE resolved_at > ${before}`)})`;
  };
  await server.settle();
  // The first edits warm the engine.
  for (const text of [`${original}\n`, original]) await costOf(text);
  const row = { repository: path.basename(root), file: places.file, importers: places.importers };
  for (const [title, edit] of Object.entries(CENTRAL_EDITS[path.extname(file)]))
    row[title] = `${await costOf(edit(original.split("\n"), places))} / ${await costOf(original)}`;
  await server.close();
  return row;
}

await new Command("node bench/edits.js")
  .argument("<repository...>")
  .option("--soak <edits>", "how many edits to watch memory over", Number, 1000)
  .option("--central <file>", "the file to take for the most central one")
  .option("--only-central", "leave out the first table")
  .action(async (repositories, { soak, central, onlyCentral }) => {
    const [table, ripples] = [[], []];
    for (const repository of repositories) {
      await inScratchFolder(async (folder) => {
        const root = path.join(folder, path.basename(repository));
        cpSync(repository, root, { recursive: true, verbatimSymlinks: true });
        ripples.push(await measureRipples(root, central));
        if (!onlyCentral) table.push(await measure(root, soak));
      });
    }
    console.log("Milliseconds until `indexing: false` (and the files resolved), after adding / after removing.");
    printTable(ripples);
    if (onlyCentral) return;
    console.log("\nTimes are the median / the 95th percentile.");
    printTable(table);
  })
  .parseAsync();
