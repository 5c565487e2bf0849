/** Scores `search` on our questions or on semble's, and times it and the embedding. */
import path from "node:path";
import { Command } from "commander";
import { medianOver, printTable } from "./support/figures.js";
import { ENVIRONMENT, inScratchFolder, run, serveIn, WITH_EMBEDDINGS } from "./support/product.js";
import { ownQuestions, sembleQuestions } from "./support/search-questions.js";
import { embedAll } from "./support/vectors.js";

const CUTOFF = 10;

const gainOf = (isRight) => isRight.reduce((sum, right, at) => sum + (right ? 1 / Math.log2(at + 2) : 0), 0);

/** NDCG, in which only the first result that meets an answer counts for it. */
function ndcgOf(results, answers, meets) {
  const firsts = answers.map((answer) => results.find((result) => meets(result, answer)));
  const isRight = results.slice(0, CUTOFF).map((result) => firsts.includes(result));
  return gainOf(isRight) / gainOf(answers.slice(0, CUTOFF).map(() => true));
}

/** By symbols is semble's rule: each takes a place. By files, those count in the order in which a reply shows them. */
function scoresOf({ nodes, suggestions = [] }, answers) {
  const shown = [...nodes, ...suggestions];
  const overlaps = (node, { path, from = 1, to = Number.POSITIVE_INFINITY }) =>
    node.file_path === path && node.line <= to && node.end_line >= from;
  return {
    symbols: ndcgOf(shown, answers, overlaps),
    files: ndcgOf([...new Set(shown.map((node) => node.file_path))], answers, (file, { path }) => file === path),
  };
}

async function askAll(env, where, questions) {
  const server = await serveIn(env, ...where);
  await server.settle();
  const scores = [];
  for (const { query, answers } of questions) scores.push(scoresOf(await server.ask("search", { query }), answers));
  const rounds = [...questions, ...questions, ...questions];
  const latency = await medianOver(rounds, ({ query }) => server.ask("search", { query }));
  await server.close();
  return { scores, latency };
}

async function measure({ root, questions }, db) {
  const where = ["--root", root, "--db", db];
  run("sync", ...where);
  const embedding = await embedAll(where);
  const [withModel, without] = [
    await askAll(WITH_EMBEDDINGS, where, questions),
    await askAll(ENVIRONMENT, where, questions),
  ];
  const scored = questions.map(({ kind }, at) => ({ kind, on: withModel.scores[at], off: without.scores[at] }));
  return { scored, speed: { ...embedding, "search, ms": withModel.latency } };
}

function qualityOf(scored) {
  const mean = (mode, unit) => (scored.reduce((sum, each) => sum + each[mode][unit], 0) / scored.length).toFixed(3);
  return {
    questions: scored.length,
    "NDCG@10 by symbols": mean("on", "symbols"),
    "by files": mean("on", "files"),
    "without embeddings, by symbols": mean("off", "symbols"),
    "without, by files": mean("off", "files"),
  };
}

await new Command("node bench/search.js")
  .argument("<repository...>", "a checkout at the questions' commit, in a folder named as their file is")
  .option("--semble <checkout>", "ask the questions in this checkout of MinishLab/semble")
  .action(async (repositories, { semble }) => {
    const results = [];
    for (const repository of repositories) {
      const asked = semble ? sembleQuestions(repository, semble) : ownQuestions(repository);
      const measured = await inScratchFolder((folder) => measure(asked, path.join(folder, "db")));
      results.push({ name: path.basename(repository), ...measured });
    }
    printTable(results.map(({ name, scored, speed }) => ({ repository: name, ...qualityOf(scored), ...speed })));
    const all = results.flatMap(({ scored }) => scored);
    const kinds = [...new Set(all.map(({ kind }) => kind))];
    const groups = [["all", all], ...kinds.map((kind) => [kind, all.filter((each) => each.kind === kind)])];
    console.log();
    printTable(groups.map(([group, scored]) => ({ group, ...qualityOf(scored) })));
  })
  .parseAsync();
