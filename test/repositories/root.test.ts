// A root that only holds repositories: which files count, what replies say of versions, and how it stays fresh.
import { expect, test } from "vitest";
import { testWith } from "../support/engines.js";
import { edgesIn, rowsOf } from "../support/project.js";
import { idsOf, serve } from "../support/server.js";
import { commitIn, gitIn, sideBySide } from "./side-by-side.js";

test("each child has its own rules and settings, though the root's repository ignores it, and routes cross", async () => {
  const project = sideBySide(
    "pyright",
    ". services/api build web",
    `-- .gitignore --
services/
build/
web/
scratch/
-- scratch/loose.ts --
-- build/run.ts --
-- services/api/.gitignore --
local.ts
-- services/api/truegraph.json --
{ "exclude": ["/old"], "check": { "allowUnresolvedImports": ["made/*"] } }
-- services/api/local.ts --
-- services/api/mine.ts --
-- services/api/old/a.ts --
-- services/api/package.json --
{ "private": true }
-- services/api/server.ts --
import "./made/schema";
import { Controller, Get } from "@nestjs/common";
import { Kafka } from "kafkajs";
@Controller("orders") export class Orders {
  @Get() list() { new Kafka({}).producer().send({ topic: "orders.seen", messages: [] }); }
}
function forgotten() {}
-- web/package.json --
{ "private": true }
-- web/src/middleware.ts --
export function middleware() {}
-- web/old/main.ts --
import { NestFactory } from "@nestjs/core";
import { Kafka } from "kafkajs";
(await NestFactory.create(null)).setGlobalPrefix("web");
function load() { fetch("http://api/orders"); }
function onSeen() {}
const consumer = new Kafka({}).consumer({ groupId: "web" });
consumer.subscribe({ topic: "orders.seen" });
consumer.run({ eachMessage: onSeen });
load();
`,
  );
  project.write({ "services/api/.git/info/exclude": "mine.ts\n" });
  await project.text("reindex", "--check");
  const rows = rowsOf(await project.text("export"));
  expect(rows.flatMap(({ type, file_path }) => (type === "file" ? file_path : []))).toEqual([
    "build/run.ts",
    "services/api/server.ts",
    "web/old/main.ts",
    "web/src/middleware.ts",
  ]);
  expect(edgesIn(rows, "communicates_with")).toEqual([
    "communicates_with services/api/server.ts#Orders.list -> web/old/main.ts#onSeen",
    "communicates_with web/old/main.ts#load -> services/api/server.ts#Orders.list",
  ]);
  expect(idsOf((await project.json("unused")).nodes)).toEqual(["services/api/server.ts#forgotten"]);

  project.write({ "web/truegraph.json": '{ "exclude": 1 }' });
  expect((await project.run("sync")).stderr).toContain("web/truegraph.json: exclude");
  // A root with code of its own is a project, and means what it ignores.
  project.write({ "main.ts": "" });
  gitIn(project, ".", "add", "main.ts");
  await project.text("sync");
  expect(await project.text("status")).toContain("ignored repository (see include in truegraph.json): build/, web/");
});

test("a worktree counts as a child unless its repository has another checkout there", async () => {
  const project = sideBySide("none", "cart@v1.0.0", { "cart/a.ts": "" });
  gitIn(project, "cart", "worktree", "add", "../task/cart");
  await project.text("sync");
  expect((await project.json("status")).repositories).toEqual(["cart"]);
  project.root = project.path("task");
  await project.text("sync");
  expect(await project.json("status")).toMatchObject({ repositories: ["cart"], skipped: [] });
});

const cartOf = (name, version) => JSON.stringify({ name, version, main: "dist/index.js" });

testWith("ty")("a server follows a child's branch, name, version and tag, and children that come and go", async () => {
  const project = sideBySide(
    "ty",
    "cart@v1.0.0 money@v1.0.0 shop",
    `-- cart/package.json --
${cartOf("cart", "1.0.0")}
-- cart/src/index.ts --
export function total() {}
export function dropped() {}
export function unasked() {}
-- money/pyproject.toml --
project = { name = "money", dynamic = ["version"] }
-- money/money.py --
def rounded(): ...
-- shop/package.json --
{ "dependencies": { "cart": "^1.0.0" } }
-- shop/main.ts --
import { dropped, total } from "cart";
export function buy() { total(); }
export function refund() { dropped(); }
-- shop/requirements.txt --
money~=1.0
-- shop/pay.py --
import money
def pay(): money.rounded()
`,
  );
  const server = await serve(project);
  const ask = (symbol) => server.settled("relations", { symbol });
  const calleesOf = async (symbol) => idsOf((await ask(symbol)).callees);
  expect(await ask("total")).toMatchObject({ callers: [{ id: "shop/main.ts#buy" }], callers_certain: true });
  expect(await ask("total")).not.toHaveProperty("note");

  gitIn(project, "cart", "switch", "--create", "next");
  project.write({
    "cart/package.json": cartOf("cart", "2.0.0"),
    "cart/src/index.ts": 'export * from "./sum";\nexport function unasked() {}',
    "cart/src/sum.ts": "export function total() {}",
  });
  commitIn(project, "cart");
  const mismatch = { package: "cart", required: "^1.0.0", required_in: "shop/package.json", on_disk: "2.0.0" };
  const said = { version_mismatches: [mismatch], note: expect.stringContaining("cart ^1.0.0, but cart/ holds 2.0.0") };
  expect(await ask("buy")).toMatchObject({ callees: [{ id: "cart/src/sum.ts#total" }], ...said });
  for (const symbol of ["total", "refund"]) expect(await ask(symbol), symbol).toMatchObject(said);
  expect(JSON.parse((await server.call("relations", { symbol: "dropped" })).content[0].text)).toMatchObject(said);
  expect(await server.json("relations", { symbol: "buy", to: "total" })).toMatchObject(said);
  for (const target of ["total", "cart/src/sum.ts", "shop/main.ts", "."])
    expect(await server.json("info", { target }), target).toMatchObject(said);
  for (const symbol of ["unasked", "rounded"]) expect(await ask(symbol)).not.toHaveProperty("version_mismatches");

  gitIn(project, "cart", "switch", "main");
  gitIn(project, "money", "tag", "2.0.0");
  expect(await ask("buy")).toMatchObject({ callees: [{ id: "cart/src/index.ts#total" }] });
  expect((await ask("pay")).version_mismatches).toMatchObject([{ required: "~=1.0", on_disk: "2.0.0" }]);

  project.write({ "cart/package.json": cartOf("basket", "1.0.0"), "money/.git": null });
  expect(await calleesOf("buy")).toEqual([]);
  gitIn(project, ".", "clone", "cart", "libs/cart");
  gitIn(project, "money", "init");
  expect(await calleesOf("buy")).toEqual(["libs/cart/src/index.ts#total"]);
  expect(await calleesOf("pay")).toEqual(["money/money.py#rounded"]);
  project.write({ "money/pyproject.toml": 'project = { name = "cash" }', libs: null });
  expect([await calleesOf("buy"), await calleesOf("pay")]).toEqual([[], []]);
  await project.expectEqualToRebuild();
});
