// Where a language runs the examples in its doc comments, the file that holds them is a test of what they name.
import { conventionsAt, conventionsOf } from "../../languages/registry.js";
import { groupBy, memoized } from "../../model/collections.js";
import { folderOf, joinPaths, nameOf } from "../../model/paths.js";
import type { FileChange } from "../compare/changes.js";
import { type Cause, guessed } from "../trails/trails.js";
import type { Walking } from "../walk/walk.js";

/** Each file whose examples name something that is affected or gone, with the cause. */
export function affectedDocTests(
  { sources, walk, tests }: Walking,
  changes: readonly FileChange[],
): [path: string, cause: Cause][] {
  const reached = [...walk.reached.values()].map(({ row, cause }) => ({ name: row.name, path: row.path, cause }));
  const gone = changes.flatMap(({ symbols }) =>
    symbols.map(({ id, name, path, previous }) => ({
      name: previous?.name ?? name,
      path,
      cause: { origin: id, depth: 0, inferred: false },
    })),
  );
  const byName = groupBy(
    [...gone, ...reached].filter(({ path }) => conventionsAt(path).tests.examples),
    ({ name }) => name,
  );
  if (byName.size === 0) return [];
  // A document can be taken in as a doc comment.
  const holders = new Map<string, string>();
  for (const [path, test] of tests) {
    const { examples } = conventionsOf(test).tests;
    for (const held of examples ? [nameOf(path), ...examples.documentsIn(sources.text(path))] : [])
      holders.set(joinPaths(folderOf(path), held), path);
  }
  const examplesIn = memoized((path: string): readonly number[] => {
    const holder = holders.get(path);
    return (holder && conventionsAt(holder).tests.examples?.linesIn(sources.lines(path), holder !== path)) || [];
  });
  const written = sources.unexplained(byName.keys());
  return [...byName].flatMap(([name, causes]) => {
    const places = (written.get(name) ?? []).filter(({ file, line }) => examplesIn(file.path).includes(line));
    return [...new Set(places.map(({ file }) => holders.get(file.path) ?? file.path))].flatMap((path) =>
      causes.map(({ cause }): [string, Cause] => [path, guessed(cause, "example")]),
    );
  });
}
