import { existsSync, mkdirSync, renameSync } from "node:fs";
import { dirname } from "node:path";
import fc from "fast-check";
import { expect } from "vitest";
import { exportOf, Project, rowsOf } from "./project.js";
import { serve } from "./server.js";

// A longer hunt: EDIT_SEED=7 EDIT_RUNS=20 npx vitest run random-
const seed = Number(process.env.EDIT_SEED ?? 20);
const numRuns = Number(process.env.EDIT_RUNS ?? 1);
export const HUNT = { timeout: 300_000 * numRuns };

export const writing = (path, ...contents) =>
  fc.constantFrom(...contents).map((content) => ({ write: { [path]: content } }));

function apply(project, { write, rename, comment, toggle }) {
  if (toggle) {
    const [path, mark, text] = toggle;
    const before = project.read(path);
    project.write({
      [path]: before.includes(text) ? before.replace(text, "") : before.replace(mark, () => text + mark),
    });
  }
  if (write) project.write(write);
  if (comment && existsSync(project.path(comment)))
    project.write({ [comment]: `${comment.endsWith(".py") ? "#" : "//"} A note.\n${project.read(comment)}` });
  if (rename && existsSync(project.path(rename[0]))) {
    mkdirSync(dirname(project.path(rename[1])), { recursive: true });
    renameSync(project.path(rename[0]), project.path(rename[1]));
  }
}

/**
 * Keeps two indexes of a project, one by a warm server and one by `sync`. After a change, `expectFresh` updates both,
 * expects each to equal a rebuild, and gives the exported rows.
 */
export async function keepTwoIndexes(project) {
  const db = `${project.scratch}/synced.db`;
  const server = await serve(project);
  const update = () => Promise.all([server.settled(), project.text("sync", "--db", db)]);
  await update();
  return {
    async expectFresh(change) {
      const [rebuilt] = await Promise.all([project.rebuiltExport(), update()]);
      expect(exportOf(project.db, true), `the server after ${change}`).toBe(rebuilt);
      expect(await project.exported({ db, dependencies: true }), `sync after ${change}`).toBe(rebuilt);
      return rowsOf(rebuilt);
    },
    close: () => server.client.close(),
  };
}

/** The files whose paths match `unedited` are never edited, and their edges must keep moving all the same. */
export async function expectFreshAfterEdits({ files, edit, steps, engine = "", unedited = /use/ }) {
  const sequences = fc.array(fc.array(edit, { minLength: 1, maxLength: 3 }), { minLength: steps, maxLength: steps });
  const graphs = new Set();
  await fc.assert(
    fc.asyncProperty(sequences, async (sequence) => {
      const project = new Project(files);
      project.env.TRUEGRAPH_ENGINES = engine;
      const indexes = await keepTwoIndexes(project);
      for (const [at, edits] of sequence.entries()) {
        for (const each of edits) apply(project, each);
        const rows = await indexes.expectFresh(`step ${at}`);
        graphs.add(JSON.stringify(rows.filter((row) => row.type === "edge" && unedited.test(row.file_path))));
      }
      await indexes.close();
    }),
    { seed, numRuns, endOnFailure: true },
  );
  expect(graphs.size).toBeGreaterThan(steps / 3);
}
