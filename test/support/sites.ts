import { expect } from "vitest";
import { edgesIn, linesIn, type Project } from "./project.js";

/** Edges as `KIND FROM:LINE -> TO`, without the folder `src`. Every file must have been read without a fault. */
export async function sitesIn(project: Project, kinds = ["calls", "references", "imports"]): Promise<string[]> {
  const rows = await project.graph();
  expect(rows.filter((row) => row.type === "file" && row.status !== "ok")).toEqual([]);
  const edges = rows
    .filter((row) => row.type === "edge")
    .map((edge) => ({ ...edge, from: `${edge.from}:${edge.line}` }));
  return edgesIn(edges, ...kinds).map((edge) => edge.replaceAll("src/", ""));
}

/** Expects exactly these edges, and no other of the kinds that they mention. */
export async function expectSites(project: Project, expected: string): Promise<void> {
  const wanted = linesIn(expected).sort();
  const kinds = wanted.map((line) => line.split(" ")[0]);
  expect((await sitesIn(project, kinds)).sort()).toEqual(wanted);
}

/** The mentions of a symbol, as `PATH:LINE`. */
export async function mentionsOf(project: Project, symbol: string): Promise<string[]> {
  const { mentions = [] } = await project.json("relations", symbol);
  return mentions.map(({ file_path, line }) => `${file_path}:${line}`);
}
