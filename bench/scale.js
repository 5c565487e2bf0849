/** Measures how indexing, queries and edits hold up on generated TypeScript workspaces, and on large real folders. */
import path from "node:path";
import { Command, Option } from "commander";
import { probeIn, timeUntilShown } from "./support/edit-probes.js";
import { median, millisecondsOf, printTable } from "./support/figures.js";
import { generateWorkspace, modulePath, SHAPES } from "./support/generated-workspace.js";
import { CLI, ENVIRONMENT, inScratchFolder, serve } from "./support/product.js";
import { runWatched } from "./support/watched-process.js";

const ROUNDS = [1, 2, 3, 4, 5];
const LIMIT_SECONDS = 3600;

async function timeColdIndex(where) {
  const { milliseconds, megabytes, output, longestSilence } = await runWatched(
    process.execPath,
    [CLI, "reindex", ...where],
    { env: ENVIRONMENT, limitSeconds: LIMIT_SECONDS },
  );
  return {
    files: output.match(/^Indexed (\d+)/m)[1],
    "cold index, s": (milliseconds / 1000).toFixed(1),
    "peak, MB": megabytes,
    "longest silence, s": (longestSilence / 1000).toFixed(1),
  };
}

async function measureWorkspace(root, files, shape) {
  const { packages, callers } = generateWorkspace(root, files, shape);
  const cold = await timeColdIndex(["--root", root]);
  const server = await serve("--root", root);
  try {
    await server.settle();
    const direct = await server.ask("relations", { symbol: "track", kinds: ["callers"] });
    if (direct.callers_total !== callers) throw new Error(`${direct.callers_total} of ${callers} callers were found`);
    // No package uses the last one, so its ripples end soon. In a chain, it is also the one that loads all the others.
    const write = probeIn(root, modulePath(packages - 1, 50));
    const first = await timeUntilShown(server, write, "probe", 0);
    const [surface, body, flat, deep] = [[], [], [], []];
    let reached = 0;
    const timeRelations = (symbol) =>
      millisecondsOf(async () => (reached = (await server.ask("relations", { symbol, depth: 5 })).callers_total));
    for (const round of ROUNDS) {
      surface.push(await timeUntilShown(server, write, `probe${round}`, 0));
      // After an edit, the server remembers nothing of the last walk.
      flat.push(await timeRelations("audit"));
      body.push(await timeUntilShown(server, write, `probe${round}`, 1));
      deep.push(await timeRelations("track"));
    }
    return {
      shape,
      ...cold,
      callers,
      "depth 5, ms": Math.round(median(flat)),
      "callers in five levels": reached,
      "depth 5 on those, ms": Math.round(median(deep)),
      "body edit, ms": Math.round(median(body)),
      "new export, ms": Math.round(median(surface)),
      "first edit, s": (first / 1000).toFixed(1),
    };
  } finally {
    await server.close();
  }
}

await new Command("node bench/scale.js")
  .argument("[folder...]", "real projects to index instead of generated ones")
  .option("--files <counts...>", "the sizes of the workspaces", ["5000", "50000"])
  .addOption(new Option("--shapes <names...>").choices(Object.keys(SHAPES)).default(Object.keys(SHAPES)))
  .action(async (folders, { files, shapes }) => {
    const table = [];
    for (const folder of folders) {
      const cold = await inScratchFolder((scratch) =>
        timeColdIndex(["--root", folder, "--db", path.join(scratch, "graph.db")]),
      );
      table.push({ folder: path.basename(folder), ...cold });
    }
    for (const shape of folders.length > 0 ? [] : shapes)
      for (const count of files)
        table.push(await inScratchFolder((root) => measureWorkspace(root, Number(count), shape)));
    printTable(table);
  })
  .parseAsync();
