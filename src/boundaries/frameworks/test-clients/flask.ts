import { ANY_VERB, type Framework } from "../framework.js";

export const flaskClient: Framework = {
  name: "Flask's test_client",
  family: "python",
  role: "client",
  cue: /\btest_client\(|\bFlaskClient\b|\bflask_testing\b|\bwebtest\b/,
  shared: { app: "flask.current_app" },
  types: { client: "flask.testing.FlaskClient", case: "flask_testing.TestCase" },
  rules: [
    { call: "flask(.app)?.Flask", makes: "app" },
    { call: "webtest.TestApp", makes: "client" },
    { on: "app", call: "test_client", makes: "client" },
    { on: "client", call: `${ANY_VERB}(_json)?`, request: { url: "0|path|url", method: "$method" } },
    { on: "client", call: "open", request: { url: "0|path", method: "method|=GET" } },
    { on: "case", call: `client.${ANY_VERB}`, request: { url: "0|path", method: "$method" } },
  ],
};
