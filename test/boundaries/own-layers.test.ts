// Values are followed through the project's own subclasses, wrappers, factories and branches.
import { test } from "vitest";
import { expectLinks } from "../support/links.js";
import { expectRoutes } from "../support/routes.js";

const SERVER = `-- api.py --
from fastapi import FastAPI
app = FastAPI()
${["tags", "users"]
  .map(
    (name) => `@app.get("/api/${name}")
def list_${name}(): ...
@app.post("/api/${name}")
def add_${name}(): ...
@app.get("/api/${name}/{id}")
def read_${name}(id): ...
@app.delete("/api/${name}/{id}")
def drop_${name}(id): ...
@app.post("/api/${name}/{id}/merge")
def merge_${name}(id): ...
`,
  )
  .join("")}`;
const to = (verb, name) => {
  const [method, tail] = {
    list: ["GET", ""],
    add: ["POST", ""],
    read: ["GET", "/{id}"],
    drop: ["DELETE", "/{id}"],
    merge: ["POST", "/{id}/merge"],
  }[verb];
  return `api.py#${verb}_${name} [${method} /api/${name}${tail}]`;
};

test("an inherited request starts where its receiver is known, and an unused one has no link", () =>
  expectLinks(
    `${SERVER}-- base.ts --
export abstract class Service {
  protected name: string;
  protected url(id: number = null, action?: string) {
    let url = \`/api/\${this.name}/\`;
    if (id !== null) url += \`\${id}/\`;
    if (action) url += action;
    return url;
  }
  list() { return fetch(this.url()); }
  all() { return this.list(); }
  get(id: number) { return fetch(this.url(id)); }
  drop(item: { id: number }) { return fetch(this.url(item.id), { method: "DELETE" }); }
}
export abstract class Page {
  protected service: Service;
  onInit() { this.load(); }
  load() { return this.service.get(1); }
}
-- services.ts --
import { Page, Service } from "./base";
export class Tags extends Service {
  constructor() { super(); this.name = "tags"; }
  merge(id: number) { return fetch(this.url(id, "merge"), { method: "POST" }); }
}
export class Cached extends Service { protected name = "tags"; list() { return null; } }
export const showCached = (cached: Cached) => cached.all();
export class Users extends Service { protected name = "users"; }
export class TagsPage extends Page { protected service = new Tags(); }
const refresh = (service: Service) => service.all();
export const showUsers = (users: Users) => refresh(users);
`,
    `services.ts#Tags.merge -> ${to("merge", "tags")}
    services.ts#showUsers -> ${to("list", "users")}
    base.ts#Page.load -> ${to("read", "tags")}`,
  ));

test("instances that are given their paths, a default that a subclass overrides, and getters", () =>
  expectLinks(
    `${SERVER}-- web.ts --
class Resource {
  constructor(private path: string) {}
  list() { return fetch(this.path); }
  add() { return fetch(this.path, { method: "POST" }); }
}
const tags = new Resource("/api/tags");
const users = new Resource("/api/users");
export const showTags = () => tags.list();
export const signUp = () => users.add();
class Model {
  get kind() { return "tags"; }
  save(id: string) { return fetch(\`/api/\${this.kind}/\${id}/merge\`, { method: "POST" }); }
}
class User extends Model { get kind() { return "users"; } }
export const saveUser = () => new User().save("1");
`,
    `web.ts#showTags -> ${to("list", "tags")}
    web.ts#signUp -> ${to("add", "users")}
    web.ts#saveUser -> ${to("merge", "users")}`,
  ));

test("request builders, whose subclasses inherit the constructor", () =>
  expectLinks(
    `${SERVER}-- builders.ts --
abstract class Builder {
  private url: string;
  constructor(path: string) { this.url = "/api/" + path; }
  withBody(body: unknown): this { return this; }
  protected request(method: string) { return fetch(this.url, { method }); }
}
export class Get extends Builder { send() { return this.request("GET"); } }
export class Post extends Builder { send() { return this.request("POST"); } }
-- web.ts --
import { Get, Post } from "./builders";
export const showTags = () => new Get("tags").send();
export const signUp = () => new Post("users").withBody({}).send();
`,
    `web.ts#showTags -> ${to("list", "tags")}
    web.ts#signUp -> ${to("add", "users")}`,
  ));

test("an object known by its type was not made by a sibling class's construction", () =>
  expectLinks(
    `${SERVER}-- web.ts --
class Store { constructor(private path: string) {} add() { return fetch(this.path, { method: "POST" }); } }
class Model { constructor(protected store: Store) {} save() { return this.store.add(); } }
class Tag extends Model {}
class User extends Model {}
export const all = [new Tag(new Store("/api/tags")), new User(new Store("/api/users"))];
export const saveTag = () => { const tag: Tag = load(); return tag.save(); };
`,
    `web.ts#saveTag -> ${to("add", "tags")}`,
  ));

test("closures keep what their factory was given, and hooks hand them on", () =>
  expectLinks(
    `${SERVER}-- client.ts --
import axios from "axios";
import { useCallback } from "react";
const verb = (method: string) => (path: string) => fetch("/api" + path, { method });
export const get = verb("GET");
export const post = verb("POST");
const send = (method, ...rest) => axios[method](...rest);
export function useApi() {
  return { remove: useCallback((path) => send("delete", path.startsWith("http") ? path : "/api" + path), []) };
}
-- page.tsx --
import { get, post, useApi } from "./client";
export const showTags = () => get("/tags");
export const signUp = () => post("/users");
export function Row({ id }) {
  const { remove: drop } = useApi();
  return <a onClick={() => drop("/tags/" + id)} />;
}
const Table = ({ source }) => get(source);
export const Users = () => <Table source="/users" />;
`,
    `page.tsx#showTags -> ${to("list", "tags")}
    page.tsx#signUp -> ${to("add", "users")}
    page.tsx#Row -> ${to("drop", "tags")}
    page.tsx#Users -> ${to("list", "users")}`,
  ));

test("a factory's methods are like a class's, also with the transport handed in", () =>
  expectLinks(
    `${SERVER}-- client.ts --
const send = (fetcher, url, method) => fetcher(url, { method });
const endpoint = (fetcher, url) => ({ list: () => send(fetcher, url, "GET"), add: () => send(fetcher, url, "POST") });
export function useClient(options) {
  const fetcher = options.fetch ?? globalThis.fetch;
  return { tags: endpoint(fetcher, "/api/tags"), users: endpoint(fetcher, "/api/users") };
}
-- page.ts --
import { useClient } from "./client";
export const showTags = () => useClient({}).tags.list();
export const signUp = () => useClient({}).users.add();
-- Tags.vue --
<script>
export default { methods: { add() { return this.$axios.$post("/api/tags"); } } };
</script>
`,
    `page.ts#showTags -> ${to("list", "tags")}
    page.ts#signUp -> ${to("add", "users")}
    Tags.vue#default.methods.add -> ${to("add", "tags")}`,
  ));

test("arguments decide branches, and a variable that a template may set does not", () =>
  expectLinks(
    `${SERVER}-- web.ts --
import axios from "axios";
function call(method: string, path: string) {
  switch (method) {
    case "GET": return axios.get(path);
    default: return axios.post(path);
  }
}
function address(id?: string) {
  if (!id) return "/api/users";
  return "/api/users/" + id;
}
export const addTag = () => call("POST", "/api/tags");
export const showUser = (user) => call("GET", address(user.id));
const form = { id: "" };
export const dropUser = () => axios.delete(\`/api/users/\${form.id}\`);
export function dropTag() { const { id } = form; return axios.delete(\`/api/tags/\${id}\`); }
const config = { url: "unset" };
export const set = (key, value) => { config[key] = value; };
const setting = (key) => config[key];
export const bySetting = () => axios.get(setting("url") + "api/users");
let mode = "list";
let chosen = "";
export const onClick = () => (mode === "one" ? fetch("/api/tags/" + chosen) : null);
-- cli.py --
import requests
def call(path, body=None):
    if body is None:
        return requests.get("http://localhost" + path)
    return requests.post("http://localhost" + path, json=body)
def show(): call("/api/tags")
def add(user): call("/api/users", body=user)
`,
    `web.ts#addTag -> ${to("add", "tags")}
    web.ts#showUser -> ${to("read", "users")}
    web.ts#dropUser -> ${to("drop", "users")}
    web.ts#dropTag -> ${to("drop", "tags")}
    web.ts#bySetting -> ${to("list", "users")}
    web.ts#onClick -> ${to("read", "tags")}
    cli.py#show -> ${to("list", "tags")}
    cli.py#add -> ${to("add", "users")}`,
  ));

test("a caller's word reaches its own route, beside one with a parameter", () =>
  expectLinks(
    `-- server.js --
const app = require("express")();
function saved() {}
function funnel() {}
app.get("/reports/funnel", funnel);
app.get("/reports/:id", saved);
-- web.js --
const report = (kind) => fetch("/reports/" + kind);
export const showFunnel = () => report("funnel");
`,
    "web.js#showFunnel -> server.js#funnel [GET /reports/funnel]",
  ));

test("a store takes its path from its model's name", () =>
  expectLinks(
    `${SERVER}-- store.ts --
import { lowerFirst } from "lodash";
import pluralize from "pluralize";
abstract class Store {
  endpoint: string;
  constructor(model: { modelName: string }) { if (!this.endpoint) this.endpoint = pluralize(lowerFirst(model.modelName)); }
  list() { return fetch("/api/" + this.endpoint); }
}
class Tag { static modelName = "Tag"; }
class User { static modelName = "User"; }
export class Tags extends Store { constructor() { super(Tag); } }
export class Users extends Store { constructor() { super(User); } }
export const show = (tags: Tags) => tags.list();
export const table = (users: Users) => useTable({ load: users.list });
`,
    `store.ts#show -> ${to("list", "tags")}
    store.ts#table -> ${to("list", "users")}`,
  ));

test("subclasses of routers, at any distance from the framework", () =>
  expectRoutes(
    `-- shop/base.py --
from fastapi import APIRouter
class Guarded(APIRouter):
    def __init__(self, prefix="", **options):
        super().__init__(prefix="/v1" + prefix, **options)
-- shop/staff.py --
from .base import Guarded
class Staff(Guarded):
    def __init__(self, *args, **options):
        Guarded.__init__(self, *args, **options)
-- shop/routers.py --
from .staff import Staff
jars = Staff(prefix="/jars")
lids = Staff("/lids")
-- shop/views.py --
from .routers import jars, lids
@jars.get("/all")
def all_jars(): ...
@lids.get("/all")
def all_lids(): ...
-- shop/main.py --
from fastapi import FastAPI
from .routers import lids
import shop.routers as all_routers
app = FastAPI()
app.include_router(all_routers.jars, prefix="/a")
app.include_router(lids, prefix="/b")
-- users.ts --
import Router from "@koa/router";
import Koa from "koa";
class Users extends Router {
  constructor() {
    super({ prefix: "/users" });
    this.get("/me", this.me);
  }
  me() {}
}
new Koa().use(new Users().routes());
`,
    `GET /a/v1/jars/all -> shop/views.py#all_jars [GET /a/v1/jars/all]
    GET /b/v1/lids/all -> shop/views.py#all_lids [GET /b/v1/lids/all]
    GET /b/v1/jars/all
    GET /users/me -> users.ts#Users.me [GET /users/me]
    GET /me`,
  ));

test("a subclass that rewrites each path, in a program whose folder has an __init__.py", () =>
  expectRoutes(
    `-- app/__init__.py --
-- app/settings.py --
ROOT = "/v1"
-- app/notes.py --
class Notes:
    def get(self): ...
-- app/web/__init__.py --
-- app/web/api.py --
from flask_restful import Api
import notes
import settings as config
class Scoped(Api):
    def add_scoped(self, resource, *paths):
        self.add_resource(resource, *[config.ROOT + path for path in paths])
api = Scoped()
api.add_scoped(notes.Notes, "/notes", "/memos")
-- app/main.py --
import notes, settings, web.api
`,
    `GET /v1/notes -> app/notes.py#Notes.get [GET /v1/notes]
    GET /v1/memos -> app/notes.py#Notes.get [GET /v1/memos]
    GET /notes`,
  ));

test("the project's own decorators", () =>
  expectRoutes(
    `-- marks.py --
def guarded(method, path):
    def decorator(func):
        return method(path)(requires("login")(func))
    return decorator
-- api.py --
from fastapi import FastAPI
from marks import guarded
app = FastAPI()
def admin(path):
    return app.get("/admin" + path)
def listed(path):
    def add(func):
        app.add_api_route(path, func)
        return func
    return add
@guarded(app.get, "/roms")
def roms(): ...
@guarded(app.post, "/saves")
def save(): ...
@admin("/logs")
def logs(): ...
@listed("/a")
def first(): ...
@listed("/b")
def second(): ...
`,
    `GET /roms -> api.py#roms [GET /roms]
    POST /saves -> api.py#save [POST /saves]
    GET /saves
    GET /admin/logs -> api.py#logs [GET /admin/logs]
    GET /a -> api.py#first [GET /a]
    GET /b -> api.py#second [GET /b]`,
  ));

test("the REST framework: a router that is spread, nested or subclassed, and actions with further verbs", () =>
  expectRoutes(
    `-- views.py --
from typing import Generic
from rest_framework import viewsets
from rest_framework.decorators import action
class Books(viewsets.ReadOnlyModelViewSet, Generic[int]):
    @action(detail=True, methods=["post"])
    def lend(self, request, pk): ...
    @lend.mapping.delete
    def take_back(self, request, pk): ...
class Pages(viewsets.ViewSet):
    def list(self, request): ...
-- urls.py --
from django.urls import include, path
from rest_framework.routers import DefaultRouter
from rest_framework_nested.routers import NestedSimpleRouter
from views import Books, Pages
class Versioned(DefaultRouter):
    def register(self, prefix, viewset):
        super().register("v2/" + prefix, viewset)
router = Versioned()
router.register("books", Books)
pages = NestedSimpleRouter(router, "v2/books", lookup="book")
pages.register("pages", Pages)
urlpatterns = [path("api/", include([*router.urls, *pages.urls])), path("loans/<uuid:pk>/", Pages.as_view({"get": "list"}))]
`,
    `GET /api/v2/books/ -> views.py#Books [GET /api/v2/books/]
    POST /api/v2/books/
    GET /api/books/
    GET /loans/overdue/
    GET /loans/0a1b-2c/ -> views.py#Pages.list [GET /loans/<uuid:pk>/]
    POST /api/v2/books/1/lend/ -> views.py#Books.lend [POST /api/v2/books/{pk}/lend/]
    DELETE /api/v2/books/1/lend/ -> views.py#Books.take_back [DELETE /api/v2/books/{pk}/lend/]
    GET /api/v2/books/1/pages/ -> views.py#Pages.list [GET /api/v2/books/{parent}/pages/]`,
  ));

test("requests that are put together in steps, wrapped, or given a base by an interceptor", () =>
  expectLinks(
    `${SERVER}-- web.ts --
import { useQuery } from "@tanstack/react-query";
import axios from "axios";
const plain = axios.create();
plain.interceptors.request.use(addBase);
export const intercepted = () => plain.get("/tags");
export function inSteps() {
  const config = { method: "POST" };
  config.url = "/api/tags";
  return axios.request(config);
}
const get = withRetry((path) => fetch("/api" + path));
export const wrapped = () => get("/users");
export const byKey = (id) => useQuery({ queryKey: ["/api/users", id] });
export const byFunction = () => useQuery({ queryKey: ["/api/users"], queryFn: () => [] });
`,
    `web.ts#intercepted -> ${to("list", "tags")} ?
    web.ts#inSteps -> ${to("add", "tags")}
    web.ts#wrapped -> ${to("list", "users")}
    web.ts#byKey -> ${to("read", "users")}`,
  ));

test("routes from tables, computed verbs and a decorator that holds Nest's", () =>
  expectRoutes(
    `-- app.ts --
import { applyDecorators, Controller, Get } from "@nestjs/common";
import express from "express";
const app = express();
function a() {}
function b() {}
function c() {}
Object.entries({ "/a": a, "/b": b }).forEach(([path, handler]) => app.get(path, handler));
const route = (verb, path, handler) => app[verb](path, handler);
route("post", "/c", c);
const Api = (path) => applyDecorators(Controller("api/" + path));
@Api("bins") export class Bins { @Get("all") all() {} }
`,
    `GET /a -> app.ts#a [GET /a]
    GET /b -> app.ts#b [GET /b]
    POST /c -> app.ts#c [POST /c]
    GET /c
    GET /api/bins/all -> app.ts#Bins.all [GET /api/bins/all]
    GET /all`,
  ));

test("what is changed between making a request's parts and sending it", () =>
  expectLinks(
    `${SERVER}-- web.ts --
import axios from "axios";
function send(url: string, body?: object) {
  const init: any = { method: "GET" };
  if (body) init.method = "POST";
  return fetch(url, init);
}
export const show = () => send("/api/users");
export const add = () => send("/api/users", {});
export function drop(id, init = {}) {
  const options = { ...init };
  options.method = "DELETE";
  const parts = ["/api", "tags"];
  parts.push(id);
  return fetch(parts.join("/"), options);
}
export function byUrl(id) {
  const url = new URL("/api/users", location.origin);
  url.pathname += "/" + id;
  return fetch(url);
}
const rebased = axios.create({ baseURL: "/api/users" });
rebased.defaults.baseURL = "/api/tags";
export const byDefaults = (id) => rebased.get("/" + id + "?full");
const scoped = axios.create({ baseURL: "/api" });
scoped.interceptors.request.use((config) => { config.url = "/users/1" + config.url; return config; });
export const byInterceptor = () => scoped.post("/merge");
class Api {
  path = "/api/users";
  constructor(options) { Object.assign(this, options); }
  list() { return fetch(this.path); }
}
export const byOptions = () => new Api({ path: "/api/tags" }).list();
-- cli.py --
import requests
class Api(requests.Session):
    def request(self, method, url, **options):
        return super().request(method, "http://localhost/api" + url, **options)
def add(): Api().post("/tags")
`,
    `web.ts#show -> ${to("list", "users")}
    web.ts#add -> ${to("add", "users")}
    web.ts#drop -> ${to("drop", "tags")}
    web.ts#byUrl -> ${to("read", "users")}
    web.ts#byDefaults -> ${to("read", "tags")}
    web.ts#byInterceptor -> ${to("merge", "users")} ?
    web.ts#Api.list -> ${to("list", "tags")}
    cli.py#add -> ${to("add", "tags")}`,
  ));

test("a parameter that is registered first may take a later route's word", () =>
  expectLinks(
    `-- urls.py --
from django.urls import path
def by_slug(request, slug): ...
def new(request): ...
def first(request): ...
urlpatterns = [path("p/first/", first), path("p/<slug:slug>/", by_slug), path("p/new/", new)]
-- web.ts --
export const a = () => fetch("/p/first/");
export const b = () => fetch("/p/new/");
`,
    `web.ts#a -> urls.py#first [GET /p/first/]
    web.ts#b -> urls.py#by_slug [GET /p/<slug:slug>/] ?
    web.ts#b -> urls.py#new [GET /p/new/] ?`,
  ));

test("a function that every Vue component is given", () =>
  expectLinks(
    `-- api.js --
import express from "express";
express().get("/orders", function list() {});
-- web/http.js --
export const load = (path) => fetch(path);
export const ask = (path) => fetch(path);
-- web/main.js --
import Vue from "vue";
import { ask, load } from "./http";
Vue.prototype.load = load;
function Other() {}
Other.prototype.ask = ask;
-- web/Orders.vue --
<script>
export default { methods: { show() { this.load("/orders"); }, alike() { this.ask("/orders"); } } };
</script>
`,
    "web/Orders.vue#default.methods.show -> api.js#list [GET /orders]",
  ));
