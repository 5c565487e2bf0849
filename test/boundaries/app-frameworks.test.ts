// The servers and clients of full-stack applications.
import { test } from "vitest";
import { expectLinks } from "../support/links.js";
import { expectRoutes } from "../support/routes.js";

test("Koa", () =>
  expectRoutes(
    `-- notes.ts --
import Router from "koa-router";
const router = new Router();
router.prefix("/notes");
export function show() {}
export function drop() {}
router.get("note", "/:id", auth(), show).del("/:id", drop);
export default router;
-- app.ts --
import Router from "@koa/router";
import Koa from "koa";
import mount from "koa-mount";
import notes from "./notes";
export function ping() {}
const root = new Router({ prefix: "/v1" });
root.post("ping.run", ping);
root.use("/", notes.routes());
const api = new Koa();
api.use(root.routes());
new Koa().use(mount("/api", api));
`,
    `GET /api/v1/notes/1 -> notes.ts#show [GET /api/v1/notes/:id]
    DELETE /api/v1/notes/1 -> notes.ts#drop [DELETE /api/v1/notes/:id]
    POST /api/v1/ping.run -> app.ts#ping [POST /api/v1/ping.run]
    GET /api/v1/1
    GET /v1/notes/1`,
  ));

test("NestJS: RouterModule, exclusions, versions and inherited handlers", () =>
  expectRoutes(
    `-- c.ts --
import { Controller, Get, VERSION_NEUTRAL, Version } from "@nestjs/common";
abstract class Crud { @Get() list() {} }
@Controller("bins") export class Bins extends Crud {}
@Controller("racks") export class Racks { @Version("2") @Get() all() {} }
@Controller() export class Health { @Version(VERSION_NEUTRAL) @Get("health") check() {} @Get("about") about() {} }
-- app.ts --
import { Module, VersioningType } from "@nestjs/common";
import { NestFactory, RouterModule } from "@nestjs/core";
import { Bins, Health, Racks } from "./c";
@Module({ controllers: [Bins] }) class BinModule {}
@Module({ controllers: [Racks] }) class RackModule {}
const routes = [{ path: "admin", children: [{ path: "stock", module: BinModule }, RackModule] }];
@Module({ imports: [RouterModule.register(routes)], controllers: [Health] }) class App {}
NestFactory.create(App).then((app) => {
  app.setGlobalPrefix("api", { exclude: ["health"] });
  app.enableVersioning({ type: VersioningType.URI, defaultVersion: "1" });
});
`,
    `GET /api/v1/admin/stock/bins -> c.ts#Crud.list [GET /api/v1/admin/stock/bins]
    GET /api/v2/admin/racks -> c.ts#Racks.all [GET /api/v2/admin/racks]
    GET /api/bins
    GET /health -> c.ts#Health.check [GET /health]
    GET /api/health
    GET /api/v1/about -> c.ts#Health.about [GET /api/v1/about]`,
  ));

test("Nuxt", () =>
  expectLinks(
    `-- server/api/plots/[id].get.ts --
export default defineEventHandler(() => 1);
-- server/api/plots/index.post.ts --
export default defineEventHandler(async () => {});
-- server/routes/feed.xml.ts --
export default eventHandler(() => 1);
-- server/routes/express.ts --
export default function router() {}
-- app/calls.ts --
const api = $fetch.create({ baseURL: "/api" });
export const show = (id) => useFetch(() => \`/api/plots/\${id}\`);
export const add = () => api("/plots", { method: "post" });
export const provided = (id) => useNuxtApp().$api("/plots/" + id);
export const feed = () => $fetch("/feed.xml");
export const none = (id) => [$fetch("/api/plots/" + id, { method: "DELETE" }), $fetch("/express")];
`,
    `app/calls.ts#show -> server/api/plots/[id].get.ts#default [GET /api/plots/[id]]
    app/calls.ts#add -> server/api/plots/index.post.ts#default [POST /api/plots]
    app/calls.ts#provided -> server/api/plots/[id].get.ts#default [GET /api/plots/[id]] ?
    app/calls.ts#feed -> server/routes/feed.xml.ts#default [GET /feed.xml]`,
  ));

test("SvelteKit, with a back end behind it", () =>
  expectLinks(
    `-- web/src/routes/(app)/[[lang]]/api/trips/[id=int]/+server.ts --
export const GET = async (event) => event.fetch(\`\${process.env.BACKEND}/api/trips/\${event.params.id}\`);
-- web/src/routes/trips/+page.ts --
export const load = ({ fetch, params }) => fetch("/api/trips/" + params.id);
-- web/src/routes/api/[...path]/+server.ts --
export const GET = ({ fetch, params }) => fetch(\`\${process.env.BACKEND}/api/\${params.path}\`);
-- api/partner.py --
import requests
def albums(server): requests.get(server.url + "/api/albums")
-- web/src/lib/store.ts --
export const gone = () => fetch("/api/gone");
function backend(path) {
  const [route, query] = path.split("?");
  return \`\${process.env.BACKEND}/\${route.startsWith("/") ? route.slice(1) : route}?\${query}\`;
}
export const viaHelper = (id) => fetch(backend(\`/api/trips/\${id}?full=1\`));
export const cached = (store) => store.fetch("/api/trips/1");
export const viaDefault = (get = fetch) => get("http://localhost:8000/api/trips/1");
-- api/main.py --
from ninja import NinjaAPI, Router
from django.urls import path
trips = Router()
@trips.get("/{id}")
def read(request, id): ...
api = NinjaAPI()
api.add_router("/trips", trips)
urlpatterns = [path("api/", api.urls)]
`,
    `web/src/routes/(app)/[[lang]]/api/trips/[id=int]/+server.ts#GET -> api/main.py#read [GET /api/trips/{id}]
    web/src/routes/trips/+page.ts#load -> web/src/routes/(app)/[[lang]]/api/trips/[id=int]/+server.ts#GET [GET /api/trips/[id=int]]
    web/src/lib/store.ts#viaHelper -> api/main.py#read [GET /api/trips/{id}]
    web/src/lib/store.ts#viaDefault -> api/main.py#read [GET /api/trips/{id}]`,
  ));

test("SWR, RTK Query, jQuery, XMLHttpRequest, VueUse, Hono's client and Nuxt's axios, to Astro's endpoints", () => {
  const [read, add] = ["GET", "POST"].map((verb) => `src/pages/api/notes.ts#${verb} [${verb} /api/notes]`);
  return expectLinks(
    `-- src/pages/api/notes.ts --
export function GET() {}
export function POST() {}
-- web.ts --
import { createApi, fetchBaseQuery } from "@reduxjs/toolkit/query/react";
import { useFetch } from "@vueuse/core";
import { hc } from "hono/client";
import useSWR from "swr";
export const bySwr = (ready) => useSWR(ready ? ["/api/notes", 1] : null);
const useGet = (url) => useSWR(url, fetcher);
export const byHook = () => useGet("/api/notes");
export const byKey = () => useSWR("api/notes", readCache);
export const byRtk = () => createApi({
  baseQuery: fetchBaseQuery({ baseUrl: "/api" }),
  endpoints: (build) => ({ add: build.mutation({ query: (body) => ({ url: "notes", method: "POST", body }) }) }),
});
export const byJquery = () => $.ajax({ url: "/api/notes", type: "POST" });
export const byXhr = () => new XMLHttpRequest().open("GET", "/api/notes");
export const byVueUse = () => useFetch("/api/notes").post({});
export const byHono = () => hc("/").api.notes.$get();
export const byNuxt = ({ $axios, $cache }) => [$axios.$post("/api/notes"), $cache.get("/api/notes")];
`,
    `web.ts#bySwr -> ${read}
    web.ts#byHook -> ${read}
    web.ts#byRtk.endpoints -> ${add}
    web.ts#byJquery -> ${add}
    web.ts#byXhr -> ${read}
    web.ts#byVueUse -> ${add}
    web.ts#byHono -> ${read}
    web.ts#byNuxt -> ${add}`,
  );
});

test("an integration's public host is not the project's own", () =>
  expectLinks(
    `-- server/oauth.js --
function token() {}
require("express")().post("/oauth/token", token);
-- plugins/tracker/login.js --
export const login = () => fetch("https://api.tracker.app/oauth/token", { method: "POST" });
-- mobile/login.js --
export const login = () => fetch("https://api.ourshop.app/oauth/token", { method: "POST" });
`,
    "mobile/login.js#login -> server/oauth.js#token [POST /oauth/token] ?",
  ));

test("a handler gets a client that middleware has left in the request's context", () =>
  expectLinks(
    `-- trpc.ts --
import { initTRPC } from "@trpc/server";
const t = initTRPC.create();
const root = t.router({
  list: t.procedure.query(() => []),
});
export const createCaller = t.createCallerFactory(root);
-- auth.ts --
import { createCaller } from "./trpc";
export const auth = async (c, next) => { c.set("api", createCaller({})); await next(); };
-- rest.ts --
import { Hono } from "hono";
import { auth } from "./auth";
const app = new Hono().use(auth);
app.get("/a", (c) => c.var.api.list());
app.get("/b", (c) => c.get("api").list());
app.get("/c", (c) => c.var.cache.list());
`,
    `rest.ts#GET /a -> trpc.ts#root.list [trpc list]
    rest.ts#GET /b -> trpc.ts#root.list [trpc list]`,
  ));

test("a generated client's path and method count, and its hooks are no requests", () =>
  expectLinks(
    `-- server.js --
function drop() {}
function add() {}
require("express")().delete("/api/notes/:id", drop).post("/api/notes/:id", add);
-- runtime.ts --
// This file is auto generated. Do not edit.
export class Base {
  request(context) { return this.send(context.path, { method: context.method }); }
  send(url, init) { return this.pipe(this.fetcher || fetch, url, init).then(() => this.hooks.post({ url: url, init })); }
}
export const example = { url: "/" };
-- api.ts --
import { Base } from "./runtime";
export class Api extends Base {
  destroy(id, overrides) {
    return this.request({
      path: "/api/notes/{id}".replace("{id}", id),
      method: "DELETE",
    }, overrides);
  }
}
`,
    "api.ts#Api.destroy -> server.js#drop [DELETE /api/notes/:id]",
  ));
