import { expect } from "vitest";
import { projectFor } from "./engines.js";
import { linesIn } from "./project.js";

/** The links across boundaries, as `FROM -> TO [LABEL]`, with `?` after a guess. */
export function linksIn(rows) {
  const links = rows.filter(({ kind }) => kind === "communicates_with");
  const lines = links.map(
    ({ from, to, label, resolution }) => `${from} -> ${to} [${label}]${resolution === "exact" ? "" : " ?"}`,
  );
  return [...new Set(lines)].sort();
}

/** Expects exactly these links, so any look-alike in the files must have none. No language server is needed for them. */
export async function expectLinks(files, expected, engine = "none") {
  expect(linksIn(await projectFor(engine, files).graph())).toEqual(linesIn(expected).sort());
}
