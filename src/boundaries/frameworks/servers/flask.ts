import { type Framework, VERB } from "../framework.js";

const namespace = "@namespace";

export const flask: Framework = {
  name: "Flask",
  family: "python",
  role: "server",
  cue: /\b(Flask|Blueprint|flask_rest(ful|x|plus))\b/,
  hasViewClasses: true,
  keepsRootSlash: true,
  namespaceSign: ".",
  rules: [
    { call: "flask(.app)?.Flask", makes: "app", isRoot: true },
    {
      call: "(flask(.blueprints)?|flask_smorest).Blueprint",
      makes: "app",
      prefix: "url_prefix",
      sets: { namespace: "0|name" },
    },
    {
      on: "app",
      call: `route|${VERB}`,
      route: {
        path: "0|rule",
        method: "$method|methods|=GET",
        handler: "decorated",
        name: "endpoint|decorated",
        namespace,
      },
    },
    {
      on: "app",
      call: "add_url_rule",
      route: {
        path: "0|rule",
        method: "methods|=GET",
        handler: "view_func|2",
        name: "endpoint|1|view_func|2",
        namespace,
      },
    },
    {
      on: "app",
      call: "register_blueprint",
      mount: { prefix: "url_prefix", child: "0|blueprint", replaces: true, namespace },
    },
    { call: "flask_(restful|restx|restplus).Api", makes: "api", gives: "0|app", prefix: "prefix", isRoot: true },
    { on: "api", call: "init_app", mount: { child: "this", parent: "0|app" } },
    { call: "flask_smorest.Api", makes: "app", gives: "0|app" },
    { call: "flask_rest(x|plus).Namespace", makes: "api", prefix: "path|0|name" },
    { on: "api", call: "namespace", derives: "api", prefix: "path|0|name" },
    { on: "api", call: "add_namespace", mount: { prefix: "path|1", child: "0", replaces: true } },
    { on: "api", call: "route", route: { path: "rest", handler: "decorated" } },
    { on: "api", call: "add_resource", route: { path: "rest", handler: "0", name: "endpoint", namespace } },
  ],
};
