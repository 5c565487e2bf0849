import { holeFor } from "../../facts.js";
import { combinations, nearestMarks, settingOf } from "../annotations.js";
import { type Framework, type Rule, TITLE_VERB, UPPER_VERB, VERB } from "../framework.js";
import { pathsIn, RESOURCE_MARKS } from "../servers/jax-rs.js";

const COMMON = { family: "jvm", role: "client" } as const;

/** A request is complete when its builder builds it. */
const builderRules = (url: string, verb: string): Rule[] => [
  { on: "builder", call: url, derives: "builder", sets: { url: "0" } },
  { on: "builder", call: verb, derives: "builder", sets: { method: "$method" } },
  { on: "builder", call: "method", derives: "builder", sets: { method: "0" } },
  { on: "builder", call: "build", request: { url: "@url", method: "@method" } },
  { on: "builder", call: "\\w+", gives: "this" },
];

const javaNet: Framework = {
  ...COMMON,
  name: "java.net.http",
  cue: /\bjava\.net\.http\b/,
  types: { builder: "java.net.http.HttpRequest.Builder" },
  rules: [
    { call: "java.net.http.HttpRequest.newBuilder", makes: "builder", sets: { url: "0", method: "=GET" } },
    ...builderRules("uri", UPPER_VERB),
  ],
};

const okHttp: Framework = {
  ...COMMON,
  name: "OkHttp",
  cue: [/\bokhttp3\b/, /\bRequest\.Builder\b/],
  rules: [
    { call: "okhttp3.Request.Builder", makes: "builder", sets: { method: "=GET" } },
    ...builderRules("url", VERB),
  ],
};

const apache: Framework = {
  ...COMMON,
  name: "Apache HttpClient",
  cue: /\bnew Http(Get|Post|Put|Patch|Delete|Head|Options)\(/,
  rules: [
    {
      call: `org.apache.(http.client|hc.client5.http.classic).methods.Http${TITLE_VERB}`,
      request: { url: "0", method: "$method" },
    },
  ],
};

const retrofit: Framework = {
  ...COMMON,
  name: "Retrofit",
  cue: /\bretrofit2\.http\b/,
  rules: [
    {
      call: `retrofit2.http.(${UPPER_VERB}|HTTP)`,
      makes: "request",
      sets: { path: "value|path", method: "$method|method" },
    },
  ],
  annotations: {
    counts: ({ lineage }) => lineage[0].isInterface,
    // Without a path, the whole URL is an argument.
    pathsOf: (_, [{ marks }]) =>
      marks.flatMap((mark) => combinations(mark.methods, [holeFor("")], mark.settings.path ?? [])),
  },
};

const microProfile: Framework = {
  ...COMMON,
  name: "MicroProfile's REST client",
  cue: /@RegisterRestClient\b/,
  rules: [
    ...RESOURCE_MARKS,
    {
      call: "org.eclipse.microprofile.rest.client.inject.RegisterRestClient",
      makes: "client",
      sets: { url: "baseUri", service: "configKey" },
    },
  ],
  annotations: {
    counts: ({ lineage: [own] }) => own.marks.some(({ kind }) => kind === "client"),
    pathsOf({ lineage }, method) {
      const [url, service = ""] = ["url", "service"].map((name) => settingOf(lineage[0].marks, name)[0]);
      const prefixes = pathsIn(lineage).map((path) => `${url || holeFor(service)}/${path.replace(/^\//, "")}`);
      return nearestMarks(method, "verb").flatMap(({ methods }) => combinations(methods, prefixes, pathsIn(method)));
    },
  },
};

export const javaClients = [javaNet, okHttp, apache, retrofit, microProfile];
