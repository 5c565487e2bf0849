import { ANY_VERB, type Framework } from "../framework.js";

export const axios: Framework = {
  name: "axios",
  family: "typescript",
  role: "client",
  cue: /\b(red)?axios\b/,
  shared: { client: "\\$?axios|redaxios" },
  injects: "$axios",
  types: { client: "axios.Axios(Instance|Static)?|@nestjs/axios.HttpService|@nuxtjs/axios.NuxtAxiosInstance" },
  rules: [
    { on: "client", call: "create", makes: "client", prefix: "0.baseURL" },
    {
      on: "client",
      call: `(axiosRef.|\\$)?${ANY_VERB}(Form)?`,
      request: { url: "0", method: "$method", base: "last.baseURL" },
    },
    {
      on: "client",
      call: "(\\$?request)?",
      request: { url: "0.url|0", method: "0.method|1.method|=GET", base: "last.baseURL" },
    },
    // An interceptor may give a base to a client that has none.
    {
      on: "client",
      call: "interceptors.request.use",
      derives: "config",
      enters: "0",
      mount: { prefix: "unknown", child: "this" },
    },
    { on: "config", assigns: "baseURL", mount: { prefix: "0", child: "this" } },
    { on: "config", assigns: "url", mount: { prefix: "0", child: "this", isRewrite: true } },
    { on: "client", assigns: "defaults.baseURL", mount: { prefix: "0", child: "this" } },
  ],
};
