import type { Framework } from "../framework.js";

export const goHttpClient: Framework = {
  name: "net/http client",
  family: "go",
  role: "client",
  cue: /\bhttp\.(Get|Head|Post|PostForm|NewRequest\w*|Client|DefaultClient)\b/,
  shared: { client: "net/http(.DefaultClient)?" },
  rules: [
    { call: "net/http.Client", makes: "client" },
    { call: "net/http.NewRequest", request: { url: "1", method: "0" } },
    { call: "net/http.NewRequestWithContext", request: { url: "2", method: "1" } },
    { on: "client", call: "(?<method>Get|Head|Post)(Form)?", request: { url: "0", method: "$method" } },
  ],
};
