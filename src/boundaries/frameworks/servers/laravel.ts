import { type Framework, VERB } from "../framework.js";

const API_RESOURCE = {
  index: "GET",
  store: "POST",
  show: "GET {id}",
  update: "PUT,PATCH {id}",
  destroy: "DELETE {id}",
};
const RESOURCE = { ...API_RESOURCE, create: "GET create", edit: "GET {id}/edit" };
const namespace = "@names";
const named = { name: "then:name", namespace } as const;
const resource = {
  path: "0",
  handler: "1",
  only: "then:only|2.only",
  except: "then:except|2.except",
  nestsByDots: true,
  name: "then:names|0",
  namespace,
  namesByAction: true,
} as const;

export const laravel: Framework = {
  name: "Laravel",
  family: "php",
  role: "server",
  cue: /\bRoute::|->withRouting\(/,
  shared: { router: "(Illuminate.Support.Facades.)?Route", loader: "require" },
  filePrefixes: [[/(^|\/)routes\/api\.php$/, "/api"]],
  namesActions: true,
  namespaceSign: "",
  beforeRoute: /Route::\w+\(/,
  rules: [
    { call: "Illuminate.Foundation.Application.configure", makes: "application", isRoot: true },
    { on: "application", call: "withRouting", derives: "router", prefix: "apiPrefix|=api", enters: "api" },
    { on: "router", call: `${VERB}|any`, route: { path: "0|uri", method: "$method", handler: "1|action", ...named } },
    { on: "router", call: "match", route: { path: "1", method: "0", handler: "2", ...named } },
    { on: "router", call: "apiResource", route: { ...resource, actions: API_RESOURCE } },
    { on: "router", call: "resource", route: { ...resource, actions: RESOURCE } },
    { on: "router", call: "prefix", derives: "router", prefix: "0" },
    { on: "router", call: "name|as", derives: "router", sets: { names: "@names&0" } },
    { on: "router", call: "controller", derives: "router", sets: { controller: "0" } },
    {
      on: "router",
      call: "group",
      derives: "router",
      prefix: "0.prefix",
      sets: { controller: "0.controller", names: "@names&0.as" },
      enters: "last",
    },
    {
      on: "router",
      call: "middleware|withoutMiddleware|namespace|domain|where\\w*|scopeBindings",
      gives: "this",
    },
    { on: "loader", call: "", derives: "router", enters: "0" },
  ],
};
