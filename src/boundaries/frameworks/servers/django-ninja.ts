import { type Framework, VERB } from "../framework.js";

export const djangoNinja: Framework = {
  name: "Django Ninja",
  family: "python",
  role: "server",
  cue: /\bfrom ninja(\.\w+)? import\b/,
  keepsRootSlash: true,
  rules: [
    { call: "ninja(.main)?.NinjaAPI|ninja(.router)?.Router", makes: "router" },
    { on: "router", call: VERB, route: { path: "0|path", method: "$method", handler: "decorated" } },
    { on: "router", call: "api_operation", route: { path: "1|path", method: "0|methods", handler: "decorated" } },
    { on: "router", call: "add_router", mount: { prefix: "0|prefix", child: "1|router" } },
  ],
};
