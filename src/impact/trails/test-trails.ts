// Follows the recorded steps for all tests at once. A set of tests is a number, with one bit for each.
import { append } from "../../model/collections.js";
import type { Instances } from "./instances.js";
import type { Point, Step, Trail, Trails } from "./trails.js";

type TestSet = bigint;

/** By test: its shortest certain trail, or else its shortest guessed one. A test that can take no trail has no entry. */
export function trailsToTests(trails: Trails, instances: Instances): Map<string, Trail> {
  const paths = new Map([...trails.tests].map(([path, point]) => [point, path]));
  const all = (1n << BigInt(paths.size)) - 1n;
  const testsTaking = solve(trails, instances, all);
  const found = new Map<string, Trail>();
  const passed = new Map<Point, TestSet>();
  const [certain, inferred] = [new Map<number, [Trail, TestSet][]>(), new Map<number, [Trail, TestSet][]>()];
  const leave = (from: Point, before: Trail | undefined, tests: TestSet): void => {
    for (const step of from.steps) {
      const { to, cause } = step;
      const takers = tests & testsTaking(from, step) & ~(passed.get(to) ?? 0n);
      if (takers === 0n) continue;
      const trail: Trail = {
        origin: before?.origin ?? cause.origin,
        depth: (before?.depth ?? 0) + cause.depth - from.depth,
        inferred: before ? before.inferred || !!cause.isGuess : cause.inferred,
        way: cause.way ?? "use",
        point: to,
        before,
      };
      append(trail.inferred ? inferred : certain, trail.depth, [trail, takers]);
    }
  };
  leave(trails.start, undefined, all);
  for (const byDepth of [certain, inferred])
    for (let depth = 0; byDepth.size > 0; byDepth.delete(depth++))
      for (const [trail, tests] of byDepth.get(depth) ?? []) {
        const earlier = passed.get(trail.point) ?? 0n;
        if ((tests & ~earlier) === 0n) continue;
        passed.set(trail.point, earlier | tests);
        const path = paths.get(trail.point);
        if (path !== undefined) found.set(path, trail);
        leave(trail.point, trail, tests & ~earlier);
      }
  return found;
}

/**
 * Works out which tests may run each point, and gives those that can take a step. A step that needs an instance is for
 * the tests that may run its class, and for those that talk to another program, which makes its own instances.
 */
function solve(trails: Trails, instances: Instances, all: TestSet): (from: Point, step: Step) => TestSet {
  const running = new Map([...trails.tests.values()].map((point, at) => [point, 1n << BigInt(at)]));
  for (const point of instances.runUnseen) running.set(point, all);
  const testsAt = (point: Point): TestSet => running.get(point) ?? 0n;
  const anyClass = instances.anyClass.steps.map(({ to }) => to);
  const remote = [trails.start, ...trails.points].flatMap(({ steps }) =>
    steps.flatMap(({ to, cause: { way } }) => (way === "request" || way === "program" ? to : [])),
  );
  const exempting = new Set([...anyClass, ...remote]);
  let exempt = 0n;
  const testsTaking = (from: Point, step: Step): TestSet => {
    const type = instances.neededFor(from, step);
    return type ? testsAt(step.to) & (testsAt(type) | exempt) : testsAt(step.to);
  };
  // Most steps lead to a later point, so from last to first a few rounds settle all.
  const points = trails.points.toReversed();
  for (let hasGrown = true; hasGrown; ) {
    hasGrown = false;
    for (const point of exempting) exempt |= testsAt(point);
    for (const point of points) {
      const known = testsAt(point);
      const tests = point.steps.reduce((sum, step) => sum | testsTaking(point, step), known);
      hasGrown ||= tests !== known;
      running.set(point, tests);
    }
  }
  return testsTaking;
}
