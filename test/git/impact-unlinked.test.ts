// What depends on a change without an edge to show it.
import { afterEach, beforeAll, expect, test } from "vitest";
import { GitProject } from "./repository.js";

const project = new GitProject(`-- package.json --
{ "name": "shop" }
-- src/handlers.ts --
export function cats() {}
export function dogs() {}
-- src/server.ts --
import express from "express";
import { cats, dogs } from "./handlers";
export function build() {
  const app = express();
  app.get("/api/cats", cats);
  app.get(
    "/api/dogs",
    dogs,
  );
  app.get("/:page", () => {});
}
-- src/client.ts --
export const listCats = () => fetch("/api/cats");
export const listDogs = () => fetch("/api/dogs");
export const order = () => fetch("/orders", { method: "POST" });
-- src/ops.ts --
export function add() {
  return 1;
}
export function sub() {
  return 2;
}
-- src/index.ts --
export * from "./ops";
export * as ops from "./ops";
-- src/db.ts --
export const load = () => "real";
-- src/__mocks__/db.ts --
export const load = () => "mock";
-- test/cats.test.ts --
import { listCats } from "../src/client";
listCats();
-- test/dogs.test.ts --
import { listDogs } from "../src/client";
listDogs();
-- test/order.test.ts --
import { order } from "../src/client";
order();
-- test/values.test.ts --
import * as all from "../src/ops";
Object.values(all).map((op) => op());
-- test/passed.test.ts --
import { ops } from "../src/index";
ops[pick()]();
-- test/keys.test.ts --
import * as api from "../src/index";
Object.keys(api);
-- test/add.test.ts --
import * as ops from "../src/ops";
test("(ops)", () => ops
  .add());
vi.spyOn(ops, "add");
-- test/mocked.test.ts --
vi.mock("../src/db");
-- test/factory.test.ts --
vi.mock("../src/db", () => ({}));
-- api.py --
from fastapi import APIRouter, FastAPI

app = FastAPI()
router = APIRouter(prefix="/orders")


@router.post("")
def place():
    pass


app.include_router(router)
-- shop/__init__.py --
from .core import *
-- shop/core.py --
__all__ = ["price", "other"]


def price():
    return 1


def other():
    return 2


def fetch():
    return 3


class Shell:
    def run(self, verb):
        return getattr(self, f"do_{verb}")()


class Till(Shell):
    def do_ring(self):
        return 4

    def close(self):
        return 5
-- tests/test_price.py --
from shop import price

price()
-- tests/test_other.py --
import shop

shop.other()
-- tests/test_patch.py --
from unittest.mock import patch

patch("shop.core.fetch")
-- tests/test_run.py --
def test_run(shell):
    shell.run("ring")
`);
let server;

beforeAll(async () => {
  project.commit("Start");
  server = await project.serve();
  await server.settled();
});
afterEach(() => project.discardChanges());

test.each([
  ["a route's method", "src/server.ts", 'get("/api/cats', 'post("/api/cats', ["cats"]],
  ["a route's handler, on a line of its own", "src/server.ts", "    dogs,", "    cats,", ["dogs"]],
  ["a route that is gone", "src/server.ts", 'app.get("/api/cats", cats);', "", ["cats"]],
  ["a route that is only its prefix", "api.py", "router.post", "router.put", ["order"]],
  ["an export of a module that is used as a value", "src/ops.ts", "2", "3", ["passed", "values"]],
  ["a new export", "src/ops.ts", "export", "export const one = 1;\nexport", ["keys", "passed", "values"]],
  ["a function that is not exported", "src/ops.ts", "export", "function idle() {}\nexport", []],
  ["a manual mock", "src/__mocks__/db.ts", "mock", "fake", ["mocked"]],
  ["a name that leaves __all__", "shop/core.py", ', "other"', "", ["other"]],
  ["a renamed function that a string names", "shop/core.py", "def fetch", "def get", ["patch"]],
  ["a method whose name is computed", "shop/core.py", "return 4", "return 0", ["run"]],
  ["a method that the computed name cannot be", "shop/core.py", "return 5", "return 0", []],
])("%s", async (_, path, from, to, expected) => {
  project.edit(path, from, to);
  const { tests, uncertain } = await server.settled("impact", {});
  const names = tests.map(({ file_path }) => file_path.replace(/^.*\/(test_)?|\..*/g, "")).sort();
  expect([names, uncertain]).toEqual([expected, []]);
});

test("it says so when a changed route has nothing to find its clients by", async () => {
  project.edit("src/server.ts", 'get("/:page', 'put("/:page');
  expect((await server.settled("impact", {})).uncertain).toEqual([
    { file_path: "src/server.ts", reason: expect.stringContaining("no fixed part") },
  ]);
});

test.each([
  ["pom.xml", "src/test/java/CartTest.java", "class CartTest {}"],
  ["build.gradle.kts", "src/test/kotlin/CartTest.kt", "class CartTest"],
  ["Shop.csproj", "Shop.Tests/CartTests.cs", "class CartTests {}"],
  ["Gemfile", "spec/cart_spec.rb", "describe Cart"],
  ["Package.swift", "Tests/CartTests.swift", "class CartTests {}"],
])("a changed %s selects its language's tests, and no others", async (settings, path, code) => {
  const other = new GitProject({ [settings]: "\n", [path]: `${code}\n`, "web/cart.test.js": "test();\n" });
  other.commit("First");
  other.write({ [settings]: "\n\n" });
  expect(await other.text("impact", "--tests")).toBe(`${path}\n`);
});
