import { type Framework, UPPER_VERB } from "../framework.js";

export const echo: Framework = {
  name: "echo",
  family: "go",
  role: "server",
  cue: /\becho\.(New|Echo|Group)\b|\w "github\.com\/labstack\/echo/,
  types: { router: "github.com/labstack/echo.Group" },
  rules: [
    { call: "github.com/labstack/echo.(New|Echo)", makes: "router", isRoot: true },
    { on: "router", call: "Group", derives: "router", prefix: "0" },
    { on: "router", call: `${UPPER_VERB}|Any`, route: { path: "0", method: "$method", handler: "1" } },
    { on: "router", call: "Add|Match", route: { path: "1", method: "0", handler: "2" } },
  ],
};
