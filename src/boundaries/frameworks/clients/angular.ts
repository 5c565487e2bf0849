import { ANY_VERB, type Framework } from "../framework.js";

export const angular: Framework = {
  name: "Angular",
  family: "typescript",
  role: "client",
  cue: /\b(HttpClient|httpResource)\b[^;]*["']@angular\/common\/http["']|\$http\b/,
  shared: { client: "\\$http" },
  types: { client: "@angular/common/http.HttpClient" },
  injects: "$http",
  rules: [
    { on: "client", call: ANY_VERB, request: { url: "0", method: "$method", mayGetBase: true } },
    { on: "client", call: "request", request: { url: "0.@url|1", method: "0.@method|0", mayGetBase: true } },
    { call: "@angular/common/http.HttpRequest", makes: "request", sets: { method: "0", url: "1" } },
    {
      call: "@angular/common/http.httpResource",
      request: { url: "0.result.url|0.result", method: "0.result.method|=GET", mayGetBase: true },
    },
    { on: "client", call: "", request: { url: "0.url", method: "0.method|=GET" } },
  ],
};
