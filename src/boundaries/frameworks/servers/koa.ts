import { ANY_VERB, type Framework } from "../framework.js";

export const koa: Framework = {
  name: "Koa",
  family: "typescript",
  role: "server",
  cue: /["'](koa|@koa\/router|koa-router|koa-mount)["']/,
  beforeRoute: /[rR]outer\.(get|post|put|patch|delete|all)\(\s*/,
  isOrdered: true,
  rules: [
    { call: "koa", makes: "app", isRoot: true },
    { call: "koa-mount", makes: "app", prefix: "0", mount: { child: "last" } },
    { call: "koa-compose", gives: "0" },
    { on: "app", call: "use", derives: "app", mount: { child: "0" } },
    { call: "(@koa/router|koa-router)(.Router)?", makes: "router", prefix: "0.prefix" },
    // A route's name may stand before its path.
    {
      on: "router",
      call: `${ANY_VERB}|all`,
      derives: "router",
      route: { path: "1.text|0", method: "$method", handler: "last" },
    },
    { on: "router", call: "del", derives: "router", route: { path: "1.text|0", method: "=DELETE", handler: "last" } },
    { on: "router", call: "register", route: { path: "0", method: "1", handler: "2" } },
    { on: "router", call: "prefix", derives: "router", mount: { prefix: "0", child: "this", isOwnPrefix: true } },
    { on: "router", call: "use", derives: "router", mount: { prefix: "0", child: "rest" } },
    { on: "router", call: "routes|middleware", gives: "this" },
  ],
};
