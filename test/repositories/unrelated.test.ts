// Repositories that stand beside a library and do not require it.
import { expect, test } from "vitest";
import { edgesIn, rowsOf } from "../support/project.js";
import { idsOf, serve } from "../support/server.js";
import { sideBySide } from "./side-by-side.js";

test("one that imports it all the same may be a caller, and the tests of one that does not are left alone", async () => {
  const project = sideBySide(
    "none",
    "money@v1.0.0 shop@v1.0.0 other@v1.0.0",
    `-- money/pyproject.toml --
project = { name = "money" }
-- money/rates.csv --
-- money/src/money/__init__.py --
from .core import cents
-- money/src/money/core.py --
def cents(): ...
-- money/src/money/bank.py --
class Bank:
    def list_rates(self): ...
-- shop/report.py --
def report(bank): bank.list_rates()
-- money/composer.json --
{ "name": "acme/money", "autoload": { "psr-4": { "Acme\\\\Cash\\\\": "php/" } } }
-- money/php/Purse.php --
<?php namespace Acme\\Cash;
class Purse { static function open() {} }
-- money/Cargo.toml --
package = { name = "money", version = "1.0.0" }
-- money/src/lib.rs --
pub fn euros() {}
-- shop/requirements.txt --
ledger
-- shop/pay.py --
from money import cents
def pay(): cents()
-- shop/composer.json --
{ "require": { "acme/ledger": "*" } }
-- shop/pay.php --
<?php use Acme\\Cash\\Purse;
function pay() { Purse::open(); }
-- shop/Cargo.toml --
package = { name = "shop", version = "1.0.0" }
-- shop/src/main.rs --
fn pay() { money::euros(); }
-- shop/Pay.java --
import com.acme.Till;
class Pay {
  void pay() { Till.ring(); }
}
-- money/java/com/acme/Till.java --
package com.acme;
public class Till { public static void ring() {} }
-- shop/Bill.cs --
using Acme.Kit;
class Bill {
  void Send() { Mailer.Post(); }
}
-- money/Mailer.cs --
namespace Acme.Kit; public class Mailer { public static void Post() {} }
-- other/requirements.txt --
coins
-- other/test_coins.py --
from coins import cents
def test_coins(): cents()
`,
  );
  const server = await serve(project, ["--toolsets", "graph,git", "--format", "json"]);
  for (const [symbol, user] of [
    ["money/src/money/core.py#cents", "shop/pay.py#pay"],
    ["Purse.open", "shop/pay.php#pay"],
    ["Till.ring", "shop/Pay.java#Pay.pay"],
    ["Mailer.Post", "shop/Bill.cs#Bill.Send"],
    ["euros", "shop/src/main.rs#pay"],
  ]) {
    const { callers, mentions } = await server.settled("relations", { symbol });
    expect([callers, mentions.map(({ node_id }) => node_id)], symbol).toEqual([[], [user]]);
    expect(idsOf((await server.json("impact", { symbol })).affected), symbol).toContain(user);
  }
  const { content } = await server.call("search", { query: "cents", root: "shop" });
  expect(content[0].text).toContain("share a graph. Leave root out");

  const bank = project.read("money/src/money/bank.py");
  project.write({ "money/src/money/bank.py": bank.replace("list_rates", "rates") });
  const { affected } = await server.settled("impact", {});
  expect(affected).toContainEqual(expect.objectContaining({ id: "shop/report.py#report", depth: 1 }));

  project.write({ "money/src/money/bank.py": bank, "money/rates.csv": "1\n", "shop/.git/HEAD": "damaged" });
  const { tests, note } = await server.settled("impact", {});
  expect(tests).toEqual([]);
  expect(note).toMatch(/Changes to shop\/\w+\.\w+ and 5 other source files are not seen/);
});

test("a request with no host, a route's name and an event stay in their own service", async () => {
  const project = sideBySide(
    "none",
    "blog@v1 shop@v1 front@v1",
    `-- blog/app.py --
from django.db.models.signals import post_save
from flask import Flask, render_template
app = Flask(__name__)
@app.get("/users/<name>")
def user(name): return render_template("user.html")
@app.get("/health")
def alive(): ...
def announce(): post_save.send(None)
-- blog/templates/user.html --
<a href="{{ url_for('cart') }}">
-- blog/test_app.py --
import requests
from app import app
def test_me(): app.test_client().get("/users/me")
def test_live(): requests.get("http://localhost:5000/users/me")
def test_missing(): app.test_client().get("/cart")
-- shop/app.py --
from django.db.models.signals import post_save
from flask import Flask
app = Flask(__name__)
@app.get("/users/me")
def me(): ...
@app.get("/cart")
def cart(): ...
@app.get("/health")
def alive(): ...
def heard(): ...
post_save.connect(heard)
-- front/main.test.js --
export function load() { return fetch("/cart"); }
export function ping() { return fetch("http://shop:8000/health"); }
`,
  );
  await project.text("sync");
  const edges = edgesIn(rowsOf(await project.text("export")), "communicates_with", "references");
  expect(edges.filter((edge) => /communicates_with|blog.* -> shop/.test(edge))).toEqual([
    "communicates_with blog/test_app.py#test_live -> blog/app.py#user",
    "communicates_with blog/test_app.py#test_me -> blog/app.py#user",
    "communicates_with front/main.test.js#load -> shop/app.py#cart",
    "communicates_with front/main.test.js#ping -> shop/app.py#alive",
  ]);

  project.write({ "shop/app.py": project.read("shop/app.py").replace('@app.get("/health")', "") });
  expect((await project.run("check")).stdout).toBe(
    "front/main.test.js:2: shop/ no longer serves `GET /health`. Send this to another service, or restore it.\n",
  );
});

test("the submodules of a project without manifests are one program", async () => {
  const project = sideBySide(
    "none",
    ". log mail",
    `-- .gitmodules --
[submodule "log"]
  path = log
[submodule "mail"]
  path = mail
-- index.php --
<?php send();
-- log/log.php --
<?php function note() {}
-- mail/mail.php --
<?php function send() { note(); }
`,
  );
  await project.text("sync");
  expect(edgesIn(rowsOf(await project.text("export")), "calls")).toEqual([
    "calls index.php -> mail/mail.php#send",
    "calls mail/mail.php#send -> log/log.php#note",
  ]);
});
