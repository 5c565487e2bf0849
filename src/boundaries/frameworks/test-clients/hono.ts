import type { Framework } from "../framework.js";

export const honoRequest: Framework = {
  name: "Hono's request",
  family: "typescript",
  role: "client",
  cue: [/\.(request|fetch)\(/, /\b(it|test)(\.\w+)?\(/],
  rules: [
    { call: "hono(/\\w+)?.Hono|@hono/zod-openapi.OpenAPIHono", makes: "app" },
    { on: "app", call: "request|fetch", request: { url: "0.@url|0", method: "1.method|0.@method|=GET" } },
    {
      on: "app",
      call: "get|post|put|patch|delete|options|all|on|use|route|basePath|onError|notFound|openapi",
      gives: "this",
    },
  ],
};
