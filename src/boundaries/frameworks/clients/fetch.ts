import type { Framework } from "../framework.js";

const FETCH = { url: "0.@url|0", method: "1.method|0.@method|=GET" };

export const fetch: Framework = {
  name: "fetch",
  family: "typescript",
  role: "client",
  cue: /(?<![\w.$])fetch\s*[(<]|(typeof|[=?|]) fetch\b|\b(window|globalThis|self)\.fetch\b|["'](node-fetch|cross-fetch|undici)["']|new (EventSource|WebSocket|XMLHttpRequest)\(|\.sendBeacon\(|["'](rxjs\/(webSocket|fetch)|@microsoft\/fetch-event-source)["']/,
  types: { fetch: "((window|globalThis).)?fetch" },
  rules: [
    { call: "((window|globalThis|self|undici|cross-fetch).)?fetch|node-fetch|cross-fetch", request: FETCH },
    { call: "rxjs/fetch.fromFetch|@microsoft/fetch-event-source.fetchEventSource", request: FETCH },
    { call: "[@\\w/-]*(fetch|http)[\\w/-]*.fetch|isomorphic-(un)?fetch|unfetch", request: FETCH },
    { on: "fetch", call: "", request: FETCH },
    { call: "Request", makes: "request", sets: { url: "0", method: "1.method" } },
    { call: "EventSource|WebSocket|rxjs/webSocket.webSocket", request: { url: "0.url|0", method: "=GET" } },
    { call: "(window.)?navigator.sendBeacon", request: { url: "0", method: "=POST" } },
    { call: "XMLHttpRequest", makes: "xhr" },
    { on: "xhr", call: "open", request: { url: "1", method: "0" } },
  ],
};
