import { type Framework, UPPER_VERB } from "../framework.js";

export const gin: Framework = {
  name: "gin",
  family: "go",
  role: "server",
  cue: /\bgin\.(New|Default|Engine|RouterGroup|IRout\w+)\b|\w "github\.com\/gin-gonic\/gin"/,
  types: { router: "github.com/gin-gonic/gin.(RouterGroup|IRouter|IRoutes)" },
  rules: [
    { call: "github.com/gin-gonic/gin.(New|Default|Engine)", makes: "router", isRoot: true },
    { on: "router", call: "Group", derives: "router", prefix: "0" },
    {
      on: "router",
      call: `${UPPER_VERB}|Any`,
      derives: "router",
      route: { path: "0", method: "$method", handler: "last" },
    },
    { on: "router", call: "Handle|Match", route: { path: "1", method: "0", handler: "last" } },
    { on: "router", call: "Use", gives: "this" },
  ],
};
