// Which tests a change selects, where each of them loads a whole application.
import { selects } from "./repository.js";

selects(
  "Express and supertest",
  "none",
  `-- package.json --
{ "name": "node" }
-- app.ts --
import express from "express";
import { admin } from "./admin";
export function total() { return "total"; }
function list() { return total(); }
function create() { return "create"; }
function log() { return "log"; }
export function build() {
  const app = express();
  app.use(log);
  app.get("/orders", list);
  app.post("/orders", create);
  app.get("/health", () => {
    return "healthy";
  });
  app.get("/status", (request, response) => response.redirect("/health"));
  app.use("/admin", admin);
  return app;
}
-- admin.ts --
import { Router } from "express";
export const admin = Router();
function audit() { return "audit"; }
admin.get("/health", audit);
-- list.test.ts --
import request from "supertest";
import { build } from "./app";
test("GET /orders", () => request(build()).get("/orders"));
-- create.test.ts --
import request from "supertest";
import { build } from "./app";
const app = build();
test("creates", () => request(app).post("/orders"));
-- status.test.ts --
import request from "supertest";
import { build } from "./app";
test("redirects", () => request(build()).get("/status").redirects(1));
-- mixed.test.ts --
import request from "supertest";
import { build } from "./app";
test("one", () => request(build()).post("/orders"));
test("two", () => probe("/health"));
-- alone.test.ts --
import request from "supertest";
import { admin } from "./admin";
test("audits", () => request(serve(admin)).get("/health"));
-- computed.test.ts --
import request from "supertest";
import { build } from "./app";
test.each(pages)("loads", (page) => request(build()).get(page));
-- crawl.test.ts --
import { build } from "./app";
test("crawls", () => crawl(build()));
-- total.test.ts --
import { total } from "./app";
test("adds", () => total());
`,
  [
    ["a handler that a factory registers", "app.ts", '"create"', "computed crawl create mixed"],
    ["what a handler calls", "app.ts", '"total"', "computed crawl list total"],
    ["an inline handler, which another redirects to", "app.ts", '"healthy"', "alone computed crawl mixed status"],
    ["the handler of a router that a test takes by itself", "admin.ts", '"audit"', "alone computed crawl"],
    ["Express's middleware", "app.ts", '"log"', "alone computed crawl create list mixed status"],
  ],
);

selects(
  "FastAPI and pytest's fixtures",
  "pyright",
  `-- pyproject.toml --
-- shop.py --
from fastapi import FastAPI

app = FastAPI()

@app.middleware("http")
def timing():
    return "timing"

@app.post("/login")
def login():
    return "login"

@app.get("/carts")
def carts():
    return "carts"

class Cart:
    def __init__(self):
        self.state = "empty"

@app.put("/carts")
def replace():
    build(Cart)
    return "replace"
-- tests/conftest.py --
import pytest
from fastapi.testclient import TestClient
from shop import app

@pytest.fixture
def client():
    return TestClient(app, follow_redirects=True)

@pytest.fixture
def token(client):
    return client.post("/login")
-- tests/test_carts.py --
def test_carts(client):
    client.get("/carts")
-- tests/test_token.py --
def test_token(token):
    assert token
-- tests/test_methods.py --
def test_methods(client, method):
    client.request(method, "/carts")
-- tests/test_fuzz.py --
def test_known(client):
    client.get("/carts")

def test_fuzz(client):
    fuzz(client)
-- tests/test_unit.py --
def test_unit():
    assert 1
`,
  [
    ["a decorated handler", "shop.py", '"carts"', "carts fuzz methods"],
    ["a handler that only a computed method reaches", "shop.py", '"replace"', "fuzz methods"],
    ["the constructor of a class that a handler hands on", "shop.py", '"empty"', "fuzz methods"],
    ["a handler that a fixture requests", "shop.py", '"login"', "fuzz token"],
    ["FastAPI's middleware", "shop.py", '"timing"', "carts fuzz methods token unit"],
    ["the fixture of the client", "tests/conftest.py", "True", "carts fuzz methods token"],
  ],
);

selects(
  "Django",
  "pyright",
  `-- pyproject.toml --
-- blog/settings.py --
MIDDLEWARE = ["blog.middleware.locale"]
-- blog/middleware.py --
def locale(handler):
    return "locale"
-- blog/views.py --
from django.views import View

class Posts(View):
    page_size = 10

    def get(self, request):
        return "all posts"

    def post(self, request):
        return "new post"

def about(request):
    return request.GET.get("about us")

def old(request):
    return redirect("about")

def staff_only(view):
    return view or "staff"
-- blog/urls.py --
from django.urls import path
from blog.views import Posts, about, old, staff_only

urlpatterns = [path("posts/", Posts.as_view()), path("about/", staff_only(about), name="about"), path("old/", old)]
-- blog/test_read.py --
def test_read(client):
    client.get("/posts/")
-- blog/test_write.py --
def test_write(client):
    client.post("/posts/")
-- blog/test_old.py --
def test_old(client):
    client.get("/old/", follow=True)
-- blog/test_about.py --
def test_about(client):
    client.get("/about/")
`,
  [
    ["a method of a view", "blog/views.py", '"new post"', "write"],
    ["a method with an everyday name", "blog/views.py", '"all posts"', "read"],
    ["a view that another redirects to by name", "blog/views.py", '"about us"', "about old"],
    ["a field of a view", "blog/views.py", "10", "read write"],
    ["what the routes are built with", "blog/views.py", '"staff"', "about old read write"],
    ["Django's middleware", "blog/middleware.py", '"locale"', "about old read write"],
  ],
);

selects(
  "Laravel",
  "phpantom_lsp",
  `-- composer.json --
{}
-- bootstrap/app.php --
<?php
use App\\Locale;
return configure()->withMiddleware(Locale::class);
-- routes/web.php --
<?php
use App\\Books;
Route::get('/books', [Books::class, 'index']);
Route::post('/books', [Books::class, 'store']);
-- app/Locale.php --
<?php
namespace App;
class Locale implements Middleware { function handle() { return 'en'; } }
-- app/Books.php --
<?php
namespace App;
class Books {
    function index() { return 'all'; }
    function store() { return 'new'; }
}
-- tests/IndexTest.php --
<?php
it('lists', function () { $this->get('/books'); });
-- tests/StoreTest.php --
<?php
it('stores', function () { $this->post('/books'); });
`,
  [
    ["an action that a string names", "app/Books.php", "'new'", "StoreTest"],
    ["Laravel's middleware", "app/Locale.php", "'en'", "IndexTest StoreTest"],
  ],
);

selects(
  "Go",
  "go",
  `-- go.mod --
module shop

go 1.22
-- shop.go --
package shop

import "net/http"

type server struct{}

func (s *server) list(w http.ResponseWriter, r *http.Request) { println("list") }

func (s *server) create(w http.ResponseWriter, r *http.Request) { println("create") }

func logged(next http.Handler) http.Handler { println("log"); return next }

func routes() http.Handler {
	s, mux := &server{}, http.NewServeMux()
	mux.HandleFunc("GET /orders", s.list)
	mux.HandleFunc("POST /orders", s.create)
	return logged(mux)
}
-- list_test.go --
package shop

import ("net/http/httptest"; "testing")

func TestList(t *testing.T) { routes().ServeHTTP(nil, httptest.NewRequest("GET", "/orders", nil)) }
-- create_test.go --
package shop

import ("net/http/httptest"; "testing")

func TestCreate(t *testing.T) { routes().ServeHTTP(nil, httptest.NewRequest("POST", "/orders", nil)) }
`,
  [
    ["a handler", "shop.go", '"create"', "create_test"],
    ["middleware", "shop.go", '"log"', "create_test list_test"],
  ],
);

selects(
  "NestJS",
  "none",
  `-- package.json --
{ "name": "nest" }
-- orders.ts --
import { Controller, Get, Injectable, Module, Post } from "@nestjs/common";
@Injectable()
export class Store {
  all() { return "all"; }
}
@Controller("orders")
export class Orders {
  constructor(private store: Store) {}
  @Get() list() { return this.store.all(); }
  @Post() create() { return "new"; }
}
export class Guard implements CanActivate {
  canActivate() { return "allowed"; }
}
@Module({ controllers: [Orders], providers: [Store, Guard] })
export class AppModule {}
-- test/list.e2e-spec.ts --
import * as request from "supertest";
import { AppModule } from "../orders";
let app;
beforeAll(async () => { app = await start(AppModule); });
it("lists", () => request(app.getHttpServer()).get("/orders"));
-- test/create.e2e-spec.ts --
import * as request from "supertest";
import { AppModule } from "../orders";
let app;
beforeAll(async () => { app = await start(AppModule); });
it("creates", () => request(app.getHttpServer()).post("/orders"));
-- test/schema.e2e-spec.ts --
import { AppModule } from "../orders";
it("fuzzes", () => fuzz(AppModule));
`,
  [
    ["a handler", "orders.ts", '"new"', "create schema"],
    ["a service's method", "orders.ts", '"all"', "list schema"],
    ["a guard", "orders.ts", '"allowed"', "create list schema"],
  ],
);

const modelTest = (name, model) => `-- tests/test_${name}.py --
from shop.models import ${model}
def test_it():
    ${model}.objects.create().delete()`;

selects(
  "signals that Django sends",
  "pyright",
  `-- shop/__init__.py --
-- shop/apps.py --
from django.apps import AppConfig
from django.db.models import signals as model_signals
class Shop(AppConfig):
    def ready(self):
        from . import signals
        from .models import Note
        model_signals.pre_save.connect(signals.connected, sender=Note)
-- shop/models.py --
from django.db import models
class Customer(models.Model): ...
class Order(models.Model):
    customer = models.ForeignKey(Customer, on_delete=models.CASCADE)
class Note(models.Model): ...
-- shop/signals.py --
from django.conf import settings
from django.db.models.signals import post_delete, post_save
from django.dispatch import Signal, receiver
from .models import Order
paid = Signal()
def helper(): return "helper"
@receiver([post_save, post_delete], sender=Order)
def by_class(**rest): return helper()
@receiver(post_save, sender="shop.Note")
def by_label(**rest): return "label"
def connected(**rest): return "connected"
@receiver(post_save)
def of_all(**rest): return "all"
@receiver(post_save, sender=settings.AUTH_USER_MODEL)
def of_users(**rest): return "users"
@receiver(paid)
def on_paid(**rest): return "own"
def pay(): paid.send(None)
${modelTest("order", "Order")}
${modelTest("customer", "Customer")}
${modelTest("note", "Note")}
-- tests/test_pay.py --
from shop.signals import pay
def test_it():
    pay()
`,
  [
    ["a sender, and what its fields name", "shop/signals.py", '"helper"', "customer order"],
    ["a sender by its label", "shop/signals.py", '"label"', "note"],
    ["connected in another file", "shop/signals.py", '"connected"', "note"],
    ["any sender", "shop/signals.py", '"all"', "customer note order pay"],
    ["an unknown sender", "shop/signals.py", '"users"', "customer note order pay"],
    ["the project's own signal", "shop/signals.py", '"own"', "pay"],
  ],
);

selects(
  "a template that takes a module whole",
  "none",
  `-- formats.ts --
export function asEuro() { return "euro"; }
-- Cell.vue --
<script setup>
import * as formats from "./formats";
</script>
<template><td>{{ formats[kind]() }}</td></template>
-- tests/cell.test.ts --
import Cell from "../Cell.vue";
it("shows", () => mount(Cell));
`,
  [["an export", "formats.ts", '"euro"', "cell"]],
);

selects(
  "a listener that has a linked sender",
  "none",
  `-- bus.js --
import { EventEmitter } from "node:events";
export const bus = new EventEmitter();
export function pay() { bus.emit("paid"); }
-- listen.js --
import { bus } from "./bus.js";
function onPaid() { return "thanks"; }
bus.on("paid", onPaid);
-- tests/sends.test.js --
import { pay } from "../bus.js";
it("pays", () => pay());
-- tests/loads.test.js --
import "../listen.js";
it("replays", () => replay());
-- tests/other.test.js --
it("adds", () => 1 + 1);
`,
  [["its senders, and all that loads it", "listen.js", '"thanks"', "loads sends"]],
);
