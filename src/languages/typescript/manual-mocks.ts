// Jest and Vitest load a file of a `__mocks__` folder in place of its namesake, so nothing imports it.
import { folderOf, joinPaths, nameOf } from "../../model/paths.js";
import type { Mock } from "../conventions.js";

/** A call with a factory brings its own mock. */
const MOCKING = /\.(?:mock|doMock|importMock|requireMock)\(\s*(?:import\()?["']([^"']+)["']\)?,?\s*\)/g;

const moduleOf = (path: string): string => path.replace(/^node:|(\/index)?\.[cm]?[jt]sx?$|\/index$/g, "");

export function mockAt(path: string): Mock | undefined {
  const [, folder, rest] = path.match(/^(.*\/|)__mocks__\/(.*)$/) ?? [];
  if (rest === undefined) return undefined;
  const original = moduleOf(`${folder}${rest}`);
  // An alias, such as `@/db`, shows only how the path ends.
  const isMeant = (file: string, specifier: string): boolean =>
    specifier.startsWith(".")
      ? moduleOf(joinPaths(folderOf(file), specifier)) === original
      : nameOf(moduleOf(specifier)) === nameOf(original);
  return {
    packageName: moduleOf(rest),
    literal: "mock",
    automatic: { literal: "automock", pattern: /\bautomock["']? *: *true|--automock\b|\benableAutomock\(/i },
    originals: ["ts", "tsx", "js", "jsx", "mjs", "cjs"].flatMap((end) => [
      `${original}.${end}`,
      `${original}/index.${end}`,
    ]),
    isAskedForIn: (file, text) => [...text.matchAll(MOCKING)].some(([, specifier = ""]) => isMeant(file, specifier)),
  };
}
