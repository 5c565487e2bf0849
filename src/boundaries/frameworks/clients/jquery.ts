import type { Framework } from "../framework.js";

export const jquery: Framework = {
  name: "jQuery",
  family: "typescript",
  role: "client",
  cue: /(\$|jQuery)\.(ajax|get|post|getJSON)\(/,
  shared: { client: "\\$|jQuery|jquery" },
  rules: [
    { on: "client", call: "(?<method>get|post)(JSON)?", request: { url: "0.url|0", method: "$method" } },
    { on: "client", call: "ajax", request: { url: "0.url|0", method: "last.method|last.type|=GET" } },
  ],
};
