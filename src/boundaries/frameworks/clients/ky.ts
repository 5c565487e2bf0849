import { ANY_VERB, type Framework } from "../framework.js";

export const ky: Framework = {
  name: "ky",
  family: "typescript",
  role: "client",
  cue: /["'](ky|ky-universal|got|superagent)["']/,
  shared: { client: "ky|ky-universal|got|superagent" },
  types: { client: "ky.KyInstance" },
  rules: [
    { on: "client", call: "create|extend", derives: "client", prefix: "0.prefixUrl|0.prefix|0.baseUrl" },
    { on: "client", call: `${ANY_VERB}?`, request: { url: "0", method: "$method|1.method|=GET", base: "1.prefixUrl" } },
  ],
};
