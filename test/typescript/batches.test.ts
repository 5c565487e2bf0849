import { expect, test } from "vitest";
import { Batches } from "../../src/languages/typescript/programs/batches.js";
import type { Project } from "../../src/languages/typescript/projects/grouping.js";
import { factsOfFailure } from "../../src/model/facts.js";

const QUEUE = ["a/1", "a/2", "b/1", "c/1"];
const PLAN = { milliseconds: 100, nextProjects: ["b", "c"], mayWorkAhead: true };

/** A file's project is its folder, and `c` is loaded together with `a`. */
function afterFirstBatch(plan = PLAN) {
  const analysed: string[] = [];
  const batches = new Batches({
    projectOf: (path) => (path ? ({ key: path.charAt(0) } as Project) : undefined),
    analyze({ key }, paths) {
      analysed.push(...paths);
      const files = paths.map((path) => factsOfFailure(path, ""));
      return { files, reach: { fingerprint: key, borrowed: [] }, companions: key === "a" ? ["c"] : [] };
    },
  });
  batches.analyze(["a/1"], { ...plan, queue: QUEUE });
  while (batches.workAhead());
  return { batches, analysed };
}

test("an idle host goes on in the writer's order, and analyses no file twice", () => {
  const { batches, analysed } = afterFirstBatch();
  const { files, reach } = batches.analyze(["c/1"], PLAN);
  expect([files.map(({ path }) => path), reach?.fingerprint]).toEqual([["c/1"], "c"]);
  expect(analysed).toEqual(["a/1", "a/2", "c/1", "b/1"]);
});

test("what was done ahead is done again after a change", () => {
  const { batches, analysed } = afterFirstBatch();
  batches.noteChange();
  batches.analyze(["b/1"], PLAN);
  expect(analysed.filter((path) => path === "b/1")).toHaveLength(2);
});

test("a host that shares the queue does only what it is asked", () => {
  expect(afterFirstBatch({ ...PLAN, mayWorkAhead: false }).analysed).toEqual(["a/1"]);
});
