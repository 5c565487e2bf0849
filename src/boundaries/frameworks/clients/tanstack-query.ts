import type { Framework } from "../framework.js";

export const tanstackQuery: Framework = {
  name: "TanStack Query",
  family: "typescript",
  role: "client",
  cue: /\bqueryKey: *\[\s*["'`]\//,
  rules: [
    // With no function of its own, a query whose key is a path goes to the default one.
    {
      call: "(@tanstack/\\w+-query|react-query).use(Suspense|Infinite)?Query",
      when: { "0.queryFn|=none": "none", "0.queryKey.0": "/[^]*" },
      request: { url: "0.queryKey.joined", method: "=GET", mayGetBase: true },
    },
  ],
};
