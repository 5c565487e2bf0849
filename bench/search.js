/** Scores `search` on the model-labelled questions in bench/questions, and times it and the embedding. */
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { Command } from "commander";
import { medianOver, printTable } from "./support/figures.js";
import { ENVIRONMENT, inScratchFolder, run, serveIn, WITH_EMBEDDINGS } from "./support/product.js";
import { embedAll } from "./support/vectors.js";

/** No weight or rule was chosen by looking at these. */
const HELD_OUT = new Set(["trpc", "click", "echo", "axum"]);
const CUTOFF = 10;

const gainOf = (isRight) => isRight.reduce((sum, right, at) => sum + (right ? 1 / Math.log2(at + 2) : 0), 0);

/** Files count in the order in which a reply of the default size first shows them. */
function ndcgOf({ nodes, suggestions = [] }, answers) {
  const files = [...new Set([...nodes, ...suggestions].map((node) => node.file_path))].slice(0, CUTOFF);
  return gainOf(files.map((file) => answers.includes(file))) / gainOf(answers.map(() => true));
}

async function askAll(env, where, questions) {
  const server = await serveIn(env, ...where);
  await server.settle();
  const scores = [];
  for (const { query, files } of questions) scores.push(ndcgOf(await server.ask("search", { query }), files));
  const rounds = [...questions, ...questions, ...questions];
  const latency = await medianOver(rounds, ({ query }) => server.ask("search", { query }));
  await server.close();
  return { scores, latency };
}

async function measure(root, db) {
  const name = path.basename(root);
  const file = path.join(import.meta.dirname, "questions", `${name}.json`);
  if (!existsSync(file)) throw new Error(`There are no questions for ${name}. Name the folder as in bench/questions.`);
  const { questions } = JSON.parse(readFileSync(file, "utf8"));
  const where = ["--root", root, "--db", db];
  run("sync", ...where);
  const embedding = await embedAll(where);
  const [withModel, without] = [
    await askAll(WITH_EMBEDDINGS, where, questions),
    await askAll(ENVIRONMENT, where, questions),
  ];
  const scored = questions.map(({ kind }, at) => ({ name, kind, on: withModel.scores[at], off: without.scores[at] }));
  return { scored, speed: { ...embedding, "search, ms": withModel.latency } };
}

function qualityOf(scored) {
  const mean = (mode) => (scored.reduce((sum, question) => sum + question[mode], 0) / scored.length).toFixed(3);
  return { questions: scored.length, "NDCG@10": mean("on"), "without embeddings": mean("off") };
}

await new Command("node bench/search.js")
  .argument("<repository...>")
  .action(async (roots) => {
    const results = [];
    for (const root of roots) results.push(await inScratchFolder((folder) => measure(root, path.join(folder, "db"))));
    printTable(results.map(({ scored, speed }) => ({ repository: scored[0].name, ...qualityOf(scored), ...speed })));
    const all = results.flatMap(({ scored }) => scored);
    const groups = [
      ["all", all],
      ["tuned on", all.filter(({ name }) => !HELD_OUT.has(name))],
      ["held out", all.filter(({ name }) => HELD_OUT.has(name))],
      ...[...new Set(all.map(({ kind }) => kind))].map((kind) => [kind, all.filter((each) => each.kind === kind)]),
    ];
    console.log();
    printTable(groups.flatMap(([group, scored]) => (scored.length > 0 ? { group, ...qualityOf(scored) } : [])));
  })
  .parseAsync();
