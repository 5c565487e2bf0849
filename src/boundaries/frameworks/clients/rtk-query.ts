import type { Framework } from "../framework.js";

const PACKAGE = "@reduxjs/toolkit/query(/react)?";

export const rtkQuery: Framework = {
  name: "RTK Query",
  family: "typescript",
  role: "client",
  cue: /["']@reduxjs\/toolkit\/query/,
  rules: [
    { call: `${PACKAGE}.fetchBaseQuery`, makes: "query", sets: { base: "0.baseUrl" } },
    { call: `${PACKAGE}.createApi`, makes: "api", prefix: "0.baseQuery.@base", enters: "0.endpoints" },
    { on: "api", call: "(inject|enhance)Endpoints", derives: "api", enters: "0.endpoints" },
    {
      on: "api",
      call: "query|infiniteQuery|mutation",
      request: { url: "0.query.result.url|0.query.result", method: "0.query.result.method|=GET", mayGetBase: true },
    },
  ],
};
