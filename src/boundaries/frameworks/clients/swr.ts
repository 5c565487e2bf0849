import type { Framework } from "../framework.js";

export const swr: Framework = {
  name: "SWR",
  family: "typescript",
  role: "client",
  cue: /["']swr(\/(immutable|infinite))?["']/,
  rules: [
    // A key that is a path goes to the fetcher, which may add a base.
    {
      call: "swr(/immutable|/infinite)?",
      when: { "0.result.0|0.result": "(/|⟦[^⟧]*⟧/)[^]*" },
      request: { url: "0.result.0|0.result", method: "=GET", mayGetBase: true },
    },
  ],
};
