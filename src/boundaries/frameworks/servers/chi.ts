import { type Framework, TITLE_VERB } from "../framework.js";

export const chi: Framework = {
  name: "chi",
  family: "go",
  role: "server",
  cue: /\.(NewRouter|NewMux)\(|\bchi\.(Router|Mux)\b/,
  types: { router: "github.com/go-chi/chi.(Router|Mux)" },
  rules: [
    { call: "github.com/go-chi/chi.New(Router|Mux)", makes: "router", isRoot: true },
    { on: "router", call: "Route", derives: "router", prefix: "0", enters: "1" },
    { on: "router", call: "Group", derives: "router", enters: "0" },
    { on: "router", call: "With", gives: "this" },
    { on: "router", call: `${TITLE_VERB}|Handle(Func)?`, route: { path: "0", method: "$method", handler: "1" } },
    { on: "router", call: "Method(Func)?", route: { path: "1", method: "0", handler: "2" } },
    { on: "router", call: "Mount", mount: { prefix: "0", child: "1" } },
  ],
};
