import type { Framework } from "../framework.js";

/** A request for `/` mostly goes straight to a handler or a middleware, and its path means nothing. */
const MEANT = "(?!(https?://[^/]*)?/?([?][^]*)?$)[^]*";

export const httptest: Framework = {
  name: "httptest",
  family: "go",
  role: "client",
  cue: /\bhttptest\.New(Request|\w*Server)/,
  rules: [
    { call: "net/http/httptest.NewRequest", when: { 1: MEANT }, request: { url: "1", method: "0" } },
    { call: "net/http/httptest.NewRequestWithContext", when: { 2: MEANT }, request: { url: "2", method: "1" } },
    { call: "net/http/httptest.(New(TLS|Unstarted)?)?Server", makes: "server" },
    { on: "server", call: "Client", makes: "client" },
    { on: "client", call: "(?<method>Get|Head|Post)(Form)?", request: { url: "0", method: "$method" } },
  ],
};
