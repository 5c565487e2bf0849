// What is typical of applications: a guess that every test would inherit, settings, migrations and pages.
import { expect, test } from "vitest";
import { GitProject, refusal, selects } from "./repository.js";

const djangoTest = (name, code, imports = "") => `-- tests/test_${name}.py --
from tests.test import Base
${imports}
class TestIt(Base):
    def test_it(self):
        ${code}`;
const ALL = "about browser feed keys order plain signin tag width";

selects(
  "Django",
  "pyright",
  `-- pyproject.toml --
[project]
name = "shop"
-- shop/__init__.py --
-- shop/settings/base.py --
PAGE_SIZE = "size"
SESSION_ENGINE = "engine"
-- shop/migrations/0001_first.py --
def fill(apps, editor): return "rows"
-- shop/urls.py --
from django.urls import path
from shop import views
urlpatterns = [
    path("login/", views.login),
    path("about/", views.about, name="last_order"),
    path("order/", views.order),
    path("feed/", views.Plain()),
]
-- shop/views.py --
from django.conf import settings
from django.contrib.syndication.views import Feed
from django.forms import Form
from django.shortcuts import render
def login(request): return "login"
def about(request): return render(request, "about.html")
def order(request): return OrderForm().save(), settings.PAGE_SIZE
class OrderForm(Form):
    def save(self): return "saved"
class Items(Feed):
    def items(self): return "news"
def preview(): return Items().items()
class Plain(Items): ...
-- shop/keys.py --
class Key:
    width = 1
    def measure(self): return self.width
    @classmethod
    def check(cls): ...
    @classmethod
    def make(cls): return cls.check()
class Long(Key):
    @property
    def width(self): return "wide"
    @classmethod
    def check(cls): return "checked"
def last_order(): return "last"
def order_form(): return "form"
def limit(): return "limit"
def all_of(): return order_form(), limit()
-- shop/templatetags/money.py --
from django import template
register = template.Library()
@register.simple_tag
def price(): return "price"
-- shop/plain.py --
def inner(): return "untested"
def outer(): return inner()
-- shop/templates/about.html --
<link href="/static/order_form.css">{{ user.limit }}
-- shop/static/order_form.css --
p { color: "red" }
-- tests/test.py --
from django.test import TestCase
class Base(TestCase):
    def setUp(self): self.client.login(), self.user.profile().save()
    def setup_keys(self): return "helper"
${djangoTest("signin", 'self.client.get("/login/")')}
${djangoTest("about", 'self.client.get("/about/")')}
${djangoTest("browser", 'self.client.get("/about/")', "import playwright")}
${djangoTest("order", 'self.client.get("/order/")')}
${djangoTest("feed", 'self.client.get("/feed/")')}
${djangoTest("keys", "Long.make(), all_of(), self.setup_keys()", "from shop.keys import Long, all_of")}
${djangoTest("width", "Long().measure()", "from shop.keys import Long")}
${djangoTest("tag", 'Template("{% load money %}{% price cart %}")')}
${djangoTest("plain", "pass")}
`,
  [
    ["a view, and not the client's method of that name", "shop/views.py", '"login"', "signin"],
    ["a form's method, for the requests that make the form", "shop/views.py", '"saved"', "order"],
    ["the base of an object that is a route's handler", "shop/views.py", '"news"', "feed"],
    ["what one route's name may mean", "shop/keys.py", '"last"', "about browser keys"],
    ["the name of a file in a template", "shop/keys.py", '"form"', "keys"],
    ["a function that no template is given", "shop/keys.py", '"limit"', "keys"],
    ["an override that is called on cls", "shop/keys.py", '"checked"', "keys"],
    ["a property in place of a field", "shop/keys.py", '"wide"', "keys width"],
    ["a tag in a test's own template", "shop/templatetags/money.py", '"price"', "tag"],
    ["a style, for the tests that drive a browser", "shop/static/order_form.css", '"red"', "browser"],
    ["a setting that the project reads", "shop/settings/base.py", '"size"', "order"],
    ["one that only the framework reads", "shop/settings/base.py", '"engine"', ALL],
    ["what no test uses, for its file's own test", "shop/plain.py", '"untested"', "plain"],
    ["a migration", "shop/migrations/0001_first.py", '"rows"', ALL],
    ["a helper whose name starts like setUp", "tests/test.py", '"helper"', "keys"],
  ],
);

const requests = (name) => `-- ${name}.test.ts --
import request from "supertest";
import { app } from "./app";
test("", () => request(app).get("/${name}"));`;

test("impact takes symbols before an edit, and a route's guard bears on that route alone", async () => {
  const project = new GitProject(`-- package.json --
{ "name": "shop" }
-- app.ts --
import express from "express";
export const app = express();
function guard() {}
function list() {}
function health() {}
class Cart { list() {} }
app.get(
  "/orders",
  guard,
  list,
);
app.get("/health", health);
${requests("orders")}
${requests("health")}
`);
  project.commit("Start");
  const server = await project.serve();
  const testsFor = async (symbol) =>
    (await server.settled("impact", { symbol })).tests.map(({ file_path }) => file_path).sort();
  expect(await testsFor("guard")).toEqual(["orders.test.ts"]);
  expect(await testsFor(["guard", "app.ts#health"])).toEqual(["health.test.ts", "orders.test.ts"]);
  expect(await testsFor("app.ts")).toEqual(["health.test.ts", "orders.test.ts"]);
  expect((await server.settled("impact", { symbol: "Cart" })).changed_symbols_total).toBe(2);
  expect(await refusal(server, "impact", { symbol: "list" })).toContain("app.ts#Cart.list");
  expect(await refusal(server, "impact", { symbol: "gaurd" })).toContain('Nothing is named "gaurd"');
  expect(await refusal(server, "impact", { symbol: "package.json" })).toContain("no symbol or source file");
  expect(await refusal(server, "impact", { symbol: "guard", base: "HEAD" })).toContain("without base and head");
  expect(await project.text("impact", "--symbol", "guard", "--symbol", "health")).toMatch(
    /^if 2 symbols changed; .*2 of 2 test files to run\n.* orders.test.ts: sends to list → guard/s,
  );
});
