// Reads an export with the SCIP project's own command.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { execute } from "../support/project.js";

export async function scip(...args) {
  const { status, stdout, stderr } = await execute("scip", args);
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

/** Exports a synced project, and has the result linted and drawn as a snapshot. */
export async function exported(project) {
  const file = join(project.scratch, "index.scip");
  await project.text("export", "--format", "scip", "--output", file);
  await scip("lint", file);
  await scip("snapshot", "--from", file, "--to", join(project.scratch, "snapshot"));
  const index = JSON.parse(await scip("print", "--json", file));
  const documents = index.documents.map(({ relative_path: path, text, occurrences = [], symbols = [], ...rest }) => {
    const lines = (text ?? readFileSync(project.path(path), "utf8")).split("\n");
    const placed = occurrences.map(
      ({ range: [line, start, end], symbol, symbol_roles: roles = 0, enclosing_range }) => {
        const covered = lines[line].slice(start, end);
        return { path, line: line + 1, start, covered, symbol, roles, enclosing: enclosing_range };
      },
    );
    return { ...rest, path, occurrences: placed, symbols };
  });
  return {
    documents,
    occurrences: documents.flatMap(({ occurrences }) => occurrences),
    external: index.external_symbols,
  };
}

export const isDefinition = ({ roles }) => (roles & 1) !== 0;
