// Names by which a framework finds something, and which the edit has withdrawn: those of routes and of test fixtures.
import { conventionsAt } from "../../languages/registry.js";
import { folderOf, isWithin } from "../../model/paths.js";
import { type Problem, problemAt } from "../problem.js";
import type { Scene } from "../scene.js";
import { type Departures, describeLoss, isRenamed } from "./departures.js";

/** The whole strings of a line that follow some text. */
const quotedAfter = (before: RegExp, line: string): string[] =>
  [...line.matchAll(/["']([\w.:-]+)["'](?! ?[.~])/g)].flatMap(({ 1: text = "", index }) =>
    before.test(line.slice(0, index)) ? text : [],
  );

export function lostRouteNames(scene: Scene): Problem[] {
  const added = scene.edit.files.flatMap((file) => [...file.added]);
  return scene.edit.files.flatMap(({ previousPath = "", before, removed }) => {
    const rules = scene.syntaxes.readerOf(previousPath)?.routeNames;
    // Where a group gives a prefix, what a line says is only a part of the name.
    if (!rules || [...added, before].some((text) => rules.implied.test(text))) return [];
    return [...removed]
      .flatMap((line) => quotedAfter(rules.given, line))
      .flatMap((name) => {
        const places = scene.catalog
          .filesThatMayHold(name)
          .flatMap(({ path }) =>
            scene.linesOf(path).flatMap((text, at) => (text.includes(name) ? { path, line: at + 1 } : [])),
          )
          .filter(({ path }) => !/\.(md|rst|txt)$/.test(path));
        const isUse = (place: (typeof places)[number]): boolean =>
          quotedAfter(rules.used, scene.codeAt(place)).includes(name);
        const mayStillBeGiven = places.some(
          (place) =>
            quotedAfter(rules.given, scene.textAt(place)).includes(name) || !(scene.isKept(place) || isUse(place)),
        );
        const message = `The route's name \`${name}\` is gone from ${previousPath}. Use the new name, or restore it.`;
        return mayStillBeGiven ? [] : places.filter(isUse).map((place) => problemAt(place, previousPath, message));
      });
  });
}

/** A test asks for a fixture by a parameter. One that was removed may have overridden a plug-in's, so only renames count. */
export function lostFixtures(scene: Scene, departures: Departures): Problem[] {
  return [...departures].flatMap(([name, [departure, other]]) => {
    if (!departure || other || !isRenamed(departure) || scene.graph.named(name).some(({ role }) => role === "test"))
      return [];
    const { fixtureOf, collected, sharedSetUp } = conventionsAt(departure.path).tests;
    const [former, present] = [departure, departure.successor].map(
      (each) => each && fixtureOf?.(each, each.decorators ?? [])?.name,
    );
    if (former !== name || present === name) return [];
    const isInReach = (path: string): boolean =>
      sharedSetUp?.test(departure.path) ? isWithin(folderOf(departure.path), path) : path === departure.path;
    // A list of cases, as that of `parametrize`, can supply a parameter too.
    const withCases = new Set(
      scene.occurrencesOf(name).flatMap(({ kind, file }) => (kind.startsWith("string") ? file.path : [])),
    );
    return scene.catalog
      .filesThatMayHold(name)
      .filter(({ path }) => isInReach(path) && !withCases.has(path))
      .flatMap(({ path }) =>
        (scene.syntaxOf(path)?.definitions ?? [])
          .filter((each) => collected?.test(each.name) && !each.wrappers?.includes("patch"))
          .filter(({ parameters }) => parameters?.some((each) => each.name === name && each.isRequired))
          .map(({ line }) => problemAt({ path, line }, departure.id, describeLoss(departure))),
      );
  });
}
