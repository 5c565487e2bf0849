import type { Framework } from "../framework.js";

const VIEW_SET = {
  list: "GET /",
  create: "POST /",
  retrieve: "GET {pk}/",
  update: "PUT {pk}/",
  partial_update: "PATCH {pk}/",
  destroy: "DELETE {pk}/",
};

export const django: Framework = {
  name: "Django",
  family: "python",
  role: "server",
  cue: /urlpatterns\b|(Default|Simple)Router\b|\bapi_view\b|\brequire_(GET|POST|http_methods)\b/,
  hasViewClasses: true,
  keepsRootSlash: true,
  namespaceSign: ":",
  beforeRoute: /(?<![\w.])(re_)?path\(r?/,
  isOrdered: true,
  rules: [
    {
      call: "django(.conf)?.urls.(path|re_path|url)",
      makes: "pattern",
      prefix: "0|route",
      isRoot: true,
      route: { method: "1.@method", handler: "1|view", name: "name|3" },
      mount: { child: "1|view" },
    },
    {
      call: "django(.conf)?.urls.include",
      makes: "pattern",
      isRoot: true,
      mount: { child: "0.:urlpatterns", namespace: "namespace&1&0.:app_name&0.1" },
    },
    { call: "django.views.decorators.http.require_(?<method>GET|POST)", makes: "view", sets: { method: "$method" } },
    {
      call: "django.views.decorators.http.require_http_methods|rest_framework.decorators.api_view",
      makes: "view",
      sets: { method: "0|http_method_names|=GET" },
    },
    { call: "rest_framework.routers.(Default|Simple)Router", makes: "router", isRoot: true },
    { call: "rest_framework_nested.routers.(Default|Simple)Router", makes: "router", isRoot: true },
    {
      call: "rest_framework_nested.routers.Nested(Default|Simple)Router",
      makes: "router",
      prefix: "1+=/{parent}|parent_prefix+=/{parent}",
      isRoot: true,
    },
    { on: "router", call: "registry.extend", mount: { child: "0" } },
    {
      on: "router",
      call: "register",
      route: { path: "0|prefix", handler: "1|viewset", name: "basename|2", actions: VIEW_SET, inheritsActions: true },
    },
    { call: "rest_framework.urlpatterns.format_suffix_patterns", gives: "0" },
  ],
};
