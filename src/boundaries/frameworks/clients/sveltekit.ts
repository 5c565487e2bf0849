import type { Framework } from "../framework.js";

const request = { url: "0", method: "1.method|=GET" };

/** The `fetch` that SvelteKit gives to `load`, actions, hooks and endpoints. */
export const sveltekit: Framework[] = [
  {
    name: "SvelteKit's routes",
    family: "typescript",
    role: "client",
    paths: /(^|\/)(\+(page|layout|server)|hooks)(\.server)?\.[jt]s$/,
    cue: /\bfetch\b/,
    injects: "fetch",
    rules: [],
  },
  {
    name: "SvelteKit's events",
    family: "typescript",
    role: "client",
    cue: [/["'](@sveltejs\/kit|\$app\/server)["']/, /\bfetch\b/],
    types: { event: "@sveltejs/kit.(Request|Load|ServerLoad)Event" },
    rules: [
      { call: "\\$app/server.getRequestEvent", makes: "event" },
      { on: "event", call: "fetch", request },
    ],
  },
];
