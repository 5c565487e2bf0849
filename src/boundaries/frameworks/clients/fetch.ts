import type { Framework } from "../framework.js";

export const fetch: Framework = {
  name: "fetch",
  family: "typescript",
  role: "client",
  cue: /(?<![\w.])(\$?fetch|ofetch|useFetch)\s*[(<]|\b(window|globalThis|self)\.fetch\b|["'](node-fetch|cross-fetch|undici|ofetch)["']|new (EventSource|WebSocket)\(/,
  rules: [
    {
      call: "((window|globalThis|self|undici|cross-fetch).)?fetch|node-fetch|cross-fetch|(ofetch.)?(ofetch|\\$fetch)|useFetch",
      request: { url: "0.@url|0", method: "1.method|0.@method|=GET", base: "1.baseURL" },
    },
    { call: "Request", makes: "request", sets: { url: "0", method: "1.method" } },
    { call: "EventSource|WebSocket", request: { url: "0", method: "=GET" } },
  ],
};
