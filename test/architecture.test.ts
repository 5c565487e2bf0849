import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, normalize, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const SOURCE = fileURLToPath(new URL("../src", import.meta.url));
/** A folder may import only from those before it. */
const LAYERS = [
  "model",
  "workspace",
  "store",
  "syntax",
  "lsp",
  "languages",
  "boundaries",
  "embedding",
  "indexer",
  "query",
  "git",
  "impact",
  "forge",
  "tools",
  "mcp",
  "agents",
  "cli",
];

const layerOf = (file) => file.split(sep)[0].replace(/\.[jt]s$/, "");
const imports = readdirSync(SOURCE, { recursive: true })
  .filter((file) => file.endsWith(".ts"))
  .flatMap((file) =>
    [
      ...readFileSync(join(SOURCE, file), "utf8").matchAll(
        /^(?:import|export|}).*?from "(.+?)"|\bawait import\("(.+?)"\)|= import\("(.+?)"\)/gm,
      ),
    ].map((match) => ({ file, specifier: match[1] ?? match[2] ?? match[3] })),
  );
const layersImporting = (pattern) => [
  ...new Set(imports.filter(({ specifier }) => pattern.test(specifier)).map(({ file }) => layerOf(file))),
];

test("every folder of src has its place in the order", () => {
  expect([...new Set(readdirSync(SOURCE).map(layerOf))].sort()).toEqual(LAYERS.toSorted());
});

test("imports go only from later folders to earlier ones", () => {
  const local = imports.filter(({ specifier }) => specifier.startsWith("."));
  const upward = local.filter(
    ({ file, specifier }) =>
      LAYERS.indexOf(layerOf(normalize(join(dirname(file), specifier)))) > LAYERS.indexOf(layerOf(file)),
  );
  expect(local.length).toBeGreaterThan(100);
  expect(upward).toEqual([]);
});

test("each outside system has one folder that speaks to it", () => {
  expect(layersImporting(/^@modelcontextprotocol/)).toEqual(["mcp"]);
  expect(layersImporting(/sqlite3?$/)).toEqual(["store"]);
  expect(layersImporting(/^@octokit/)).toEqual(["forge"]);
  expect(layersImporting(/^typescript/)).toEqual(["languages"]);
});

test("the model does no I/O, and queries reach no engine", () => {
  expect(layersImporting(/^node:(fs|child_process|net)/)).not.toContain("model");
  expect(layersImporting(/\/(indexer\/|languages\/(?!(registry|conventions|roles)\.js))/)).not.toContain("query");
  expect(layersImporting(/\/(languages|store|query)\//)).not.toContain("git");
});
