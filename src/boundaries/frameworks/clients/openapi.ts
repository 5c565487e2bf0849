import { type Framework, UPPER_VERB, VERB } from "../framework.js";

export const openapi: Framework = {
  name: "OpenAPI clients",
  family: "typescript",
  role: "client",
  cue: /\bpath: [^\n]+,\s*method: *["']|\burl: *["'`][/$](?![^"'\n]*["'];)|["'](openapi-fetch|@oazapfts\/runtime)["']/,
  rules: [
    {
      isRelayed: true,
      call: `${VERB}|[^]*`,
      request: { url: "0.url|0.path|1.url", method: "$method|0.method|1.method" },
    },
    { call: "openapi-fetch", makes: "client", prefix: "0.baseUrl" },
    { on: "client", call: UPPER_VERB, request: { url: "0", method: "$method" } },
    { call: "@oazapfts/runtime.runtime", makes: "runtime", prefix: "0.baseUrl" },
    { on: "runtime", call: "fetch(Json|Text|Blob)", request: { url: "0", method: "1.method|=GET" } },
    { on: "runtime", call: "json|form|multipart", gives: "0" },
  ],
};
