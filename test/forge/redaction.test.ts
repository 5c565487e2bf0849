import { expect, test } from "vitest";
import { parseJobLog } from "../../src/forge/github/job-logs.js";
import { concealing, redactSecrets } from "../../src/forge/redaction.js";
import { fakePrivateKey, fakeSecret } from "./fake-secrets.js";

const secret = fakeSecret("", 39).replace(/^/, "7");

test.each([
  "password=$",
  "export DB_PASSWORD='two words $'",
  "  NPM_TOKEN: $",
  'api_key = "$"',
  '{"clientSecret":"$","id":1}',
  '{\\"accessToken\\":\\"$\\"}',
  "aws_secret_access_key = $",
  "SECRET_KEY_BASE=$",
  "MYSQL_PWD=$",
  "API_TOKENS=$",
  "X-Api-Key: $",
  "AccountName=shop;AccountKey=$==;",
  "//registry.example.com/:_authToken=$",
  "Authorization: Basic $",
  "sent Bearer $",
  "postgres://shop:p@$@db.example.com/shop",
  "https://$@git.example.com/acme/shop",
  "https://files.example.com/a?sv=1&sig=$",
  "deploy --token $ --verbose",
  "curl -u shop:$ https://example.com",
  "docker login -u shop -p $",
  ...["ghp_", "ghs_", "github_pat_", "AKIA", "ASIA", "AIza", "xoxb-", "sk_live_", "sk-", "npm_", "glpat-"].map(
    (prefix) => `found ${prefix}$ here`,
  ),
  "eyJhbGciOiJub25lIn0.eyJzdWIiOiIxIn0.$",
])("the secret in %s is redacted", (line) => {
  const redacted = redactSecrets(`before\n${line.replace("$", secret)}\nafter`);
  expect(redacted).toMatch(/^before\n.*\[REDACTED\].*\nafter$/);
  expect(redacted).not.toContain(secret.slice(-12));
});

test.each([
  "FAIL src/token.test.ts:12:5",
  "    at parseToken (src/auth/token.ts:40:11)",
  "src/secrets.py:7: in load",
  "test auth::token::refresh ... FAILED",
  "--- PASS: TestPassword (0.00s)",
  "SyntaxError: Unexpected token ')'",
  "assert token == expected",
  "Tests: 1 failed, 12 passed, 13 total",
  "Author: test",
  "PWD=/home/runner/work",
  `HEAD is now at ${"0123abcd".repeat(5)}`,
  "https://example.com:8080/@scope/name",
])("%s stays as it is", (line) => {
  expect(redactSecrets(line)).toBe(line);
});

test("a private key goes whole, also when escaped or cut off, and later lines keep their numbers", () => {
  const key = fakePrivateKey(`${secret}\n${secret}\nAB==`);
  expect(redactSecrets(`${key}\nafter`)).toBe("[REDACTED]\n\n\n\n\nafter");
  expect(redactSecrets(`${JSON.stringify(key)} after`)).toBe('"[REDACTED]" after');
  expect(redactSecrets(`${key.split("\nAB==")[0]}\nit failed`)).toBe("[REDACTED]\n\n\nit failed");
});

test("colours and time stamps hide no secret, and the server's own token goes in every form", () => {
  const token = fakeSecret();
  const lines = [`\u001b[36mpassword\u001b[0m=${secret}`, `is ${token}`, `is ${btoa(`x-access-token:${token}`)}`];
  const log = lines.map((line) => `2020-01-01T00:00:00.0000000Z ${line}\r\n`).join("");
  expect(parseJobLog(log, undefined, concealing(token)).lines).toEqual([
    "password=[REDACTED]",
    "is [REDACTED]",
    expect.stringMatching(/^is \[REDACTED\]=*$/),
  ]);
});

// A pattern that took quadratic time would not end on these.
test("a huge line of near misses comes through", () => {
  const misses = [
    "a",
    "token",
    " ",
    "://",
    "eyJ",
    "login ",
    "_key",
    " --",
    "bearer ",
    'token="',
    "token='",
    'token=\\"',
  ];
  for (const miss of misses) expect(redactSecrets(`${miss.repeat(100_000)}\nend`).endsWith("\nend")).toBe(true);
});
