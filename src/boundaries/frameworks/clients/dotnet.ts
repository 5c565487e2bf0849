import { holeFor } from "../../facts.js";
import { combinations } from "../annotations.js";
import { type Framework, TITLE_VERB } from "../framework.js";

const COMMON = { family: "csharp", role: "client" } as const;

const httpClient: Framework = {
  ...COMMON,
  name: "HttpClient",
  cue: /HttpClient|\.Create(Default)?Client\(|\bWebApplicationFactory\b|\bAddRefitClient\b/,
  resolvesUrls: true,
  injected: "byClass",
  injects: "Services",
  shared: { services: "Services" },
  types: {
    services: "IServiceCollection",
    factory: "IHttpClientFactory",
    host: "WebApplicationFactory|TestServer|DistributedApplication",
  },
  rules: [
    { call: "HttpClient", makes: "client", prefix: "BaseAddress" },
    { on: "client", assigns: "BaseAddress", mount: { prefix: "0", child: "this" } },
    {
      on: "client",
      call: `${TITLE_VERB}(String|Stream|ByteArray|(From|As)(Newtonsoft)?Json|AsXml)?Async|GetFromJsonAsAsyncEnumerable`,
      request: { url: "requestUri|0", method: "$method|=GET" },
    },
    { on: "client", call: "Send(Async)?", request: { url: "0.@url|unknown", method: "0.@method" } },
    {
      call: "HttpRequestMessage",
      makes: "message",
      sets: { url: "RequestUri|requestUri|1", method: "Method|method|0|=GET" },
    },
    { call: "HttpMethod(.Parse)?", gives: "0" },
    // A typed or a named client gets its base address where it is registered.
    {
      on: "services",
      call: "Add(Http|Refit)Client",
      makes: "client",
      sharedBy: "type|0",
      enters: "last",
      isGivenLast: true,
    },
    { on: "client", call: "ConfigureHttpClient", enters: "last", isGivenLast: true, gives: "this" },
    { on: "client|services", call: "(Add|Configure|Set)\\w+", gives: "this" },
    { on: "factory", call: "CreateClient", makes: "client", sharedBy: "0", prefix: "unknown" },
    { call: "WebApplicationFactory|TestServer", makes: "host" },
    { on: "host", call: "(Server.)?Create(Default|Http)?Client", makes: "client", prefix: "=/" },
    { on: "host", call: "WithWebHostBuilder", gives: "this" },
  ],
};

const refit: Framework = {
  ...COMMON,
  name: "Refit",
  cue: /\[(Get|Post|Put|Patch|Delete|Head)\(/,
  rules: [{ call: `${TITLE_VERB}Attribute`, makes: "request", sets: { path: "0|path", method: "$method" } }],
  annotations: {
    counts: ({ lineage }) => lineage[0].isInterface,
    pathsOf: (_, [{ marks }]) =>
      marks.flatMap(({ methods, settings }) => combinations(methods, [holeFor("")], settings.path ?? [])),
  },
};

export const dotnetClients = [httpClient, refit];
