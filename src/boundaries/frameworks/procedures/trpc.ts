import type { Framework, Rule } from "../framework.js";

const PATH = "(?<path>[\\w$.-]+)";
const invokes = { name: "$path", router: "@router" };
const makes = (kind: string, call: string): Rule => ({ call, makes: kind, sets: { router: "type|0.router" } });

export const trpc: Framework = {
  name: "tRPC",
  family: "typescript",
  role: "trpc",
  cue: new RegExp(
    [
      "[\"'](@trpc/(client|next|react-query|tanstack-react-query)|trpc-(nuxt|sveltekit))\\b|\\b(initTRPC\\b|createCaller)",
      // These files would be reached anyway. With a cue they are parsed early, while the compiler is at work.
      "rocedure\\s*\\.(input|meta|use|query|mutation)\\(|\\.\\w+\\.(use(Query|Mutation)|(query|mutation)Options)\\(",
    ].join("|"),
  ),
  needs: { packages: ["@trpc/*"], unless: /["']trpc-(nuxt|sveltekit)\b/ },
  types: {
    client: "@trpc/client.(TRPCClient|CreateTRPC(Proxy)?Client|inferRouter(Proxy)?Client)",
    hooks: "@trpc/(react-query.CreateTRPCReact|next.CreateTRPCNext)",
    options: "@trpc/tanstack-react-query.TRPCOptionsProxy",
  },
  rules: [
    { call: "@trpc/server.initTRPC.(context|meta|create)", makes: "builder" },
    { call: "@trpc/server.(experimental_)?lazy", makes: "lazy", sets: { loader: "0" } },
    { on: "builder", call: "router|mergeRouters", makes: "router", offers: { entries: "rest" } },
    { on: "builder", call: "(procedure.)?(query|mutation|subscription)", makes: "procedure", sets: { handler: "0" } },
    { on: "builder", call: "createCallerFactory", makes: "factory", sets: { router: "0" } },
    {
      on: "builder",
      call: "(procedure.)?(context|meta|create|use|input|output|(unstable_)?concat)",
      derives: "builder",
    },

    { on: "factory", call: "", derives: "caller" },
    { on: "router", call: "createCaller", makes: "caller", sets: { router: "this" } },
    makes("client", "(@trpc/client|trpc-(nuxt/client|sveltekit)).createTRPC(Proxy|Nuxt)?Client"),
    makes("client", "@trpc/next/app-dir/(client|server).experimental_createTRPCNextAppDir(Client|Server)"),
    makes("hooks", "@trpc/(react-query.createTRPCReact|next.createTRPCNext)"),
    makes("utils", "@trpc/react-query(.createTRPCQueryUtils|/(server|ssg).create(ServerSide|ProxySSG)Helpers)"),
    makes("options", "@trpc/tanstack-react-query.createTRPCOptionsProxy"),
    makes("context", "@trpc/tanstack-react-query.createTRPCContext"),
    makes("hydration", "@trpc/react-query/rsc.createHydrationHelpers"),

    { on: "hooks", call: "useUtils|useContext", derives: "utils" },
    { on: "hooks", call: "createClient", derives: "client" },
    { on: "hooks", call: "use(Suspense)?Queries", derives: "caller", enters: "0" },
    { on: "context", call: "useTRPC", derives: "options" },
    { on: "context", call: "useTRPCClient", derives: "client" },

    { on: "client", call: `${PATH}.(query|mutate|subscribe|use(Lazy)?Query|useMutation)`, invokes },
    { on: "hooks", call: `${PATH}.use(Mutation|Subscription|(Suspense|Prefetch)?(Infinite)?Query)`, invokes },
    { on: "utils", call: `client.${PATH}.(query|mutate|subscribe)`, invokes },
    { on: "utils", call: `${PATH}.((pre)?fetch(Infinite)?|ensureData|(infiniteQ|q)ueryOptions)`, invokes },
    { on: "options", call: `${PATH}.(query|infiniteQuery|mutation|subscription)Options`, invokes },
    { on: "hydration", call: "trpc.(?<path>[\\w$.-]+?)(.prefetch(Infinite)?)?", invokes },
    { on: "caller", call: PATH, invokes },
  ],
};
