import { test } from "vitest";
import { expectRoutes } from "../support/routes.js";

test("Express", () =>
  expectRoutes(
    `-- app.js --
const express = require("express");
const cors = require("cors");
const { API } = require("./paths");
const app = express();
app.use(cors()).use(express.json());
app.use(API, cors(), require("./routes"));
require("./legacy")(app);
app.get(["/health", "/ready"], function (req, res) {});
app.get("/inline", (req, res) => res.end());
const cache = new Map();
cache.get("/cached", () => {});
-- paths.js --
module.exports = { API: "/api/v1" };
-- legacy.js --
const users = require("./users");
module.exports = function (app) { app.post("/login", users.login); };
-- users.js --
const catchAsync = (fn) => (req, res, next) => fn(req, res).catch(next);
exports.login = (req, res) => {};
exports.show = catchAsync(async (req, res) => {});
exports.remove = async (req, res) => {};
-- routes/index.js --
const router = require("express").Router();
const { OrderRoutes } = require("./orders");
[{ path: "/users", route: require("./users") }].forEach((each) => { router.use(each.path, each.route); });
router.use("/orders", new OrderRoutes().router);
module.exports = router;
-- routes/users.js --
const { Router } = require("express");
const users = require("../users");
const router = new Router();
router.route("/:id").get(users.show).delete(users.remove);
module.exports = router;
-- routes/orders.ts --
import { Router } from "express";
export class OrderRoutes {
  router = Router();
  constructor() {
    this.router.get("/", this.list.bind(this));
    this.router.post("/", [check, this.create]);
  }
  list() {}
  create = () => {};
}
function check() {}
`,
    `
    GET /api/v1/users/7 -> users.js#show [GET /api/v1/users/:id]
    DELETE /api/v1/users/7 -> users.js#remove [DELETE /api/v1/users/:id]
    GET /api/v1/orders -> routes/orders.ts#OrderRoutes.list [GET /api/v1/orders]
    POST /api/v1/orders -> routes/orders.ts#OrderRoutes.create [POST /api/v1/orders]
    POST /login -> users.js#login [POST /login]
    GET /ready -> app.js [GET /ready]
    GET /inline -> app.js#GET /inline [GET /inline]
    GET /login
    GET /users/7
    GET /cached
    `,
  ));

test("Fastify", () =>
  expectRoutes(
    `-- app.ts --
import Fastify from "fastify";
import users from "./users";
import { orders } from "./orders";
import { carts } from "./carts";
const app = Fastify({ logger: true });
app.register(async (api) => {
  api.register(users, { prefix: "/users" });
  await api.register(orders, { prefix: "/orders" });
  api.register(import("./tags"), { prefix: "/tags" });
  api.register(carts, { prefix: "/carts" });
}, { prefix: "/v1" });
-- users.ts --
import type { FastifyInstance } from "fastify";
export default async function users(app: FastifyInstance) {
  app.get<{ Params: { id: string } }>("/:id", { schema: {} }, show);
  app.route({ method: ["PUT", "PATCH"], url: "/:id", handler: update });
}
function show() {}
function update() {}
-- orders.ts --
import type { FastifyPluginAsync } from "fastify";
export const orders: FastifyPluginAsync = async (app) => {
  app.post("/", { handler: create });
};
function create() {}
-- tags.js --
export default async function (app) { app.get("/", list); }
function list() {}
-- carts.js --
export async function carts(app) { app.get("/", { schema: {} }, async () => []); }
`,
    `
    GET /v1/users/1 -> users.ts#show [GET /v1/users/:id]
    PATCH /v1/users/1 -> users.ts#update [PATCH /v1/users/:id]
    POST /v1/orders -> orders.ts#create [POST /v1/orders]
    GET /v1/tags -> tags.js#list [GET /v1/tags]
    GET /v1/carts -> carts.js#carts.GET / [GET /v1/carts]
    GET /v1/orders
    GET /users/1
    `,
  ));

test("Hono", () =>
  expectRoutes(
    `-- app.ts --
import { Hono } from "hono";
import books from "./books";
import { shelves } from "./shelves";
const app = new Hono<{ Bindings: object }>().basePath("/api");
app.route("/books", books).route("/", shelves);
-- books.ts --
import { Hono } from "hono";
const books = new Hono().get("/", list).get("/:id{[0-9]+}", show).delete(remove);
books.on(["PUT"], "/:id", update);
export default books;
function list() {}
function show() {}
function remove() {}
function update() {}
-- shelves.ts --
import { createRoute, OpenAPIHono } from "@hono/zod-openapi";
export const shelves = new OpenAPIHono();
const route = createRoute({ method: "get", path: "/shelves/{id}" });
shelves.openapi(route, shelf);
function shelf() {}
`,
    `
    GET /api/books -> books.ts#list [GET /api/books]
    GET /api/books/1 -> books.ts#show [GET /api/books/:id{[0-9]+}]
    DELETE /api/books/1 -> books.ts#remove [DELETE /api/books/:id{[0-9]+}]
    PUT /api/books/1 -> books.ts#update [PUT /api/books/:id]
    GET /api/shelves/1 -> shelves.ts#shelf [GET /api/shelves/{id}]
    DELETE /api/books
    GET /api/books/new
    GET /books
    `,
  ));

test("NestJS", () =>
  expectRoutes(
    `-- main.ts --
import { NestFactory } from "@nestjs/core";
async function bootstrap() {
  const app = await NestFactory.create(class {});
  app.setGlobalPrefix("api");
}
-- cats.ts --
import { Controller, Get, Patch, Post, Sse, UseGuards } from "@nestjs/common";
enum Paths { Dogs = "dogs" }
@Controller("cats")
export class Cats {
  @Get() list() {}
  @Get(":id") show() {}
  @Get("mine") @UseGuards() mine() {}
  @Sse("events") events() {}
}
@Controller({ path: Paths.Dogs })
export class Dogs {
  @Post() create() {}
  @Patch([":id", ":id/name"]) update() {}
}
@Controller({ path: "owls", version: "2" })
export class Owls { @Get() list() {} }
-- other.ts --
import { Controller, Get } from "other";
@Controller("birds")
export class Birds { @Get() list() {} }
`,
    `
    GET /api/cats -> cats.ts#Cats.list [GET /api/cats]
    GET /api/cats/1 -> cats.ts#Cats.show [GET /api/cats/:id]
    GET /api/cats/mine -> cats.ts#Cats.mine [GET /api/cats/mine]
    GET /api/cats/events -> cats.ts#Cats.events [GET /api/cats/events]
    POST /api/dogs -> cats.ts#Dogs.create [POST /api/dogs]
    PATCH /api/dogs/1/name -> cats.ts#Dogs.update [PATCH /api/dogs/:id/name]
    GET /api/v2/owls -> cats.ts#Owls.list [GET /api/v2/owls]
    GET /cats
    GET /api/birds
    `,
  ));

test("Next.js", () =>
  expectRoutes(
    `-- src/app/(shop)/api/items/[id]/route.ts --
import { withAuth } from "auth";
export async function GET() {}
export const DELETE = withAuth(async () => {});
-- src/app/api/auth/[...all]/route.ts --
function handler() {}
export { handler as GET, handler as POST };
-- src/app/api/items/helpers.ts --
export function GET() {}
-- pages/api/posts/index.ts --
export default function posts() {}
-- pages/api/me.ts --
import { withAuth } from "auth";
async function me() {}
export default withAuth(me);
`,
    `
    GET /api/items/1 -> src/app/(shop)/api/items/[id]/route.ts#GET [GET /api/items/[id]]
    DELETE /api/items/1 -> src/app/(shop)/api/items/[id]/route.ts#DELETE [DELETE /api/items/[id]]
    POST /api/auth/a/b -> src/app/api/auth/[...all]/route.ts#handler [POST /api/auth/[...all]]
    POST /api/posts -> pages/api/posts/index.ts#posts [POST /api/posts]
    GET /api/me -> pages/api/me.ts#me [GET /api/me]
    PUT /api/items/1
    GET /api/items
    `,
  ));
