import { type Framework, VERB } from "../framework.js";

export const laravelHttp: Framework = {
  name: "Laravel's Http",
  family: "php",
  role: "client",
  cue: /\bHttp::/,
  shared: { client: "(Illuminate.Support.Facades.)?Http" },
  rules: [
    { on: "client", call: VERB, request: { url: "0|url", method: "$method" } },
    { on: "client", call: "baseUrl", derives: "client", prefix: "0" },
    { on: "client", call: "(with|as|accept)\\w*|timeout|retry|attach", gives: "this" },
  ],
};
