// Prints a comparison as Markdown.
import { QUESTION_KINDS } from "../answers/questions.js";
import { printTable, spread } from "../support/figures.js";

const amount = (value) => value.toFixed(value < 20 ? 1 : 0);
/** Rounded down, so that 1.000 means no fault at all. */
const score = (value) => (Math.floor(value * 1000 + 1e-9) / 1000).toFixed(3);

const SPEED_COLUMNS = {
  "Cold index, s": ["index", "indexSeconds", amount],
  "Peak, MB": ["index", "peakMegabytes", amount],
  "Index, MB": ["index", "indexMegabytes", amount],
  "First callers with no index, ms": ["unindexed", "firstCallersMs", amount],
  "The slowest, ms": ["unindexed", "slowestFirstCallersMs", amount],
  "New worktree, ms": ["worktree", "worktreeMs", amount],
  "First answer, ms": ["start", "firstAnswerMs", amount],
  "Warm callers, ms": ["query", "callersMs", amount],
  "Warm definition, ms": ["query", "definitionMs", amount],
  "Edit to visible, ms": ["edit", "editMs", amount],
  "First edit, ms": ["edit", "firstEditMs", amount],
};

const ACCURACY_COLUMNS = {
  "Edge precision": ["edges", "precision", score],
  "Edge recall": ["edges", "recall", score],
  Questions: ["answers", "questions", String],
  "One-call F1": ["answers", "f1", score],
  "F1 outside tests": ["answers", "f1OutsideTests", score],
  "Tokens a reply": ["answers", "tokens", amount],
};

function printSection(title, rows) {
  if (rows.length === 0) return;
  console.log(`### ${title}\n`);
  printTable(rows);
  console.log();
}

export function printReport({ measures, missing, repositories }) {
  const lines = repositories.flatMap(({ repository, results = {} }) =>
    Object.entries(results).map(([contender, figures]) => ({
      names: { Repository: repository, Tool: contender },
      figures,
    })),
  );
  const outcomes = [...repositories, ...lines.flatMap(({ figures }) => Object.values(figures))];
  const failures = [...new Set(outcomes.map(({ failure }) => failure).filter(Boolean))];
  const cell = (outcome, figure, format) => {
    if (outcome?.failure) return `failed [${failures.indexOf(outcome.failure) + 1}]`;
    return outcome?.[figure] === undefined ? "-" : format(outcome[figure]);
  };
  const tableOf = (columns) => {
    const chosen = Object.entries(columns).filter(([, [measure]]) => measures.includes(measure));
    return lines
      .filter(({ figures }) => chosen.some(([, [measure]]) => figures[measure]))
      .map(({ names, figures }) => ({
        ...names,
        ...Object.fromEntries(chosen.map(([title, [measure, ...how]]) => [title, cell(figures[measure], ...how)])),
      }));
  };
  printSection("Speed and size", tableOf(SPEED_COLUMNS));
  printSection("Accuracy and answer cost", tableOf(ACCURACY_COLUMNS));
  printSection("F1 / tokens by question (the best tool, and how many were asked)", lines.flatMap(questionRows));
  printSection("truegraph as a ratio to codegraph (and the target)", ratioRows(repositories));
  for (const [index, failure] of failures.entries()) console.log(`- [${index + 1}] ${failure}`);
  for (const program of missing) console.log(`- Left out: \`${program}\` is not on PATH.`);
}

function questionRows({ names, figures: { answers } }) {
  const cell = ({ f1, tokens, tool, questions }) => `${score(f1)} / ${amount(tokens)} (${tool}; ${questions})`;
  if (!answers?.kinds) return [];
  const cells = QUESTION_KINDS.map((kind) => [kind, answers.kinds[kind] ? cell(answers.kinds[kind]) : "-"]);
  return [{ ...names, ...Object.fromEntries(cells) }];
}

function ratioRows(repositories) {
  const titles = [...new Set(repositories.flatMap(({ ratios = {} }) => Object.keys(ratios)))];
  const cell = ({ value, target, isMet, isScore }) =>
    (isScore ? score(value) : `${value.toFixed(2)}×`) + (target ? ` (${target}, ${isMet ? "met" : "MISSED"})` : "");
  return titles.map((title) => ({
    Measure: title,
    ...Object.fromEntries(
      repositories.map(({ repository, ratios }) => [repository, ratios?.[title] ? cell(ratios[title]) : "-"]),
    ),
  }));
}

/** Keeps `count` examples of each list of faults, spread evenly, since the first ones tend to share a cause. */
export function withExamples(results, count) {
  const describeEdge = ({ line: caller, subject }) => `${caller} -> ${subject}`;
  for (const { edges, answers } of Object.values(results)) {
    if (answers?.imperfect) answers.imperfect = spread(answers.imperfect, count);
    for (const verdict of edges?.missed ? ["false", "missed"] : []) {
      edges[verdict] = spread(edges[verdict], count).map(describeEdge);
    }
  }
  return results;
}

export function printExamples({ repository, results = {} }) {
  for (const [contender, { edges, answers }] of Object.entries(results)) {
    const about = `${repository}, ${contender}:`;
    for (const edge of edges?.false ?? []) console.log(`${about} false edge ${edge}`);
    for (const edge of edges?.missed ?? []) console.log(`${about} missed edge ${edge}`);
    for (const { asked, reply, missed, false: wrong } of answers?.imperfect ?? []) {
      console.log(`${about} ${asked.kind} of ${asked.fullName}${asked.file ? ` in ${asked.file}` : ""}`);
      for (const key of missed) console.log(`  missed: ${key}`);
      for (const key of wrong) console.log(`  false:  ${key}`);
      for (const line of reply.split("\n").slice(0, 12)) console.log(`  | ${line.slice(0, 160)}`);
    }
  }
}
