import { afterEach, beforeAll, expect, test } from "vitest";
import { GitProject } from "./repository.js";

const project = new GitProject(`-- package.json --
{ "name": "shop" }
-- README.md --
A shop.
-- src/index.ts --
export { vat, discount } from "./prices";
export * from "./store";
-- src/prices.ts --
import { round } from "./round";

/** The tax. */
export function vat(net: number): number {
  return round(net * 0.2);
}

export function discount(net: number): number {
  return net * 0.9;
}
-- src/round.ts --
export function round(value: number): number {
  return Math.round(value);
}
-- src/floor.ts --
export function round(value: number): number {
  return Math.floor(value);
}
-- src/store.ts --
export interface Store {
  save(): void;
}
export class Disk implements Store {
  save(): void {
    console.log("disk");
  }
  erase(): void {
    console.log("erase");
  }
  toString(): string {
    return "a disk";
  }
}
export class Cache extends Disk {
  save(): void {
    console.log("cache");
  }
}
export function persist(store: Store): void {
  store.save();
}
-- src/server.js --
const express = require("express");
const { discount } = require("./prices");
const app = express();
function placeOrder() {
  return discount(1);
}
function health() {}
app.post("/v1/orders", placeOrder);
app.get("/health", health);
module.exports = { app };
-- test/vat.test.ts --
import { vat } from "../src/index";
test("vat", () => vat(1));
-- test/discount.test.ts --
import { cheap } from "./support";
test("discount", () => cheap());
-- test/support.ts --
import { discount } from "../src/index";
export const cheap = () => discount(1);
-- test/persist.test.ts --
import { Cache, persist } from "../src/index";
test("persist", () => persist(new Cache()));
-- test/cache.test.ts --
import { Cache } from "../src/store";
test("cache", () => new Cache().save());
-- test/erase.test.ts --
import { Disk } from "../src/store";
test("erase", () => new Disk().erase());
test("data", () => read("data/orders.json"));
-- test/health.test.js --
const { app } = require("../src/server");
test("health", () => request(app).get(base() + "/health"));
-- test/data/orders.json --
[]
-- py/client.py --
import requests


def order():
    return requests.post("http://shop/v1/orders")


def connect():
    return 1


class Till:
    def ring(self):
        return 2
-- py/till.py --
def idle():
    return 1
-- py/tests/conftest.py --
import pytest
from client import connect


@pytest.fixture
def link():
    return connect()
-- py/tests/test_order.py --
from client import order


def test_order():
    order()
-- py/tests/test_link.py --
def test_link(link):
    assert link
-- py/tests/test_till.py --
def test_till(till):
    till.ring()
-- py/pyproject.toml --
[project]
name = "client"
`);
const SCRIPT_TESTS = ["cache", "discount", "erase", "health", "persist", "vat"];
const PYTHON_TESTS = ["link", "order", "till"];
let server;
const impact = (args = {}) => server.settled("impact", args);
const testsOf = ({ tests }) =>
  tests
    .map(({ file_path }) =>
      file_path
        .match(/(\w+)\.test|test_(\w+)/)
        .slice(1)
        .join(""),
    )
    .sort();
const changesOf = ({ changed_symbols }) => changed_symbols.map(({ change, id }) => `${change} ${id}`);

beforeAll(async () => {
  project.commit("Start");
  server = await project.serve();
  await server.settled();
});
afterEach(() => project.discardChanges());

test("a function selects the tests that reach it, and not all that import its barrel", async () => {
  project.edit("src/round.ts", "Math.round", "Math.ceil");
  expect(await impact()).toMatchObject({
    changed_symbols: [{ id: "src/round.ts#round", change: "modified", line: 1 }],
    affected: [{ id: "src/prices.ts#vat", depth: 1 }, { id: "src/index.ts" }, { id: "test/vat.test.ts" }],
    tests: [
      {
        file_path: "test/vat.test.ts",
        from: "src/round.ts#round",
        depth: 2,
        via: ["src/prices.ts#vat"],
        reason: "uses vat → round",
      },
    ],
    tests_in_project: 9,
    uncertain: [],
    resolver_status: "ok",
  });
  expect(await project.run("impact", "--tests")).toMatchObject({ status: 0, stdout: "test/vat.test.ts\n" });
});

test("a change goes through helpers and across languages, and names its routes", async () => {
  project.edit("src/prices.ts", "0.9", "0.8");
  const reply = await impact();
  expect(testsOf(reply)).toEqual(["discount", "order"]);
  expect(reply.routes).toEqual([{ label: "POST /v1/orders", side: "handler", node_id: "src/server.js#placeOrder" }]);
  expect(await project.text("impact")).toContain("routes 1:\n POST /v1/orders served by src/server.js#placeOrder");
});

test.each([
  [
    "a method behind an interface",
    "src/store.ts",
    '"cache"',
    '"fast"',
    ["modified src/store.ts#Cache.save"],
    ["cache", "persist"],
  ],
  ["one method of a class", "src/store.ts", '"erase"', '"wipe"', ["modified src/store.ts#Disk.erase"], ["erase"]],
  [
    "a method that the language calls",
    "src/store.ts",
    "a disk",
    "disk",
    ["modified src/store.ts#Disk.toString"],
    ["cache", "erase", "persist"],
  ],
  [
    "a deleted override",
    "src/store.ts",
    '  save(): void {\n    console.log("cache");\n  }\n',
    "",
    ["deleted src/store.ts#Cache.save"],
    ["cache", "persist"],
  ],
  ["a renamed method", "src/store.ts", "erase()", "wipe()", ["renamed src/store.ts#Disk.wipe"], ["erase"]],
  [
    "a renamed function",
    "src/round.ts",
    "function round",
    "function near",
    ["renamed src/round.ts#near"],
    ["discount", "health", "persist", "vat"],
  ],
  [
    "a deleted function behind a wildcard",
    "src/store.ts",
    "export function persist(store: Store): void {\n  store.save();\n}\n",
    "",
    ["deleted src/store.ts#persist"],
    ["persist"],
  ],
  ["an import that leads elsewhere", "src/prices.ts", "./round", "./floor", [], ["vat"]],
  ["an export that is withdrawn", "src/index.ts", "vat, ", "", [], ["vat"]],
  ["a comment between symbols", "src/prices.ts", "The tax.", "The\n * tax.", [], []],
  [
    "code that runs on loading",
    "src/round.ts",
    "export",
    "console.log();\nexport",
    [],
    ["discount", "health", "persist", "vat"],
  ],
  [
    "a handler whose test builds its address",
    "src/server.js",
    "health() {}",
    "health() { return 1; }",
    ["modified src/server.js#health"],
    ["health"],
  ],
  ["a route that moved away from its client", "src/server.js", "/v1/orders", "/v1/baskets", [], ["health", "order"]],
  ["a function that nothing uses", "py/till.py", "return 1", "return 2", ["modified py/till.py#idle"], ["till"]],
  ["a test", "test/vat.test.ts", "(1)", "(2)", [], ["vat"]],
  ["a fixture that a test names", "test/data/orders.json", "[]", "[1]", [], ["erase"]],
  ["prose", "README.md", "A", "The", [], []],
  ["what a pytest fixture calls", "py/client.py", "return 1", "return 3", ["modified py/client.py#connect"], ["link"]],
  [
    "a method that is called on an unknown value",
    "py/client.py",
    "return 2",
    "return 3",
    ["modified py/client.py#Till.ring"],
    ["till"],
  ],
  [
    "a renamed fixture",
    "py/tests/conftest.py",
    "def link",
    "def line",
    ["renamed py/tests/conftest.py#line"],
    ["link"],
  ],
  ["the top level of conftest.py", "py/tests/conftest.py", "@pytest", "print()\n@pytest", [], PYTHON_TESTS],
])("%s", async (_, path, from, to, changes, tests) => {
  project.edit(path, from, to);
  const reply = await impact();
  expect({ changes: changesOf(reply), tests: testsOf(reply) }).toEqual({ changes, tests });
});

test("a deleted file selects its importers' tests, a new test counts before it is tracked, and a deleted one does not", async () => {
  project.write({ "test/support.ts": null, "test/vat.test.ts": null, "test/new.test.ts": "test();\n" });
  expect(testsOf(await impact())).toEqual(["discount", "new"]);
});

test("other line ends and a byte order mark change no symbol", async () => {
  project.write({
    "src/prices.ts": `\uFEFF${project.read("src/prices.ts").replace("0.2", "0.3").replaceAll("\n", "\r\n")}`,
  });
  expect(changesOf(await impact())).toEqual(["modified src/prices.ts#vat"]);
});

test("where it cannot tell, it includes the tests and says so on stderr", async () => {
  project.edit("package.json", "shop", "store");
  project.write({ "py/tests/data/rates.csv": "1\n" });
  const { stdout, stderr } = await project.run("impact", "--tests");
  expect(stdout.trim().split("\n")).toHaveLength(SCRIPT_TESTS.length + PYTHON_TESTS.length);
  expect(stderr).toContain("Could not tell for package.json: it decides how code is built");
  expect(stderr).toContain("rates.csv: no code names it, so all tests under py/tests/ are included");
});

test("a syntax error widens the answer to the file's importers", async () => {
  project.edit("src/round.ts", "(value);", "(value;");
  const reply = await impact();
  expect(reply).toMatchObject({ resolver_status: "degraded", uncertain: [{ file_path: "src/round.ts" }] });
  expect(testsOf(reply)).toContain("persist");
});

test("a base counts from where the histories parted, and a head need not be checked out", async () => {
  project.plain("switch", "--quiet", "--create", "topic");
  project.commit("Change", { "src/round.ts": project.read("src/floor.ts") });
  project.plain("switch", "--quiet", "main");
  project.commit("Move on", { "src/prices.ts": project.read("src/prices.ts").replace("0.9", "0.7") });
  const elsewhere = await impact({ base: "main", head: "topic" });
  expect(testsOf(elsewhere)).toEqual(["vat"]);
  expect(elsewhere.note).toContain("The graph is of the working tree");
  project.plain("switch", "--quiet", "topic");
  expect(await impact()).toMatchObject({ changed_files_total: 0, tests: [] });
  const checkedOut = await impact({ base: "main" });
  expect([testsOf(checkedOut), checkedOut.note]).toEqual([["vat"], undefined]);
});
