import { ANY_VERB, type Framework } from "../framework.js";

export const httpx: Framework = {
  name: "httpx",
  family: "python",
  role: "client",
  cue: /\bhttpx\b/,
  shared: { client: "httpx" },
  sendsThrough: "request",
  rules: [
    { call: "httpx.(Async)?Client", makes: "client", prefix: "base_url" },
    { on: "client", call: ANY_VERB, request: { url: "0|url", method: "$method" } },
    { on: "client", call: "request|stream|build_request", request: { url: "1|url", method: "0|method" } },
  ],
};
