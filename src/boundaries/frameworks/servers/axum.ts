import { type Framework, VERB } from "../framework.js";

export const axum: Framework = {
  name: "axum",
  family: "rust",
  role: "server",
  cue: /\bRouter\b/,
  types: { router: "axum(.routing)?.Router" },
  rules: [
    { call: "axum(.routing)?.Router.(new|default)", makes: "router", isRoot: true },
    {
      call: `axum.routing(.method_routing)?.(${VERB}|any)`,
      makes: "methods",
      route: { method: "$method", handler: "0" },
    },
    { call: "axum.routing.on", makes: "methods", route: { method: "0", handler: "1" } },
    { on: "methods", call: VERB, derives: "methods", route: { method: "$method", handler: "0" } },
    { on: "router", call: "route|nest|nest_service", derives: "router", mount: { prefix: "0", child: "1" } },
    { on: "router", call: "merge", derives: "router", mount: { child: "0" } },
    { on: "router|methods", call: "\\w+", gives: "this" },
  ],
};
