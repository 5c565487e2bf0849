// Questions for `search`, each with the places that answer it: a path, and perhaps a range of lines.
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";

function readQuestions(folder, name) {
  const file = path.join(folder, `${name}.json`);
  if (!existsSync(file)) throw new Error(`There are no questions for ${name}. Name the folder as in ${folder}.`);
  return JSON.parse(readFileSync(file, "utf8"));
}

/** The model-labelled questions in bench/questions, which are about the whole repository unless they name a folder. */
export function ownQuestions(repository) {
  const { folder = ".", questions } = readQuestions(
    path.join(import.meta.dirname, "../questions"),
    path.basename(repository),
  );
  return {
    root: path.join(repository, folder),
    questions: questions.map(({ query, kind, files }) => ({ query, kind, answers: files.map((path) => ({ path })) })),
  };
}

/** The questions in a checkout of https://github.com/MinishLab/semble, which names one folder of each repository. */
export function sembleQuestions(repository, checkout) {
  const name = path.basename(repository);
  const annotations = readQuestions(path.join(checkout, "benchmarks/annotations"), name);
  const listed = JSON.parse(readFileSync(path.join(checkout, "benchmarks/repos.json"), "utf8"));
  const folder = listed.find((each) => each.name === name)?.benchmark_root ?? ".";
  const answerOf = (target) => ({
    path: path.posix.relative(folder, target.path ?? target),
    from: target.start_line,
    to: target.end_line,
  });
  return {
    root: path.join(repository, folder),
    questions: annotations.map(({ query, category, relevant, secondary = [] }) => ({
      query,
      kind: category ?? "unlabelled",
      answers: [...relevant, ...secondary].map(answerOf),
    })),
  };
}
