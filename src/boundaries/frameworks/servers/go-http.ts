import type { Framework } from "../framework.js";

export const goHttp: Framework = {
  name: "net/http",
  family: "go",
  role: "server",
  cue: /ServeMux|\.Handle(Func)?\(|\.StripPrefix\(/,
  shared: { mux: "net/http(.DefaultServeMux)?" },
  rules: [
    { call: "net/http.(New)?ServeMux", makes: "mux", isRoot: true },
    { call: "net/http.StripPrefix", makes: "mux", prefix: "0", isRoot: true, mount: { child: "1" } },
    {
      on: "mux",
      call: "Handle(Func)?",
      route: { path: "0", handler: "1", servesSubtree: true },
      mount: { child: "1" },
    },
  ],
};
