import { ANY_VERB, type Framework } from "../framework.js";

export const express: Framework = {
  name: "Express",
  family: "typescript",
  role: "server",
  cue: /["']express["']/,
  types: { router: "express.(Express|Application|Router|IRouter)" },
  isOrdered: true,
  rules: [
    { call: "express", makes: "router", isRoot: true },
    { call: "express.Router", makes: "router" },
    {
      on: "router",
      call: `${ANY_VERB}|all`,
      derives: "router",
      route: { path: "0", method: "$method", handler: "last" },
    },
    { on: "router", call: "route", derives: "route", prefix: "0" },
    { on: "route", call: `${ANY_VERB}|all`, derives: "route", route: { method: "$method", handler: "last" } },
    { on: "router", call: "use", derives: "router", mount: { prefix: "0", child: "rest" } },
  ],
};
