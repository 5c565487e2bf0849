import { type Framework, VERB } from "../framework.js";

export const laravelHttp: Framework = {
  name: "Laravel's Http",
  family: "php",
  role: "client",
  cue: /\bHttp::|\bPendingRequest\b/,
  shared: { client: "(Illuminate.Support.Facades.)?Http" },
  types: { client: "Illuminate.Http.Client.(PendingRequest|Factory)" },
  rules: [
    { on: "client", call: VERB, request: { url: "0|url", method: "$method" } },
    { on: "client", call: "baseUrl", derives: "client", prefix: "0" },
    { on: "client", call: "send", request: { url: "1|url", method: "0|method" } },
    {
      on: "client",
      call: "(with|as|accept|throw)\\w*|(connectT|t)imeout|retry|attach|async|contentType|bodyFormat|sink|maxRedirects|beforeSending|replaceHeaders|when|unless",
      gives: "this",
    },
  ],
};
