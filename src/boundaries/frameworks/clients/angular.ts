import { type Framework, VERB } from "../framework.js";

export const angular: Framework = {
  name: "Angular",
  family: "typescript",
  role: "client",
  cue: /["']@angular\/common\/http["']|\$http\b/,
  shared: { client: "\\$http" },
  types: { client: "@angular/common/http.HttpClient" },
  injects: "$http",
  rules: [
    { on: "client", call: VERB, request: { url: "0", method: "$method" } },
    { on: "client", call: "request", request: { url: "1", method: "0" } },
    { on: "client", call: "", request: { url: "0.url", method: "0.method|=GET" } },
  ],
};
