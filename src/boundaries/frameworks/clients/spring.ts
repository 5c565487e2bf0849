import { holeFor } from "../../facts.js";
import { combinations, settingOf, withoutPatterns } from "../annotations.js";
import { type Framework, type Rule, VERB } from "../framework.js";
import { MAPPINGS, mappingsOf } from "../servers/spring.js";

const COMMON = { family: "jvm", role: "client" } as const;
const BOOT = "org.springframework.boot.[\\w.]+";

/** A client that is injected has the base of the nearest beans of its type. */
const BEAN: Rule = {
  call: "org.springframework.context.annotation.Bean",
  when: { "decorated.result.#base": "[^]+" },
  mount: { prefix: "decorated.result.#base" },
};

export const TEMPLATE_RULES: readonly Rule[] = [
  { on: "client", call: `${VERB}(For\\w+)?`, request: { url: "0", method: "$method", mayGetBase: true } },
  { on: "client", call: "exchange|execute", request: { url: "0.@url|0", method: "0.@method|1", mayGetBase: true } },
  { call: `org.springframework.http.RequestEntity.${VERB}`, makes: "entity", sets: { url: "0", method: "$method" } },
  { call: "org.springframework.http.RequestEntity.method", makes: "entity", sets: { url: "1", method: "0" } },
  { call: "org.springframework.http.RequestEntity", makes: "entity", sets: { url: "last", method: "0&1&2" } },
  { on: "entity", call: "\\w+", gives: "this" },
];

const restTemplate: Framework = {
  ...COMMON,
  name: "RestTemplate",
  cue: /\bRest(Template|Operations)/,
  injected: "shared",
  types: { client: "org.springframework.web.client.Rest(Template|Operations)" },
  rules: [
    BEAN,
    { call: "org.springframework.web.client.RestTemplate", makes: "client" },
    { call: `${BOOT}.RestTemplateBuilder`, makes: "builder" },
    { on: "builder", call: "(root|base)Uri", derives: "builder", prefix: "0" },
    { on: "builder", call: "build", derives: "client" },
    { on: "builder", call: "\\w+", gives: "this" },
    ...TEMPLATE_RULES,
  ],
};

/** For the clients on which `get().uri("/orders")` makes a request. A builder counts as the client that it builds. */
export const FLUENT_RULES: readonly Rule[] = [
  { on: "client", call: "baseUrl", derives: "client", prefix: "0" },
  { on: "client", call: VERB, derives: "request", sets: { method: "$method" } },
  { on: "client", call: "method", derives: "request", sets: { method: "0" } },
  { on: "request", call: "uri", request: { url: "0.built", method: "@method" } },
  { on: "request", call: "retrieve|exchange\\w*", request: { url: "=", method: "@method" } },
  { on: "client|request", call: "\\w+", gives: "this" },
];

const fluent = (name: string, path: string): Framework => ({
  ...COMMON,
  name,
  cue: new RegExp(`\\b${name}\\b`),
  injected: "shared",
  types: { client: `${path}.${name}(.Builder)?` },
  rules: [BEAN, { call: `${path}.${name}.(create|builder)`, makes: "client", prefix: "0.string" }, ...FLUENT_RULES],
});

const interfaces: Framework = {
  ...COMMON,
  name: "Feign and HTTP interfaces",
  cue: /@(FeignClient|(Http|Get|Post|Put|Patch|Delete)Exchange)\b/,
  rules: [
    ...MAPPINGS,
    {
      call: "org.springframework.cloud.(openfeign|netflix.feign).FeignClient",
      makes: "feign",
      sets: { service: "name|value", url: "url", path: "path" },
    },
  ],
  annotations: {
    counts: ({ lineage }) => lineage[0].isInterface,
    pathsOf({ lineage }, method) {
      const feign = lineage[0].marks.filter(({ kind }) => kind === "feign");
      const [service, url, path] = ["service", "url", "path"].map((name) => settingOf(feign, name)[0]);
      const base = `${url || (service ? `http://${service}/` : holeFor(""))}/${path}`.replace(/(?<!:)\/+/g, "/");
      const prefixes = settingOf(mappingsOf(lineage), "path").map((prefix) =>
        /^\w+:\/\/|^\$\{/.test(prefix) ? prefix : base + prefix,
      );
      return mappingsOf(method)
        .filter(({ kind }) => kind === "exchange" || feign.length > 0)
        .flatMap((mark) => {
          const methods = mark.methods.length > 0 ? mark.methods : ["GET"];
          return combinations(methods, prefixes, settingOf([mark], "path").map(withoutPatterns));
        });
    },
  },
};

export const springClients = [
  restTemplate,
  fluent("WebClient", "org.springframework.web.reactive.function.client"),
  fluent("RestClient", "org.springframework.web.client"),
  interfaces,
];
