import { expect, test } from "vitest";
import { OFFICE, projectWithModel, testWithModel } from "../support/model.js";
import { Project } from "../support/project.js";
import { eventually } from "../support/server.js";

async function clustersOf(project, target) {
  const { clusters } = await project.json("info", target);
  const maps = [];
  for (const { id } of clusters) maps.push(await project.json("info", id));
  expect(maps.map(({ node, entries_total }) => [node.id, node.name, entries_total])).toEqual(
    clusters.map(({ id, label, files }) => [id, label, files]),
  );
  const holding = (name) => {
    const { node, entries } = maps.find((map) => map.entries.some(({ path }) => path.endsWith(`/${name}.ts`)));
    return { label: node.name, files: entries.map(({ path }) => path.match(/(\w+)\.ts$/)[1]).sort() };
  };
  return { clusters, holding };
}

testWithModel("clusters follow edges and meaning, are labelled, and are the same after a rebuild", async () => {
  const project = projectWithModel(OFFICE);
  await project.json("reindex");
  const { clusters, holding } = await clustersOf(project, ".");
  // No edge ties the watermark to anything.
  expect(holding("jpeg").files).toEqual(expect.arrayContaining(["thumbnails", "watermark"]));
  expect(holding("tax").files).toEqual(expect.arrayContaining(["cards", "invoices"]));
  expect(holding("login").files).toEqual(expect.arrayContaining(["secrets", "sessions"]));
  expect(new Set(["jpeg", "tax", "login"].map((name) => holding(name).label)).size).toBe(3);
  expect(holding("jpeg").label).toMatch(/jpeg|thumbnail/);

  const twin = projectWithModel(OFFICE.replace("-- src/tax.ts --", "-- src/old.ts --"));
  await twin.json("reindex");
  twin.write({ "src/old.ts": null, "src/tax.ts": project.read("src/tax.ts") });
  // A command waits only so long for new vectors.
  await eventually(async () => {
    await twin.json("search", "let the vectors follow");
    expect((await twin.json("info", ".")).clusters).toEqual(clusters);
  });
});

test("without a model, a folder's clusters follow edges, and an id that is out of date says so", async () => {
  const project = new Project(OFFICE);
  const { clusters, holding } = await clustersOf(project, "src");
  expect(holding("tax").files).toEqual(["cards", "invoices", "tax"]);
  expect(await project.text("info", "src")).toContain(` ${clusters[0].id} "${clusters[0].label}", `);
  expect(await project.run("info", "cluster:src/gone.ts")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("no cluster now"),
  });
});

test("entry points come from manifests, main functions and custom, and not from tests or examples", async () => {
  const project = new Project(`-- web/package.json --
{ "name": "web", "bin": "./dist/cli.js", "exports": { ".": { "types": "./dist/api.d.ts", "import": "./dist/esm/api.js" } } }
-- web/src/cli.ts --
export {};
-- web/src/api.ts --
export {};
-- web/src/parts/index.ts --
export {};
-- pyproject.toml --
[project.scripts]
shop = "shop.cli:start"
-- src/shop/cli.py --
def start(): pass
-- src/shop/__main__.py --
pass
-- cmd/daemon/main.go --
package main
func main() {}
-- examples/demo/main.go --
package main
func main() {}
-- broken/pyproject.toml --
[project
`);
  project.env.TRUEGRAPH_ENGINES = "none";
  expect((await project.json("info", ".")).entry_points.map(({ id, reason }) => `${id}: ${reason}`)).toEqual([
    "src/shop/cli.py#start: command shop",
    "web/src/api.ts: package web",
    "web/src/cli.ts: command web",
    "cmd/daemon/main.go#main: main function",
    "src/shop/__main__.py: python -m",
  ]);
});

test("the map of a wide project holds every file in few clusters, within the reply limit", async () => {
  const files = Array.from({ length: 450 }, (_, at) => [`lib/part${at}.rb`, `def task${at}\nend\n`]);
  const project = new Project(Object.fromEntries(files));
  const { clusters } = await project.json("info", ".");
  expect(clusters.length).toBeLessThanOrEqual(12);
  expect(clusters.reduce((sum, cluster) => sum + cluster.files, 0)).toBe(450);
  expect((await project.text("info", "lib")).length).toBeLessThan(16_000);
});
