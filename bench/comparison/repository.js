// Takes every contender through the measures on one repository, one process at a time.

import path from "node:path";
import { scoreCallEdges } from "../answers/call-edges.js";
import { Outline } from "../answers/outline.js";
import { makeQuestions } from "../answers/questions.js";
import { timingQuestions } from "../answers/timing-questions.js";
import { truegraph } from "../contenders/truegraph.js";
import { loadExpectedCalls, loadOutline } from "../oracle/answer-cache.js";
import { commonestLanguage } from "../oracle/oracles.js";
import { listRepositoryFiles } from "../oracle/repository-files.js";
import { median } from "../support/figures.js";
import { inScratchFolder } from "../support/product.js";
import { measureAnswers } from "./answer-cost.js";
import { indexCold } from "./cold-index.js";
import { timeEdits } from "./edit-to-visible.js";
import { createPlace } from "./place.js";
import { timeFirstAnswer, timeWarmQueries } from "./query-times.js";
import { timeFirstCallers, timeWorktree } from "./without-index.js";

export const MEASURES = ["index", "start", "query", "edges", "answers", "worktree", "edit", "unindexed"];

const FEWEST_STARTS = 5;

/** Gives `results[contender][measure]`, which holds figures or the reason for a `failure`. */
export async function compareOn(repository, contenders, options) {
  const name = path.basename(repository);
  const wants = (measure) => options.measures.includes(measure);
  const language = options.language ?? commonestLanguage(listRepositoryFiles(repository));
  const asksQuestions = options.measures.some((measure) => measure !== "index" && measure !== "worktree");
  const needsOracle = wants("edges") || wants("answers") || (asksQuestions && !contenders.includes(truegraph));
  if (needsOracle) console.error(`${name}: the ${language} oracle`);
  const task = {
    language,
    editedFiles: options.edits,
    ...(needsOracle && (await askOracle(repository, language, options))),
  };
  const results = {};

  async function attempt(place, measure, work, row = place.contender.name) {
    const failure = results[place.contender.name]?.index?.failure;
    if (failure) return { failure };
    console.error(`${name}: ${row}, ${measure}`);
    try {
      return await work(place, task);
    } catch (error) {
      return { failure: `${row}, ${measure} on ${name}: ${error.message}` };
    }
  }
  const record = (row, measure, figures) => {
    results[row] = { ...results[row], [measure]: figures };
  };
  /** Contenders take turns within each run, so that a busy spell of the machine falls on them all. */
  async function repeat(places, measure, runs, work) {
    const samples = new Map(places.map((place) => [place, []]));
    for (let run = 0; run < runs; run++) {
      for (const [place, taken] of samples) {
        if (!taken.at(-1)?.failure) taken.push(await attempt(place, measure, work));
      }
    }
    for (const [place, taken] of samples) record(place.contender.name, measure, medians(taken));
  }

  await inScratchFolder(async (scratch) => {
    const places = contenders.map((contender) => createPlace(contender, repository, scratch, options.timeLimit));
    await repeat(places, "index", wants("index") ? options.runs : 1, indexCold);
    const own = places.find(({ contender }) => contender === truegraph);
    if (asksQuestions && !needsOracle && !results.truegraph.index.failure)
      task.questions = timingQuestions(own.root, { count: options.questions, seed: options.seed });
    if (wants("start")) await repeat(places, "start", Math.max(options.runs, FEWEST_STARTS), timeFirstAnswer);
    if (wants("query")) await repeat(places, "query", options.runs, timeWarmQueries);
    for (const place of places) {
      const { contender } = place;
      const scoreEdges = () => scoreCallEdges(task.outline, task.sitesByFile, contender.callEdges(place));
      if (wants("edges")) record(contender.name, "edges", await attempt(place, "edges", scoreEdges));
      for (const [row, toolset] of wants("answers") ? Object.entries(contender.toolsets) : []) {
        record(row, "answers", await attempt(place, "answers", () => measureAnswers(place, toolset, task), row));
      }
    }
    if (wants("worktree")) await repeat(places, "worktree", options.runs, timeWorktree);
    // Last, since they change the indexes.
    if (wants("edit")) await repeat(places, "edit", 1, timeEdits);
    if (wants("unindexed")) await repeat(places, "unindexed", 1, timeFirstCallers);
  });
  // The index that the other measures need is reported only if it was asked for.
  if (!wants("index")) for (const figures of Object.values(results)) delete figures.index;
  return { repository: name, language, results };
}

async function askOracle(repository, language, { cache, questions: count, seed }) {
  const sitesByFile = await loadExpectedCalls(language, repository, [], cache);
  const outline = new Outline(await loadOutline(language, repository, cache));
  return { sitesByFile, outline, questions: makeQuestions(outline, sitesByFile, { count, seed }) };
}

function medians(samples) {
  const last = samples.at(-1);
  if (last.failure) return last;
  const figures = Object.keys(last).filter((figure) => last[figure] !== undefined);
  return Object.fromEntries(figures.map((figure) => [figure, median(samples.map((sample) => sample[figure]))]));
}
