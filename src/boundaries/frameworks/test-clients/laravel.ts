import { ANY_VERB, type Framework } from "../framework.js";

export const laravelTests: Framework = {
  name: "Laravel's tests",
  family: "php",
  role: "client",
  cue: [
    /\bTestCase\b|Test extends\b|^(it|test)\(/m,
    /(\$this|\))\s*->(get|post|put|patch|delete|options|head|json|call)(Json)?\(|Illuminate\\Foundation\\Testing\\TestCase|Pest\\Laravel/,
  ],
  // Pest binds a test's closure to the test case, and has a function for each of its methods.
  shared: { case: "\\$this|Pest.Laravel" },
  types: { case: "Illuminate.Foundation.Testing.TestCase|Orchestra.Testbench.TestCase|Laravel.Lumen.Testing.TestCase" },
  rules: [
    { on: "case", call: `${ANY_VERB}(Json)?`, request: { url: "0|uri", method: "$method" } },
    { on: "case", call: "json|call", request: { url: "1|uri", method: "0|method" } },
    { on: "case", call: "actingAs\\w*|be|with\\w*|from|followingRedirects|flush\\w+", gives: "this" },
  ],
};
