import type { Framework } from "../framework.js";

export const gorilla: Framework = {
  name: "gorilla/mux",
  family: "go",
  role: "server",
  cue: /\bmux\.(NewRouter|Router)\b/,
  types: { router: "github.com/gorilla/mux.Router" },
  rules: [
    { call: "github.com/gorilla/mux.NewRouter", makes: "router", isRoot: true },
    { on: "router", call: "Path", derives: "router", prefix: "0" },
    { on: "router", call: "PathPrefix", derives: "subtree", prefix: "0" },
    {
      on: "subtree",
      call: "Handler(Func)?",
      route: { path: "=/", method: "then:Methods|@method", handler: "0", servesSubtree: true },
    },
    { on: "subtree", call: "Methods", derives: "subtree", sets: { method: "rest" } },
    { on: "subtree", call: "Subrouter", derives: "router" },
    { on: "router", call: "Methods", derives: "router", sets: { method: "rest" } },
    {
      on: "router|subtree",
      call: "Subrouter|StrictSlash|SkipClean|UseEncodedPath|NewRoute|Name|Host|Schemes|Headers|Queries",
      gives: "this",
    },
    { on: "router", call: "Handle(Func)?", route: { path: "0", method: "then:Methods|@method", handler: "1" } },
    {
      on: "router",
      call: "Handler(Func)?",
      route: { method: "then:Methods|@method", handler: "0" },
    },
  ],
};
