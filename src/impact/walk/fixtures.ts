import type { Described } from "../../languages/conventions.js";
import { conventionsAt, conventionsOf } from "../../languages/registry.js";
import { nameOf } from "../../model/paths.js";
import { wordPattern } from "../../model/words.js";
import { hasTestName } from "../select-tests/runnable-tests.js";
import { type Cause, further, guessed } from "../trails/trails.js";
import { nearestTestFolder } from "./mentions/readers.js";
import type { Mention } from "./sources.js";
import type { Walking } from "./walk.js";

type TestSymbol = Described & { readonly family: string };

/** Reaches the tests for which a runner runs a symbol: those that ask for it by name, or all in its scope. */
export function reachFixtureUsers(
  walking: Walking,
  symbol: TestSymbol,
  decorators: readonly string[],
  cause: Cause,
): void {
  const { walk } = walking;
  const { path, family } = symbol;
  const { runsUnasked, runsForNeighbours, name } = conventionsOf(symbol).tests.fixtureOf?.(symbol, decorators) ?? {};
  if (runsUnasked) walk.load(path, further(cause, true));
  if (runsForNeighbours) walk.selectFolder(nearestTestFolder(walking, path, family), family, further(cause, true));
  if (name === undefined) return;
  walk.trails.once(`fixture ${scopeOfFixturesIn(symbol.path)} ${name}`, guessed(cause, "fixture"), (onward) => {
    for (const user of fixtureUsers(walking, symbol, decorators))
      walk.reachMention(user, { ...onward, way: "fixture" });
  });
}

/** Where tests ask for a symbol by name, if it is a fixture. */
export function fixtureUsers({ sources }: Walking, symbol: TestSymbol, decorators: readonly string[]): Mention[] {
  const name = conventionsOf(symbol).tests.fixtureOf?.(symbol, decorators).name;
  if (name === undefined) return [];
  const scope = scopeOfFixturesIn(symbol.path);
  return sources.mentions(
    name,
    wordPattern(name),
    ({ path, family, role }) => family === symbol.family && role === "test" && path.startsWith(scope),
  );
}

/** How the paths that see a file's fixtures start. Those of a helper may be loaded as a plugin from anywhere. */
function scopeOfFixturesIn(path: string): string {
  if (conventionsAt(path).tests.sharedSetUp?.test(path)) return path.slice(0, -nameOf(path).length);
  return hasTestName(path) ? path : "";
}
