import { type Framework, VERB } from "../framework.js";

export const hono: Framework = {
  name: "Hono's client",
  family: "typescript",
  role: "client",
  cue: /["']hono\/client["']/,
  rules: [
    { call: "hono/client.hc", makes: "client", prefix: "0" },
    {
      on: "client",
      call: `((?<path>[^]*?).)?(index.)?\\$${VERB}`,
      request: { url: "$path", method: "$method", hasDots: true },
    },
  ],
};
