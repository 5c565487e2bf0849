// A change in an import or an export is followed by name, and one in other top-level code reaches every importer.
import { afterEach, beforeAll, expect, test } from "vitest";
import { GitProject } from "./repository.js";

const project = new GitProject(`-- package.json --
{ "name": "shop" }
-- src/a.ts --
export const rate = () => 1;
-- src/b.ts --
export const rate = () => 2;
export const fee = 0;
-- src/cart.ts --
import {
  rate, // not {tax}
} from "./a";
import { fee } from "./b"; console.log(1);
export const taxed = () => rate();
export const plain = () => 0;
console.log(\`
import { sample } from "./sample";
\`);
-- src/legacy.js --
function kept() {}
function spare() {}
module.exports = {
  kept,
};
-- test/taxed.test.ts --
import { taxed } from "../src/cart";
test("", () => taxed());
-- test/plain.test.ts --
import { plain } from "../src/cart";
test("", () => plain());
-- test/keys.test.js --
const legacy = require("../src/legacy");
test("", () => Object.keys(legacy));
-- shop/__init__.py --
-- shop/a.py --
def rate(): return 1
-- shop/b.py --
def rate(): return 2
-- shop/cart.py --
from shop.a import (
    rate,  # (sic)
)  # noqa
__all__ = ["gross", "net"]
def gross(): return rate()
def net(): return 0
-- tests/test_gross.py --
from shop.cart import gross
def test_it(): gross()
-- tests/test_net.py --
from shop.cart import gross
from shop.cart import *
def test_it(): net()
`);

let server;
beforeAll(async () => {
  project.commit("Start");
  server = await project.serve();
  await server.settled();
});
afterEach(() => project.discardChanges());

test.each([
  ["an import with brackets in a comment", "src/cart.ts", '\n} from "./a"', '\n} from "./b"', ["taxed"]],
  ["an import that is only laid out anew", "src/cart.ts", "{\n  rate, // not {tax}\n}", "{ rate }", []],
  ["code on the line of an import", "src/cart.ts", "log(1)", "log(2)", ["plain", "taxed"]],
  ["a string that looks like an import", "src/cart.ts", "{ sample }", "{ other }", ["plain", "taxed"]],
  ["a new CommonJS export", "src/legacy.js", "  kept,", "  kept,\n  spare,", ["keys"]],
  ["a Python import with brackets in a comment", "shop/cart.py", "shop.a", "shop.b", ["gross"]],
  ["a name that a wildcard after another import took", "shop/cart.py", ', "net"', "", ["net"]],
])("%s", async (_, path, from, to, expected) => {
  project.edit(path, from, to);
  const { tests, uncertain } = await server.settled("impact", {});
  const names = tests.map(({ file_path }) => file_path.replace(/^.*\/(test_)?|\..*/g, "")).sort();
  expect([names, uncertain]).toEqual([expected, []]);
});
