// Which tests are left out although they use the same interface, barrel or set-up file, and which must stay.
import { expect, test } from "vitest";
import { GitProject, selects } from "./repository.js";

const logs = (name, handler) => `-- test/${name}.test.ts --
import { ${handler}, log } from "../src/index";
test("", () => log(new ${handler}()));`;

selects(
  "TypeScript",
  "none",
  `-- package.json --
{ "name": "logs", "dependencies": { "kit": "1" } }
-- src/index.ts --
export * from "./handlers";
export * from "./card";
-- src/old.ts --
export function CardHeader() {}
export const KIND = "CardHeader";
-- test/old.test.ts --
import { KIND } from "../src/old";
test("", () => KIND);
-- src/handlers.ts --
import { Injectable } from "kit";
export interface Handler { write(): unknown }
export function log(handler: Handler) { return handler.write(); }
export class Mail implements Handler {
  write() { return "mail"; }
}
export class Digest extends Mail {}
export class Chat {
  write() { return "chat"; }
}
export class Relay implements Handler {
  private next: Handler = new Disk();
  write() { return log(this.next); }
}
class Disk implements Handler {
  write() { return "disk"; }
}
@Injectable()
export class Pager implements Handler {
  write() { return "pager"; }
}
class Plugin implements Handler {
  write() { return "plugin"; }
}
export { Plugin };
-- src/card.ts --
export function Card() {}
function CardHeader() { return title(); }
function title() { return "header"; }
Card.Header = CardHeader;
function parse() { return "parsed"; }
function width() { return parse(); }
export const WIDTH = width();
function later() { return "later"; }
export const lazy = once(() => later());
${logs("mail", "Mail")}
${logs("digest", "Digest")}
${logs("chat", "Chat")}
${logs("relay", "Relay")}
-- test/pager.test.ts --
import { Pager } from "../src/handlers";
test("", () => new Pager().write());
-- test/card.test.ts --
import { Card, lazy } from "../src/index";
test("", () => lazy(Card));
`,
  [
    ["an implementation, for the tests that make its class or a subclass", "src/handlers.ts", '"mail"', "digest mail"],
    ["one that fits without saying so", "src/handlers.ts", '"chat"', "chat"],
    ["one that another class makes", "src/handlers.ts", '"disk"', "relay"],
    ["one that a framework may make", "src/handlers.ts", '"pager"', "chat digest mail pager relay"],
    ["one that no code makes", "src/handlers.ts", '"plugin"', "chat digest mail relay"],
    ["what the top level only hangs on a symbol, and not a string for its namesake", "src/card.ts", '"header"', "card"],
    [
      "what an initializer runs, for all that load the barrel",
      "src/card.ts",
      '"parsed"',
      "card chat digest mail relay",
    ],
    ["what an initializer keeps for later", "src/card.ts", '"later"', "card"],
  ],
);

selects(
  "JavaScript behind typings",
  "none",
  `-- package.json --
{ "name": "cart", "main": "index.js", "types": "typings/index.d.ts" }
-- typings/index.d.ts --
export class Cart { total(): unknown }
export function open(): unknown;
-- index.js --
const { Basket, connect } = require("./lib/basket");
exports.Cart = Basket;
exports.open = connect;
exports.ready = "ready";
-- lib/basket.js --
class Basket {
  total() { return round(); }
}
function round() { return "rounded"; }
function connect() { return "connected"; }
module.exports = { Basket, connect };
-- examples/demo.js --
function show() { return "shown"; }
-- test/cart.test.js --
const { Cart } = require("../");
test("", () => new Cart().total());
-- test/open.test.js --
const cart = require("../");
test("", () => cart.open());
-- test/other.test.js --
test("", () => 1);
`,
  [
    ["what a declared method runs", "lib/basket.js", '"rounded"', "cart open"],
    ["a function that is declared by another name", "lib/basket.js", '"connected"', "cart open"],
    ["the top level of the entry", "index.js", '"ready"', "cart open"],
    ["an example", "examples/demo.js", '"shown"', ""],
  ],
);

selects(
  "Python",
  "pyright",
  `-- shop/__init__.py --
from shop.pay import Card, Cash, Gift, charge
-- shop/pay.py --
class Method:
    def take(self): ...
class Card(Method):
    def take(self): return "card"
class Cash(Method):
    def take(self): return "cash"
class Gift(Method):
    def take(self): return "gift"
def charge(method: Method): return method.take()
-- shop/admin.py --
from shop.pay import Gift
register(Gift())
-- shop/audit.py --
def audited(work):
    print("decorated")
    def wrapper(): return work("wrapped")
    return wrapper
@audited
def refund(): ...
def count(): ...
-- tests/conftest.py --
import pytest
from shop import Cash
@pytest.fixture
def cash(): return Cash()
-- tests/base.py --
import unittest
class Base(unittest.TestCase):
    def setUp(self): self.ready = "ready"
    def log_in(self): return "logged in"
-- tests/test_card.py --
from shop import Card, Gift, charge
from tests.base import Base
class TestCard(Base):
    def test_it(self): charge(Card()), Gift, self.log_in()
-- tests/test_cash.py --
from shop import charge
def test_it(cash): charge(cash)
-- tests/test_count.py --
from shop.audit import count
from tests.base import Base
class TestCount(Base):
    def test_it(self): count()
-- tests/test_refund.py --
from shop.audit import refund
def test_it(): refund()
-- shop/till.py --
import io
class Till:
    def __init__(self): self.state = "empty"
class Roll(io.StringIO):
    def close(self): return "torn"
-- shop/store.py --
def open_till(kind):
    if kind is None:
        from shop.till import Till as kind
    return kind()
-- tests/test_store.py --
from shop.store import open_till
def test_it(): open_till(None)
-- tests/test_roll.py --
from shop.till import Roll
def test_it(): Roll().close()
-- tests/test_paper.py --
from shop.till import Roll
def test_it():
    with Roll(): pass
`,
  [
    ["a class that a test makes", "shop/pay.py", '"card"', "card"],
    ["a class that a fixture makes", "shop/pay.py", '"cash"', "cash"],
    ["a class that a module registers, which a framework may load", "shop/pay.py", '"gift"', "card cash"],
    ["a helper of a base class", "tests/base.py", '"logged in"', "card"],
    ["the set-up of a base class", "tests/base.py", '"ready"', "card count"],
    ["a decorator", "shop/audit.py", '"decorated"', "count refund"],
    ["its wrapper", "shop/audit.py", '"wrapped"', "refund"],
    ["a class that is constructed by another name", "shop/till.py", '"empty"', "store"],
    ["what a base from outside calls, and a test too", "shop/till.py", '"torn"', "paper roll"],
  ],
);

const goTest = (name, code) => `-- ${name}_test.go --
package shop

import "testing"

func Test_${name}(t *testing.T) { ${code} }`;

selects(
  "Go",
  "go",
  `-- go.mod --
module shop

go 1.19
-- shop.go --
package shop

type Method interface{ take() any }

func charge(method Method) { method.take() }

type card struct{}

func (card) take() any { return "card" }

type debit struct{ card }

type cash struct{}

func (cash) take() any { return "cash" }

type gift struct{}

func (gift) take() any { return "gift" }

var known []Method

func register(method Method) bool { known = append(known, method); return true }

var _ = register(gift{})
${goTest("card", "charge(card{})")}
${goTest("debit", "charge(debit{})")}
${goTest("cash", "charge(cash{})")}
${goTest("gift", "charge(gift{})")}
${goTest("known", "charge(known[0])")}
`,
  [
    ["a method, also where it is embedded", "shop.go", '"card"', "card_test debit_test"],
    [
      "a type that is registered on loading",
      "shop.go",
      '"gift"',
      "card_test cash_test debit_test gift_test known_test",
    ],
  ],
);

test("tests come nearest first, each with its reason, and a test of a server needs no instance", async () => {
  const project = new GitProject(`-- package.json --
{ "name": "shop" }
-- store.ts --
export interface Store { read(): unknown }
export class Disk implements Store {
  read() { return "disk"; }
}
export const list = (store: Store) => store.read();
-- routes.ts --
import express from "express";
import { list, type Store } from "./store";
export const state: { store: Store } = {};
const orders = () => list(state.store);
express().get("/orders", orders);
-- main.ts --
import { state } from "./routes";
import { Disk } from "./store";
state.store = new Disk();
-- a.test.ts --
test("", () => fetch("/orders"));
-- b.test.ts --
import { Disk, list } from "./store";
test("", () => list(new Disk()));
-- c.test.ts --
import { Disk } from "./store";
test("", () => new Disk().read());
-- d.test.ts --
import { list } from "./store";
test("", () => list({ read() {} }));
`);
  project.commit("Start");
  project.edit("store.ts", '"disk"', "0");
  expect(await project.text("impact")).toContain(`tests 3:
 c.test.ts: uses Disk.read
 b.test.ts: uses list → Disk.read
 a.test.ts: sends to orders → list → Disk.read
`);
  expect(await project.text("impact", "--tests")).toBe("c.test.ts\nb.test.ts\na.test.ts\n");
});
