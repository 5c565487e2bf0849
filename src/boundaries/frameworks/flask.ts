import { type Framework, VERB } from "../framework.js";

export const flask: Framework = {
  name: "Flask",
  family: "python",
  role: "server",
  cue: /\b(Flask|Blueprint|flask_restful)\b/,
  rules: [
    { call: "flask(.app)?.Flask", makes: "app", isRoot: true },
    { call: "flask(.blueprints)?.Blueprint", makes: "app", prefix: "url_prefix" },
    {
      on: "app",
      call: `route|${VERB}`,
      route: { path: "0|rule", method: "$method|methods|=GET", handler: "decorated" },
    },
    { on: "app", call: "add_url_rule", route: { path: "0|rule", method: "methods|=GET", handler: "view_func|2" } },
    { on: "app", call: "register_blueprint", mount: { prefix: "url_prefix", child: "0|blueprint", replaces: true } },
    { call: "flask_restful.Api", makes: "api", prefix: "prefix" },
    { on: "api", call: "add_resource", route: { path: "1", handler: "0" } },
  ],
};
