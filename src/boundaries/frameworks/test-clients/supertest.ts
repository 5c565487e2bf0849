import { ANY_VERB, type Framework } from "../framework.js";

export const supertest: Framework = {
  name: "supertest",
  family: "typescript",
  role: "client",
  cue: /["'](supertest(-session)?|chai-http)\b|\brequest\((app|server)\)/,
  types: { client: "supertest(.SuperTest|.SuperAgentTest|.Agent|/lib/agent(.js)?)" },
  rules: [
    // A set-up file often makes it the global `request`.
    { call: "supertest(.agent|-session)?|request|chai(-http)?.request(.execute|.agent)?", makes: "client" },
    { on: "client", call: ANY_VERB, request: { url: "0", method: "$method" } },
    { on: "client", call: "del", request: { url: "0", method: "=DELETE" } },
    // An agent keeps these as the defaults of its requests.
    { on: "client", call: "set|auth|use|type|accept|query|timeout|retry|redirects|host|keepOpen", gives: "this" },
  ],
};
