// Jest and Vitest load a file of a `__mocks__` folder in place of its namesake, so nothing imports it.
import { folderOf, joinPaths, nameOf } from "../../model/paths.js";
import type { QueryContext } from "../../query/context.js";
import { escapeRegExp } from "../../query/mentions.js";
import type { Sources } from "../../impact/walk/sources.js";

/** A call with a factory brings its own mock. */
const MOCKING = /\.(?:mock|doMock|importMock|requireMock)\(\s*(?:import\()?["']([^"']+)["']\)?,?\s*\)/g;

const moduleOf = (path: string): string => path.replace(/^node:|(\/index)?\.[cm]?[jt]sx?$|\/index$/g, "");

/** The files that get a mock in place of the real module. */
export function filesUsingMock({ catalog, dependents }: QueryContext, sources: Sources, path: string): string[] {
  const [, folder, rest] = path.match(/^(.*\/|)__mocks__\/(.*)$/) ?? [];
  if (rest === undefined) return [];
  const [original, name] = [moduleOf(`${folder}${rest}`), moduleOf(rest)];
  // An alias, such as `@/db`, shows only how the path ends.
  const ending = new RegExp(`(^|/)${escapeRegExp(nameOf(original))}$`);
  const isMeant = (file: string, specifier: string): boolean =>
    specifier.startsWith(".")
      ? moduleOf(joinPaths(folderOf(file), specifier)) === original
      : ending.test(moduleOf(specifier));
  const askers = catalog
    .filesThatMayHold("mock")
    .filter(({ family }) => family === "typescript")
    .map((file) => file.path)
    .filter((file) => [...sources.text(file).matchAll(MOCKING)].some(([, specifier = ""]) => isMeant(file, specifier)));
  // Jest uses the mock of a package unasked.
  const importers = dependents.strayImports(name).filter(({ specifier }) => specifier === name);
  return [...askers, ...importers.map((importer) => importer.path)];
}
