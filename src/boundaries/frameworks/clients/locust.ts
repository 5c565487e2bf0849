import { type Framework, VERB } from "../framework.js";

export const locust: Framework = {
  name: "Locust",
  family: "python",
  role: "client",
  cue: /\b(import|from) locust\b/,
  types: { user: "locust.(\\w+.)*(HttpUser|FastHttpUser|TaskSet|SequentialTaskSet)" },
  rules: [
    { on: "user", call: `client.${VERB}`, request: { url: "0|url", method: "$method" } },
    { on: "user", call: "client.request|rest", request: { url: "1|url", method: "0|method" } },
  ],
};
