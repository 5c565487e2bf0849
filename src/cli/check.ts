import { setFlagsFromString } from "node:v8";
import type { Outcome } from "../check/check.js";
import type { Repositories } from "../git/repositories.js";
import { findRepositories } from "../impact/project/find-repositories.js";
import { findProjectChange, type ProjectChange } from "../impact/project/project-change.js";
import { UserError } from "../model/errors.js";
import { shownPath } from "../model/paths.js";
import { counted } from "../model/words.js";
import { isDamage } from "../store/connection.js";
import { openIndex } from "../store/index-file.js";
import type { Location } from "../workspace/location.js";
import { EXIT, type ExitStatus, log, print } from "./output.js";

export interface CheckOptions {
  readonly base?: string;
  readonly repository?: string;
  readonly json?: boolean;
}

interface Report extends Outcome {
  readonly changedFiles: number;
}

export async function check(location: Location, options: CheckOptions): Promise<ExitStatus> {
  const { base, json } = options;
  const repositories = await repositoriesToCheck(location, options);
  const { problems, notes, changedFiles } = await findProblems(
    location,
    await findProjectChange(repositories, { base }),
  );
  if (json) {
    print(
      JSON.stringify({ problems, changed_files: changedFiles, ...(notes.length > 0 ? { note: notes.join(" ") } : {}) }),
    );
  } else {
    if (problems.length > 0) print(linesFor(problems));
    else if (changedFiles === 0)
      log(`Nothing has changed since ${base ?? "HEAD"}.${base ? "" : " Pass --base to include commits."}`);
    else log(`No problem found in the changes to ${counted(changedFiles, "file")}.`);
    for (const note of notes) log(note);
  }
  return problems.length > 0 ? EXIT.failed : EXIT.done;
}

export const linesFor = (problems: Outcome["problems"]): string[] =>
  problems.map(
    ({ file_path, line, message }) => `${shownPath(file_path)}:${line}: ${message.replace(/\p{Cc}/gu, " ")}`,
  );

export async function repositoriesToCheck(
  { root }: Location,
  { base, repository: only }: CheckOptions,
): Promise<Repositories> {
  const repositories = await findRepositories(root, { only, withClones: true });
  if (base === undefined && repositories.all.every(({ head }) => head === undefined))
    throw new UserError("There is no commit yet to compare the changes with. Commit the project first.");
  return repositories;
}

export async function findProblems(location: Location, { files, notes }: ProjectChange): Promise<Report> {
  if (files.length === 0) return { problems: [], notes, changedFiles: 0 };
  const [{ updateIndex }, { checkEdit }, { Edit }, { Syntaxes }] = await Promise.all([
    import("./indexing.js"),
    import("../check/check.js"),
    import("../check/edit.js"),
    import("../check/syntax.js"),
  ]);
  // Optimising a parser for a few files takes a fifth of the command's time. Any flag slows the loading of later code.
  setFlagsFromString("--liftoff-only");
  const [edit, syntaxes] = await Promise.all([
    Edit.read(location.root, files),
    Syntaxes.forFiles(files.flatMap(({ path, previousPath = path }) => [path, previousPath])),
    updateIndex(location, {}),
  ]);
  for (let attempt = 1; ; attempt++) {
    const index = openIndex(location.db);
    try {
      if (!index) throw new UserError(`The index at ${location.db} was removed meanwhile. Run the command again.`);
      const outcome = await checkEdit(location.root, index, edit, syntaxes);
      return { ...outcome, notes: [...notes, ...outcome.notes], changedFiles: files.length };
    } catch (error) {
      if (!isDamage(error) || attempt > 1) throw error;
    } finally {
      index?.close();
    }
    await updateIndex(location, { discard: index?.identity });
  }
}
