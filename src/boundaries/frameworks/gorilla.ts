import type { Framework } from "../framework.js";

export const gorilla: Framework = {
  name: "gorilla/mux",
  family: "go",
  role: "server",
  cue: /\bmux\.(NewRouter|Router)\b/,
  types: { router: "github.com/gorilla/mux.Router" },
  rules: [
    { call: "github.com/gorilla/mux.NewRouter", makes: "router", isRoot: true },
    { on: "router", call: "PathPrefix", derives: "router", prefix: "0" },
    { on: "router", call: "Subrouter|StrictSlash", gives: "this" },
    { on: "router", call: "Handle(Func)?", route: { path: "0", method: "then:Methods", handler: "1" } },
  ],
};
