import { type Framework, VERB } from "../framework.js";

export const actix: Framework = {
  name: "actix",
  family: "rust",
  role: "server",
  cue: [
    /\bactix_web\b/,
    /App::new|ServiceConfig|\b(scope|resource)\(|#\[(\w+::)?(get|post|put|patch|delete|head|options|route)\(/,
  ],
  types: { scope: "actix_web(.web)?.(ServiceConfig|Scope)" },
  rules: [
    { call: "actix_web.App.new", makes: "scope", isRoot: true },
    { call: "actix_web.web.scope|actix_web.Scope.new", makes: "scope", prefix: "0" },
    { call: "actix_web.web.resource", makes: "resource", prefix: "0" },
    { call: `actix_web.web.(${VERB}|route)`, makes: "route", sets: { method: "$method" } },
    { call: "actix_web.web.method", makes: "route", sets: { method: "0" } },
    {
      call: `actix_web.(${VERB}|route)`,
      makes: "route",
      route: { path: "0", method: "$method|method", handler: "decorated" },
    },
    { on: "route|resource", call: "to", derives: "resource", route: { method: "@method", handler: "0" } },
    { on: "resource", call: VERB, derives: "resource", route: { method: "$method", handler: "0" } },
    { on: "resource", call: "route", derives: "resource", mount: { child: "0" } },
    { on: "scope", call: "route", derives: "scope", mount: { prefix: "0", child: "1" } },
    { on: "scope", call: "service", derives: "scope", mount: { child: "0" } },
    { on: "scope", call: "configure", derives: "scope", enters: "0" },
    { on: "scope|resource|route", call: "\\w+", gives: "this" },
  ],
};
