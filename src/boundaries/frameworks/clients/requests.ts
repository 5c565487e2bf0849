import { ANY_VERB, type Framework } from "../framework.js";

export const requests: Framework = {
  name: "requests",
  family: "python",
  role: "client",
  cue: /\b(import|from)\b.*\brequests\b/,
  shared: { session: "requests(.api)?" },
  sendsThrough: "request",
  rules: [
    { call: "requests(.sessions)?.[Ss]ession", makes: "session" },
    { on: "session", call: ANY_VERB, request: { url: "0|url", method: "$method" } },
    { on: "session", call: "request|Request", request: { url: "1|url", method: "0|method" } },
  ],
};
