import { ANY_VERB, type Framework } from "../framework.js";

export const starletteClient: Framework = {
  name: "Starlette's TestClient",
  family: "python",
  role: "client",
  cue: /\bTestClient\b/,
  rules: [
    {
      call: "(starlette|fastapi).testclient.TestClient|async_asgi_testclient.TestClient",
      makes: "client",
      prefix: "base_url",
    },
    { on: "client", call: ANY_VERB, request: { url: "0|url", method: "$method" } },
    { on: "client", call: "request|stream", request: { url: "1|url", method: "0|method" } },
    { on: "client", call: "websocket_connect", request: { url: "0|url", method: "=GET" } },
  ],
};
