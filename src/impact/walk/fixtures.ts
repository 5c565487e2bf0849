import { conventionsAt, conventionsOf } from "../../languages/registry.js";
import { nameOf } from "../../model/paths.js";
import { wordPattern } from "../../model/words.js";
import type { NodeRow } from "../../store/graph-reader.js";
import { hasTestName } from "../select-tests/runnable-tests.js";
import type { Mention } from "./sources.js";
import type { Walking } from "./walk.js";

/** Whether a test runner runs a symbol unasked, and where tests ask for it by name, if it is a fixture. */
export function asFixture(
  { context, sources }: Walking,
  row: NodeRow,
): { readonly runsUnasked: boolean; readonly key: string; users(): Mention[] } {
  const { runsUnasked = false, name } =
    conventionsOf(row).tests.fixtureOf?.(row, context.graph.decoratorsOf(row.ref)) ?? {};
  const scope = scopeOfFixturesIn(row.path);
  return {
    runsUnasked,
    key: `${scope} ${name}`,
    users: () =>
      name === undefined
        ? []
        : sources.mentions(
            name,
            wordPattern(name),
            ({ path, family, role }) => family === row.family && role === "test" && path.startsWith(scope),
          ),
  };
}

/** How the paths that see a file's fixtures start. Those of a helper may be loaded as a plugin from anywhere. */
function scopeOfFixturesIn(path: string): string {
  if (conventionsAt(path).tests.sharedSetUp?.test(path)) return path.slice(0, -nameOf(path).length);
  return hasTestName(path) ? path : "";
}
