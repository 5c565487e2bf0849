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
  cue: /\burlpatterns\b|\b(Default|Simple)Router\b|\bapi_view\b|\brequire_(GET|POST|http_methods)\b/,
  hasViewClasses: true,
  keepsRootSlash: true,
  beforeRoute: /(?<![\w.])(re_)?path\(r?/,
  rules: [
    {
      call: "django(.conf)?.urls.(path|re_path|url)",
      makes: "pattern",
      prefix: "0|route",
      isRoot: true,
      route: { method: "1.@method", handler: "1|view" },
      mount: { child: "1|view" },
    },
    { call: "django(.conf)?.urls.include", gives: "0", loads: "urlpatterns" },
    { call: "django.views.decorators.http.require_(?<method>GET|POST)", makes: "view", sets: { method: "$method" } },
    {
      call: "django.views.decorators.http.require_http_methods|rest_framework.decorators.api_view",
      makes: "view",
      sets: { method: "0|http_method_names|=GET" },
    },
    { call: "rest_framework.routers.(Default|Simple)Router", makes: "router", isRoot: true },
    {
      on: "router",
      call: "register",
      route: { path: "0|prefix", handler: "1|viewset", actions: VIEW_SET, inheritsActions: true },
    },
    { call: "rest_framework.urlpatterns.format_suffix_patterns", gives: "0" },
  ],
};
