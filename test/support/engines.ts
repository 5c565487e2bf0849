import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { edgesIn, linesIn, Project } from "./project.js";

export function pathOfEngine(name) {
  return process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .filter((file) => existsSync(file))
    .find((file) => spawnSync(file, [{ go: "version", dotnet: "--list-sdks" }[name] ?? "--version"]).status === 0);
}

/** CI installs every engine, so there a missing one must fail its tests. */
export function testWith(engine) {
  const isNeeded = engine !== "none" && engine !== "pyright";
  return test.skipIf(isNeeded && !process.env.CI && pathOfEngine(engine) === undefined);
}

export function projectFor(engine, files) {
  const project = new Project(files);
  project.env.TRUEGRAPH_ENGINES = engine;
  return project;
}

/**
 * Expects exactly these edges, and no other of the kinds that they mention. A last word says what becomes of an edge
 * without an engine: it is `guessed` or `lost`. Lines that start with `symbol` list all symbols.
 */
export async function expectGraph(engine, files, expected) {
  const isAided = engine !== "none";
  const lines = linesIn(expected);
  const wanted = lines
    .filter((line) => isAided || !line.endsWith(" lost"))
    .map((line) => line.replace(/ (guessed|lost)$/, isAided ? "" : " ?"));
  const rows = await projectFor(engine, files).graph();
  const kinds = lines.map((line) => line.split(" ")[0]);
  const symbols = rows.filter(({ type }) => type === "symbol" && kinds.includes(type));
  const found = [...edgesIn(rows, ...kinds), ...symbols.map(({ kind, id }) => `symbol ${id} ${kind}`)];
  expect(found.sort()).toEqual(wanted.sort());
  const statuses = new Set(rows.filter(({ type }) => type === "file").map(({ status }) => status));
  expect([...statuses]).toEqual([isAided ? "ok" : "degraded"]);
}

/** One test for each engine, and one for the degraded mode. */
export function graphTest(title, engines, files, expected) {
  for (const engine of [...engines, "none"])
    testWith(engine)(`${title} (engine: ${engine})`, () => expectGraph(engine, files, expected));
}
