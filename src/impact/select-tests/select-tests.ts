// From where the walk has been to the test files, each with its reason.
import { roleOf } from "../../languages/roles.js";
import { compareText } from "../../model/graph.js";
import { folderOf, foldersUpFrom, isWithin } from "../../model/paths.js";
import type { FileChange } from "../compare/changes.js";
import { Instances } from "../trails/instances.js";
import { type Reason, reasonFor } from "../trails/reasons.js";
import { trailsToTests } from "../trails/test-trails.js";
import { type Cause, guessed, newPoint } from "../trails/trails.js";
import { causedBy, type Tracing } from "../walk/code-changes.js";
import { affectedDocTests } from "./doc-tests.js";
import { hasTestName, isInlineTest, testsNamedAfter } from "./runnable-tests.js";

export interface SelectedTest extends Reason {
  readonly path: string;
  readonly cause: Cause;
}

const sharedFolders = (path: string, other: string): number =>
  foldersUpFrom(folderOf(path)).filter((folder) => isWithin(folder, other)).length;

/** The nearest first. This walks on beyond what is affected. */
export function selectTests(tracing: Tracing, changes: readonly FileChange[]): SelectedTest[] {
  const { context, sources, walk, unlinked, tests } = tracing;
  const { trails } = walk;
  const instances = new Instances(tracing);
  for (const { row, cause } of walk.reached.values()) {
    const test = tests.get(row.path);
    if (test && (!test.isInline || isInlineTest(row, sources))) trails.select(row.path, cause);
  }
  for (const [path, { cause }] of walk.loaded) if (tests.has(path)) trails.select(path, cause);
  for (const [path, cause] of affectedDocTests(tracing, changes)) trails.select(path, cause);
  // If anything uses such a symbol in a way that the graph cannot see, its file's own tests are the likeliest to.
  for (const [path, id] of unlinked.withoutUsers)
    for (const test of testsNamedAfter(path, tests)) trails.select(test, guessed(causedBy(id), "namesake"));
  for (const { path, family, outer } of changes) {
    const isUnindexedTest = family && roleOf(path, "") === "test" && hasTestName(path) && !context.graph.byId(path);
    if (tests.get(path)?.isInline === false || isUnindexedTest || (outer?.changesExamples && tests.has(path)))
      trails.select(path, causedBy(path));
  }
  const selected = trailsToTests(trails, instances);
  // Where a file has new code, or no test uses the changed part itself, the file's own test is the place for one.
  const used = new Set([...selected].map(([path, trail]) => reasonFor(path, trail).via[0] ?? trail.origin));
  for (const { path, symbols } of changes) {
    const origin = symbols[0]?.id;
    const isTested =
      symbols.every(({ change }) => change !== "added") && [...used].some((id) => id.startsWith(`${path}#`));
    if (origin === undefined || isTested) continue;
    const trail = { origin, depth: 1, inferred: true, way: "namesake", isBlanket: true, before: undefined } as const;
    for (const test of testsNamedAfter(path, tests))
      if (!selected.has(test)) selected.set(test, { ...trail, point: newPoint() });
  }
  // The graph still has these when the change is not checked out.
  for (const { path, previousPath, status } of changes) {
    if (status === "deleted") selected.delete(path);
    if (previousPath && !changes.some((other) => other.path === previousPath)) selected.delete(previousPath);
  }
  const namesakes = new Set(changes.flatMap(({ path }) => testsNamedAfter(path, tests)));
  return [...selected]
    .map(([path, trail]) => ({
      path,
      trail,
      isNamesake: namesakes.has(path),
      shared: sharedFolders(path, trail.origin),
    }))
    .sort(
      (a, b) =>
        Number(a.trail.isBlanket) - Number(b.trail.isBlanket) ||
        a.trail.depth - b.trail.depth ||
        Number(a.trail.inferred) - Number(b.trail.inferred) ||
        Number(b.isNamesake) - Number(a.isNamesake) ||
        b.shared - a.shared ||
        compareText(a.path, b.path),
    )
    .map(({ path, trail }) => ({ path, cause: trail, ...reasonFor(path, trail) }));
}
