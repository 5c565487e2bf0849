// Tests that call an application in their own process.
import { expect, test } from "vitest";
import { projectFor } from "../support/engines.js";
import { expectLinks, linksIn } from "../support/links.js";

test("supertest, its agents, and a helper that hands one out", () =>
  expectLinks(
    `-- app.js --
const express = require("express");
const app = express();
function list() {}
function create() {}
function remove() {}
app.get("/orders", list);
app.post("/orders", create);
app.delete("/orders/:id", remove);
module.exports = app;
-- test/helper.js --
const supertest = require("supertest");
exports.api = supertest(require("../app"));
-- test/orders.test.js --
import request from "supertest";
import app from "../app";
let agent;
beforeAll(() => { agent = request.agent(app).set("x", "y"); });
function lists() { return request(app).get("/orders?page=2").expect(200); }
function creates() { return agent.post("/orders").send({}); }
function any(method) { return request(app)[method]("/orders"); }
function lookAlike(cache) { return cache.get("/orders"); }
-- test/remove.test.js --
const { api } = require("./helper");
function removes(id) { return api.del(\`/orders/\${id}\`); }
`,
    `test/orders.test.js#lists -> app.js#list [GET /orders]
     test/orders.test.js#creates -> app.js#create [POST /orders]
     test/orders.test.js#any -> app.js#list [GET /orders] ?
     test/remove.test.js#removes -> app.js#remove [DELETE /orders/:id]`,
  ));

test("Fastify's inject and Hono's request", () =>
  expectLinks(
    `-- shop.ts --
import Fastify from "fastify";
function list() {}
function create() {}
export function build() {
  const app = Fastify();
  app.get("/orders", list);
  app.post("/orders", create);
  return app;
}
-- notes.ts --
import { Hono } from "hono";
function show() {}
function save() {}
const app = new Hono().get("/notes/:id", show).put("/notes/:id", save);
export default app;
-- shop.test.ts --
import { build } from "./shop";
const app = await build();
const lists = () => app.inject("/orders");
const creates = () => app.inject({ method: "POST", url: "/orders" });
const chains = () => app.inject().post("/orders").end();
const lookAlike = (container) => container.inject({ url: "/orders" });
-- notes.test.ts --
import app from "./notes";
const shows = () => app.request("/notes/1");
const saves = () => app.request(new Request("http://localhost/notes/1", { method: "PUT" }));
const lookAlike = (rpc) => rpc.request("/notes/1");
test("all", () => {});
`,
    `shop.test.ts#lists -> shop.ts#list [GET /orders]
     shop.test.ts#creates -> shop.ts#create [POST /orders]
     shop.test.ts#chains -> shop.ts#create [POST /orders]
     notes.test.ts#shows -> notes.ts#show [GET /notes/:id]
     notes.test.ts#saves -> notes.ts#save [PUT /notes/:id]`,
  ));

test("a part of a Hono application is asked without its prefix", () =>
  expectLinks(
    `-- app.ts --
import { Hono } from "hono";
function health() {}
function usersHealth() {}
export const users = new Hono();
users.get("/health", usersHealth);
export const app = new Hono().get("/health", health).route("/users", users);
-- app.test.ts --
import { app, users } from "./app";
const part = () => users.request("/health");
const whole = () => app.request("/health");
test("all", () => {});
`,
    `app.test.ts#part -> app.ts#usersHealth [GET /users/health]
     app.test.ts#whole -> app.ts#health [GET /health]`,
  ));

const FASTAPI = `-- shop.py --
from fastapi import FastAPI
app = FastAPI()
@app.get("/orders")
def orders(): ...
@app.post("/orders")
def create(): ...
`;

test("Starlette's client and httpx, made in a test or by the nearest fixture", () =>
  expectLinks(
    `${FASTAPI}-- tests/conftest.py --
import pytest
from fastapi.testclient import TestClient
from httpx import ASGITransport, AsyncClient
from shop import app
@pytest.fixture
def api():
    with TestClient(app) as made:
        yield made
@pytest.fixture(name="signed_in")
def sign_in(api):
    return api
@pytest.fixture
async def session():
    async with AsyncClient(transport=ASGITransport(app=app), base_url="http://test") as made:
        yield made
-- tests/test_orders.py --
def place(client):
    client.post("/orders")
def test_list(api):
    api.get("/orders")
def test_renamed(signed_in):
    signed_in.post("/orders")
async def test_async(session):
    await session.get("/orders")
def test_helper(api):
    place(api)
def no_test(api):
    api.get("/orders")
def test_no_fixture(cache):
    cache.get("/orders")
-- tests/test_own.py --
import pytest
@pytest.fixture
def api():
    return {}
def test_shadowed(api):
    api.get("/orders")
`,
    `tests/test_orders.py#test_list -> shop.py#orders [GET /orders]
     tests/test_orders.py#test_renamed -> shop.py#create [POST /orders]
     tests/test_orders.py#test_async -> shop.py#orders [GET /orders]
     tests/test_orders.py#place -> shop.py#create [POST /orders]`,
  ));

test("a field that a record leaves blank is no empty segment", () =>
  expectLinks(
    `${FASTAPI}@app.get("/orders/{slug}")
def show(): ...
-- test_show.py --
from fastapi.testclient import TestClient
from pydantic import BaseModel
class Order(BaseModel):
    name: str
    slug: str = ""
def test_made():
    TestClient(None).get(f"/orders/{Order(name='a').slug}")
def test_typed(order: Order):
    TestClient(None).get(f"/orders/{order.slug}")
`,
    `test_show.py#test_made -> shop.py#show [GET /orders/{slug}]
     test_show.py#test_typed -> shop.py#show [GET /orders/{slug}]`,
  ));

test("a link follows a fixture that appears, changes and goes", async () => {
  const project = projectFor("none", `${FASTAPI}-- tests/test_a.py --\ndef test_a(api):\n    api.get("/orders")\n`);
  const fixture = (result) =>
    `import pytest\nfrom starlette.testclient import TestClient\n@pytest.fixture\ndef api():\n    return ${result}\n`;
  const link = ["tests/test_a.py#test_a -> shop.py#orders [GET /orders]"];
  expect(linksIn(await project.graph())).toEqual([]);
  for (const [files, links] of [
    [{ "conftest.py": fixture("TestClient(None)") }, link],
    [{ "tests/conftest.py": "import pytest\n@pytest.fixture\ndef api():\n    return {}\n" }, []],
    [{ "tests/conftest.py": "" }, link],
    [{ "conftest.py": fixture("{}") }, []],
  ]) {
    project.write(files);
    expect(linksIn(await project.graph())).toEqual(links);
  }
});

test("Flask's client, from a fixture of the application", () =>
  expectLinks(
    `-- blog/__init__.py --
from flask import Flask
def create_app():
    app = Flask(__name__)
    @app.route("/posts", methods=["POST"])
    def publish(): ...
    return app
-- tests/conftest.py --
import pytest
from blog import create_app
@pytest.fixture
def app():
    yield create_app()
@pytest.fixture
def browser(app):
    return app.test_client()
-- tests/test_blog.py --
from flask import url_for
def test_publish(browser):
    browser.post(url_for("publish"))
def test_own(app):
    with app.test_client() as client:
        client.open("/posts", method="POST")
def test_look_alike(app):
    app.config.get("/posts")
`,
    `tests/test_blog.py#test_publish -> blog/__init__.py#create_app.publish [POST /posts]
     tests/test_blog.py#test_own -> blog/__init__.py#create_app.publish [POST /posts]`,
  ));

test("Django's clients: a test case's, the REST framework's and pytest-django's", () =>
  expectLinks(
    `-- shop/urls.py --
from django.urls import path
def cart(request): ...
urlpatterns = [path("cart/", cart, name="cart")]
-- shop/testing.py --
from django.test import TestCase
class ShopCase(TestCase):
    url = "/cart/"
-- shop/tests/test_cart.py --
from django.urls import reverse
from rest_framework.test import APIClient, APITestCase
from shop.testing import ShopCase
class CartTests(ShopCase):
    def test_show(self):
        self.client.get(self.url)
class ApiTests(APITestCase):
    def test_post(self):
        self.client.post(reverse("cart"))
class Other:
    def test_look_alike(self):
        self.client.get("/cart/")
def test_made():
    APIClient().put("/cart/")
def test_given(admin_client):
    getattr(admin_client, pick())("/cart/")
`,
    `shop/tests/test_cart.py#CartTests.test_show -> shop/urls.py#cart [GET /cart/]
     shop/tests/test_cart.py#ApiTests.test_post -> shop/urls.py#cart [POST /cart/]
     shop/tests/test_cart.py#test_made -> shop/urls.py#cart [PUT /cart/]
     shop/tests/test_cart.py#test_given -> shop/urls.py#cart [ANY /cart/]`,
  ));

test("Go's httptest", () =>
  expectLinks(
    `-- go.mod --
module shop
-- shop.go --
package shop
import "net/http"
func index(w http.ResponseWriter, r *http.Request) {}
func create(w http.ResponseWriter, r *http.Request) {}
func routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", index)
	mux.HandleFunc("POST /orders", create)
	return mux
}
-- shop_test.go --
package shop
import ("net/http"; "net/http/httptest"; "testing")
func TestRecorded(t *testing.T) { routes().ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/orders", nil)) }
func TestServed(t *testing.T) {
	ts := httptest.NewServer(routes())
	ts.Client().Post(ts.URL+"/orders", "", nil)
}
func TestPlain(t *testing.T) {
	ts := httptest.NewServer(routes())
	http.Post(ts.URL+"/orders", "", nil)
}
func TestDirect(t *testing.T) { create(httptest.NewRecorder(), httptest.NewRequest("GET", "/", nil)) }
`,
    `shop_test.go#TestRecorded -> shop.go#create [POST /orders]
     shop_test.go#TestServed -> shop.go#create [POST /orders]
     shop_test.go#TestPlain -> shop.go#create [POST /orders]`,
  ));

test("Laravel's test cases and Pest's closures, by path and by name", () =>
  expectLinks(
    `-- routes/api.php --
<?php
use App\\Orders;
Route::name('shop.')->group(function () {
    Route::apiResource('orders', Orders::class);
    Route::group(['as' => 'pay.'], function () {
        Route::post('pay', [Orders::class, 'pay'])->name('now');
    });
});
-- app/Orders.php --
<?php
namespace App;
class Orders { function index() {} function show() {} function pay() {} }
-- tests/TestCase.php --
<?php
namespace Tests;
use Illuminate\\Foundation\\Testing\\TestCase as Base;
abstract class TestCase extends Base {}
-- tests/OrdersTest.php --
<?php
namespace Tests;
class OrdersTest extends TestCase {
    function testIndex() { $this->actingAs($user)->getJson('/api/orders')->assertOk(); }
    function testShow() { $this->json('GET', route('shop.orders.show', 1)); }
    function testLookAlike() { $this->cache->get('/api/orders'); }
}
-- tests/PayTest.php --
<?php
it('pays', function () { $this->postJson(route('shop.pay.now')); });
`,
    `tests/OrdersTest.php#OrdersTest.testIndex -> app/Orders.php#Orders.index [GET /api/orders]
     tests/OrdersTest.php#OrdersTest.testShow -> app/Orders.php#Orders.show [GET /api/orders/{id}]
     tests/PayTest.php -> app/Orders.php#Orders.pay [POST /api/pay]`,
  ));
