import { type Framework, VERB } from "../framework.js";

const NUXT = "((#app|#imports|nuxt/app).)?";
const VUE_USE = { url: "0.result", method: "later|1.method|=GET" };
const request = { url: "0.result", method: "1.method|=GET", base: "1.baseURL" };

export const ofetch: Framework = {
  name: "ofetch and Nuxt",
  family: "typescript",
  role: "client",
  cue: /\$fetch\b|\b(ofetch|use(Lazy|Request)?Fetch|createFetch|useNuxtApp)\b/,
  shared: { client: "(ofetch.)?(ofetch|\\$fetch)|globalThis.\\$fetch" },
  types: { client: "(ofetch|nitropack).\\$Fetch" },
  rules: [
    { on: "client", call: "create", makes: "client", prefix: "0.baseURL" },
    { on: "client", call: "(raw)?", request },
    { call: `${NUXT}use(Lazy)?Fetch`, request },
    { call: `${NUXT}useRequestFetch`, makes: "client" },
    // What a plugin provides as `$api` is a client whose base is set there.
    { call: `${NUXT}useNuxtApp`, makes: "app" },
    {
      on: "app",
      call: `\\$\\w*([aA]pi|[fF]etch|[hH]ttp)(.${VERB})?`,
      when: { 0: "/[^]*" },
      request: { ...request, method: `$method|${request.method}`, mayGetBase: true },
    },
    { call: "@vueuse/core.createFetch", makes: "hook", prefix: "0.baseUrl" },
    { call: "@vueuse/core.useFetch", request: VUE_USE },
    { on: "hook", call: "", request: VUE_USE },
  ],
};
