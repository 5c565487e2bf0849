/**
 * A contender is one adapter:
 *
 * - `name`, and `program`, which is looked for on PATH unless it is absolute.
 * - `indexArguments` and `serveArguments`, run in the root of its copy, with `environment` added.
 * - `indexFolder`: where the index goes, below the root.
 * - `prepareHome(home)` and `checkIndexing(output, language)`, both optional. The second throws if it was handicapped.
 * - `callEdges(place)`: `{ file, line, target: { file_path, name, line, end_line }, hedged? }` for each call in its
 *   index. A hedged edge counts when it is right, and never against.
 * - `toolsets`: each is a row of the answer tables. It maps each kind of question to the ways to ask it, of which the
 *   best on a repository is reported. A way is `{ label, call(asked, place), read(text, asked, place) }`: `call` gives
 *   one tool's name and arguments, and `read` the entries for ../answers/grading.js. The first ways are the timed ones.
 */
import { accessSync, constants } from "node:fs";
import path from "node:path";
import { codegraph } from "./codegraph.js";
import { graphlens } from "./graphlens.js";
import { truegraph } from "./truegraph.js";

export const CONTENDERS = [truegraph, codegraph, graphlens];

export function findProgram({ program }) {
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter(Boolean);
  return [program, ...folders.map((folder) => path.resolve(folder, program))].filter(path.isAbsolute).find(canRun);
}

function canRun(file) {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
