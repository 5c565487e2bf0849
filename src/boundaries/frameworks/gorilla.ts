import type { Framework } from "../framework.js";

export const gorilla: Framework = {
  name: "gorilla/mux",
  family: "go",
  role: "server",
  cue: /\bmux\.(NewRouter|Router)\b/,
  types: { router: "github.com/gorilla/mux.Router" },
  rules: [
    { call: "github.com/gorilla/mux.NewRouter", makes: "router", isRoot: true },
    { on: "router", call: "Path(Prefix)?", derives: "router", prefix: "0" },
    { on: "router", call: "Methods", derives: "router", sets: { method: "rest" } },
    {
      on: "router",
      call: "Subrouter|StrictSlash|SkipClean|UseEncodedPath|NewRoute|Name|Host|Schemes|Headers|Queries",
      gives: "this",
    },
    { on: "router", call: "Handle(Func)?", route: { path: "0", method: "then:Methods|@method", handler: "1" } },
    {
      on: "router",
      call: "Handler(Func)?",
      route: { method: "then:Methods|@method", handler: "0" },
      mount: { child: "0" },
    },
  ],
};
