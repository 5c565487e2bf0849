import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { LANGUAGE_SUPPORTS } from "../src/languages/registry.js";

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
  "export",
  "git",
  "impact",
  "check",
  "forge",
  "tools",
  "mcp",
  "view",
  "agents",
  "cli",
];

const layerOf = (file) => file.split(sep)[0].replace(/\.[jt]s$/, "");
const sources = readdirSync(SOURCE, { recursive: true })
  .filter((file) => /\.tsx?$/.test(file))
  .map((file) => ({ file, code: readFileSync(join(SOURCE, file), "utf8").replace(/^\s*(\/\/|\/?\*).*/gm, "") }));
/** Static, type-only and dynamic imports alike. */
const imports = sources.flatMap(({ file, code }) =>
  [...code.matchAll(/^(?:(?:import|export|}).*?from|import) "(.+?)"|\bimport\("(.+?)"\)/gm)].map((match) => ({
    file,
    specifier: match[1] ?? match[2],
  })),
);
const sourceOf = (built) =>
  built.replace(/\.js$/, existsSync(join(SOURCE, built.replace(/js$/, "tsx"))) ? ".tsx" : ".ts");
const localImports = imports
  .filter(({ specifier }) => specifier.startsWith("."))
  .map(({ file, specifier }) => ({ file, target: sourceOf(join(dirname(file), specifier)) }));
const layersImporting = (pattern) => [
  ...new Set(imports.filter(({ specifier }) => pattern.test(specifier)).map(({ file }) => layerOf(file))),
];

test("every folder of src has its place in the order", () => {
  expect([...new Set(readdirSync(SOURCE).map(layerOf))].sort()).toEqual(LAYERS.toSorted());
});

test("imports go only from later folders to earlier ones", () => {
  const upward = localImports.filter(
    ({ file, target }) => LAYERS.indexOf(layerOf(target)) > LAYERS.indexOf(layerOf(file)),
  );
  expect(localImports.length).toBeGreaterThan(100);
  expect(upward).toEqual([]);
});

function cyclesIn(edges) {
  const [cycles, done] = [[], new Set()];
  const visit = (file, trail) => {
    if (trail.includes(file)) return cycles.push([...trail.slice(trail.indexOf(file)), file].join(" → "));
    if (done.has(file)) return;
    for (const edge of edges) if (edge.file === file) visit(edge.target, [...trail, file]);
    done.add(file);
  };
  for (const { file } of edges) visit(file, []);
  return cycles;
}

test("no file imports itself by way of others, even for a type", () => {
  const ring = ["ab", "bc", "cb", "ac"].map(([file, target]) => ({ file, target }));
  expect(cyclesIn(ring)).toEqual(["b → c → b"]);
  expect(cyclesIn(localImports)).toEqual([]);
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

test("shared code neither compares with a language's id nor keys a table by one", () => {
  const ids = LANGUAGE_SUPPORTS.map(({ id }) => id);
  const id = `(${ids.join("|")})`;
  // Any string that is an id counts, unless it is a segment in a call of `join`.
  const naming = new RegExp(`(?<!\\bjoin\\([^()]*)"${id}"|(^\\s*|[{,] )${id}: `);
  const isAbout = (file) => {
    const [layer, folder] = file.split(sep);
    return layer === "languages" ? ids.includes(folder) : layer === "boundaries" && folder === "frameworks";
  };
  const samples = ['family !== "go"', 'case "php":', 'new Set(["rust"])', "  python: /#/,", "{ jvm: 1 }"];
  expect(samples.filter((line) => !naming.test(line))).toEqual([]);
  const found = sources
    .filter(({ file }) => !isAbout(file))
    .flatMap(({ file, code }) =>
      code.split("\n").flatMap((line) => (naming.test(line) ? `${file}: ${line.trim()}` : [])),
    );
  expect(found).toEqual([]);
});
