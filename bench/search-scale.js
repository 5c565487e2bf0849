/** Times `search` on generated projects, whose words follow Zipf's law over the vocabulary of the bench's questions. */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Command } from "commander";
import { medianOver, printTable, spread } from "./support/figures.js";
import { inScratchFolder, run, runIn, serveIn, WITH_EMBEDDINGS } from "./support/product.js";

const SYMBOLS_PER_FILE = 50;
const QUERIES = 100;

const folder = path.join(import.meta.dirname, "questions");
const queries = readdirSync(folder)
  .flatMap((file) => JSON.parse(readFileSync(path.join(folder, file), "utf8")).questions)
  .map(({ query }) => query);
const vocabulary = [
  ...new Set(
    queries
      .join(" ")
      .toLowerCase()
      .match(/[a-z]{4,}/g),
  ),
];

function generate(root, symbols) {
  let seed = 1;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  // The offset flattens the head, which in real text is taken by words that search leaves out.
  const word = () => vocabulary[Math.floor(10 * (1 + vocabulary.length / 10) ** random()) - 10];
  const words = (count, glue) => Array.from({ length: count }, word).join(glue);
  const declaration = () =>
    `// ${words(8, " ")}\nexport function ${words(3, "_")}(${word()}_a: string): string {\n  return ${JSON.stringify(words(12, " "))};\n}\n`;
  for (let file = 0; file * SYMBOLS_PER_FILE < symbols; file++) {
    const home = path.join(root, `part${file % 100}`);
    mkdirSync(home, { recursive: true });
    writeFileSync(
      path.join(home, `${words(2, "-")}${file}.ts`),
      Array.from({ length: SYMBOLS_PER_FILE }, declaration).join(""),
    );
  }
}

async function measure(root, symbols) {
  generate(root, symbols);
  const where = ["--root", root];
  const { graph, embeddings } = JSON.parse(runIn(WITH_EMBEDDINGS, "reindex", "--json", ...where));
  if (embeddings.state !== "ready") throw new Error(embeddings.reason);
  run("sync", ...where);
  const server = await serveIn(WITH_EMBEDDINGS, ...where);
  await server.settle();
  const round = () => medianOver(spread(queries, QUERIES), (query) => server.ask("search", { query }));
  await round();
  const latency = await round();
  await server.close();
  return { symbols: graph.symbols, model: path.basename(embeddings.model), "search, ms": latency };
}

await new Command("node bench/search-scale.js")
  .argument("<symbols...>")
  .action(async (sizes) => {
    const table = [];
    for (const size of sizes) table.push(await inScratchFolder((root) => measure(root, Number(size))));
    printTable(table);
  })
  .parseAsync();
