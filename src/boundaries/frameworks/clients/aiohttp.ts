import { ANY_VERB, type Framework } from "../framework.js";

export const aiohttp: Framework = {
  name: "aiohttp",
  family: "python",
  role: "client",
  cue: /\baiohttp\b/,
  shared: { session: "aiohttp" },
  resolvesUrls: true,
  rules: [
    { call: "aiohttp(.client)?.ClientSession", makes: "session", prefix: "0|base_url" },
    { on: "session", call: ANY_VERB, request: { url: "0|url", method: "$method" } },
    { on: "session", call: "request", request: { url: "1|url", method: "0|method" } },
  ],
};
