import { type Framework, VERB } from "../framework.js";

export const reqwest: Framework = {
  name: "reqwest",
  family: "rust",
  role: "client",
  cue: /\breqwest\b/,
  shared: { client: "reqwest(.blocking)?" },
  types: { client: "reqwest(.blocking)?.Client" },
  rules: [
    { call: "reqwest(.blocking)?.Client.(new|default)", makes: "client" },
    { call: "reqwest(.blocking)?.(Client.builder|ClientBuilder.new)", makes: "builder" },
    { on: "builder", call: "build", makes: "client" },
    { on: "builder", call: "\\w+", gives: "this" },
    { on: "client", call: VERB, request: { url: "0", method: "$method" } },
    { on: "client", call: "request", request: { url: "1", method: "0" } },
  ],
};
