// Follows the recorded steps for all tests at once. A set of tests is a number, with one bit for each.
import { append } from "../../model/collections.js";
import type { Instances } from "./instances.js";
import type { Point, Step, Trail, Trails } from "./trails.js";

type TestSet = bigint;

const isRemote = ({ cause: { way } }: Step): boolean => way === "request" || way === "program";

/** By test: its shortest certain trail, or else its shortest guessed one, or else a blanket one. Some can take none. */
export function trailsToTests(trails: Trails, instances: Instances): Map<string, Trail> {
  const paths = new Map([...trails.tests].map(([path, point]) => [point, path]));
  const all = (1n << BigInt(paths.size)) - 1n;
  const testsTaking = solve(trails, instances, all);
  const found = new Map<string, Trail>();
  const passed = new Map<Point, TestSet>();
  const queue = (): Map<number, [Trail, TestSet][]> => new Map();
  const [certain, inferred, blanket] = [queue(), queue(), queue()];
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
        isBlanket: before?.isBlanket || cause.way === "folder",
        point: to,
        before,
      };
      append(trail.isBlanket ? blanket : trail.inferred ? inferred : certain, trail.depth, [trail, takers]);
    }
  };
  leave(trails.start, undefined, all);
  for (const byDepth of [certain, inferred, blanket])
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
 * the tests that may run its class and, if a server makes one as it starts, for those that talk to a server.
 */
function solve(trails: Trails, instances: Instances, all: TestSet): (from: Point, step: Step) => TestSet {
  const running = new Map([...trails.tests.values()].map((point, at) => [point, 1n << BigInt(at)]));
  // Two more bits stand for the start of a server, and for what a framework runs in any test. Neither crosses to
  // another program: a component that the browser may make does not give every test the objects of the server.
  const [start, unseen] = [all + 1n, 2n * (all + 1n)];
  for (const point of instances.runUnseen) running.set(point, unseen);
  for (const point of instances.runAtStart) running.set(point, (running.get(point) ?? 0n) | start);
  const testsAt = (point: Point): TestSet => running.get(point) ?? 0n;
  const testsAfter = ({ steps }: Point): TestSet => steps.reduce((sum, { to }) => sum | testsAt(to), 0n);
  const clients = new Set(
    [trails.start, ...trails.points].flatMap(({ steps }) => steps.flatMap((step) => (isRemote(step) ? step.to : []))),
  );
  let [makingAny, remote] = [0n, 0n];
  const testsWith = (type: Point): TestSet => {
    const makers = testsAt(type) | makingAny;
    if (makers & unseen) return all | start | unseen;
    return makers & start ? makers | remote : makers;
  };
  const testsTaking = (from: Point, step: Step): TestSet => {
    const [type, { needs }] = [instances.neededFor(from, step), step.cause];
    let tests = isRemote(step) ? testsAt(step.to) & all : testsAt(step.to);
    if (type) tests &= testsWith(type);
    return needs ? tests & testsAfter(needs) : tests;
  };
  // Most steps lead to a later point, so from last to first a few rounds settle all.
  const points = trails.points.toReversed();
  for (let hasGrown = true; hasGrown; ) {
    hasGrown = false;
    makingAny = testsAfter(instances.anyClass);
    for (const point of clients) remote |= testsAt(point) & all;
    for (const point of points) {
      const known = testsAt(point);
      const tests = point.steps.reduce((sum, step) => sum | testsTaking(point, step), known);
      hasGrown ||= tests !== known;
      running.set(point, tests);
    }
  }
  return testsTaking;
}
