import { type Framework, VERB } from "../framework.js";

export const hono: Framework = {
  name: "Hono",
  family: "typescript",
  role: "server",
  cue: /["'](hono|hono\/\w+|@hono\/zod-openapi)["']/,
  rules: [
    { call: "hono(/\\w+)?.Hono|@hono/zod-openapi.OpenAPIHono", makes: "app", isRoot: true },
    { on: "app", call: "basePath", derives: "app", prefix: "0" },
    // A route without a path has that of the one before it in the chain. Only a string has a `value`.
    {
      on: "app",
      call: `${VERB}|all`,
      derives: "app",
      sets: { path: "0.value" },
      route: { path: "0.value|@path", method: "$method", handler: "last" },
    },
    { on: "app", call: "on", derives: "app", route: { path: "1", method: "0", handler: "last" } },
    { on: "app", call: "route", derives: "app", mount: { prefix: "0", child: "1" } },
    { on: "app", call: "use|onError|notFound", gives: "this" },
    { call: "@hono/zod-openapi.createRoute", gives: "0" },
    { on: "app", call: "openapi", derives: "app", route: { path: "0.path", method: "0.method", handler: "1" } },
  ],
};
