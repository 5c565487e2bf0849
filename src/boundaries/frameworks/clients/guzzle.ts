import { type Framework, VERB } from "../framework.js";

export const guzzle: Framework = {
  name: "Guzzle",
  family: "php",
  role: "client",
  cue: /\bGuzzleHttp\\/,
  types: { client: "GuzzleHttp.Client(Interface)?" },
  resolvesUrls: true,
  rules: [
    { call: "GuzzleHttp.Client", makes: "client", prefix: "0.base_uri" },
    { call: "GuzzleHttp.Psr7.Request", makes: "request", sets: { method: "0", url: "1" } },
    { on: "client", call: `${VERB}(Async)?`, request: { url: "0|uri", method: "$method" } },
    { on: "client", call: "request(Async)?", request: { url: "1|uri", method: "0|method" } },
    { on: "client", call: "send(Async|Request)?", request: { url: "0.@url", method: "0.@method" } },
  ],
};
