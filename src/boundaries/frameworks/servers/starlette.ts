import type { Framework } from "../framework.js";

export const starlette: Framework = {
  name: "Starlette",
  family: "python",
  role: "server",
  cue: /\bstarlette\.(routing|applications)\b/,
  hasViewClasses: true,
  keepsRootSlash: true,
  namespaceSign: ":",
  isOrdered: true,
  rules: [
    { call: "starlette.applications.Starlette", makes: "router", isRoot: true, mount: { child: "routes" } },
    { call: "starlette.routing.Router", makes: "router", mount: { child: "0|routes" } },
    {
      call: "starlette.routing.Mount",
      makes: "router",
      prefix: "0|path",
      mount: { child: "routes|app|1", namespace: "name" },
    },
    {
      call: "starlette.routing.(WebSocket)?Route",
      makes: "router",
      route: { path: "0|path", method: "methods|=GET", handler: "1|endpoint", name: "name|1|endpoint" },
    },
    {
      on: "router",
      call: "route",
      route: { path: "0|path", method: "methods|=GET", handler: "decorated", name: "name|decorated" },
    },
    {
      on: "router",
      call: "add_route",
      route: { path: "0|path", method: "methods|=GET", handler: "1|route", name: "name|1|route" },
    },
    { on: "router", call: "mount", mount: { prefix: "0|path", child: "1|app", namespace: "name|2" } },
  ],
};
