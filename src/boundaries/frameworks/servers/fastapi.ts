import { type Framework, VERB } from "../framework.js";

export const fastapi: Framework = {
  name: "FastAPI",
  family: "python",
  role: "server",
  cue: /\b(FastAPI|APIRouter|InferringRouter)\b/,
  hasViewClasses: true,
  keepsRootSlash: true,
  namespaceSign: ":",
  isOrdered: true,
  rules: [
    { call: "fastapi(.applications)?.FastAPI", makes: "router", isRoot: true },
    {
      call: "fastapi(.routing)?.APIRouter|fastapi_(utils|restful).inferring_router.InferringRouter",
      makes: "router",
      prefix: "prefix",
    },
    {
      on: "router",
      call: VERB,
      route: { path: "0|path", method: "$method", handler: "decorated", name: "name|decorated" },
    },
    {
      on: "router",
      call: "api_route|route|websocket",
      route: { path: "0|path", method: "methods|=GET", handler: "decorated", name: "name|decorated" },
    },
    {
      on: "router",
      call: "add(_api)?(_websocket)?_route",
      route: { path: "0|path", method: "methods|=GET", handler: "1|endpoint", name: "name|1|endpoint" },
    },
    { on: "router", call: "(router.)?include_router", mount: { prefix: "prefix", child: "0|router" } },
    { on: "router", call: "mount", mount: { prefix: "0|path", child: "1|app", namespace: "name|2" } },
  ],
};
