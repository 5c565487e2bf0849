import { ANY_VERB, type Framework } from "../framework.js";

/** A test case holds a client, so its calls are the client's with this before them. */
const HELD = "((async_)?client.)?";

export const djangoClient: Framework = {
  name: "Django's test client",
  family: "python",
  role: "client",
  // A file of tests that uses no client is left alone. One without tests may hold their base class.
  cue: [
    /\b(django|rest_framework)\.test\b|\bdef test/,
    /\bself\.(async_)?client\b|\b(API|Async|Requests)?Client\(|^(?![\s\S]*\bdef test)/,
  ],
  needs: { packages: ["django*", "rest_framework*"] },
  types: {
    case: "django.test(.testcases)?.(Simple|Transaction|LiveServer)?TestCase|rest_framework.test.API\\w*TestCase",
  },
  rules: [
    { call: "django.test(.client)?.(Async)?Client|rest_framework.test.(API|Requests)Client", makes: "client" },
    { on: "case", call: "client_class", makes: "client" },
    { on: "client|case", call: HELD + ANY_VERB, request: { url: "0|path", method: "$method" } },
    { on: "client|case", call: `${HELD}generic`, request: { url: "1|path", method: "0|method" } },
  ],
};
