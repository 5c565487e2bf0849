import { generateKeyPairSync, randomBytes } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { hasSecretName, holdsKeyOrToken, maskCredentials, maskExcerpt } from "../../src/workspace/credentials.js";
import { GitProject } from "../git/repository.js";
import { serve } from "../support/server.js";

const newKey = () =>
  generateKeyPairSync("rsa", { modulusLength: 1024 }).privateKey.export({ type: "pkcs8", format: "pem" }).trim();
const KEY = newKey();
const LINES = KEY.split("\n");
const [BEGIN, END] = [LINES[0], LINES.at(-1)];
const piecesOf = (key) => key.split("\n").slice(1, -1).join("").replace(/=/g, "").match(/.{8}/g);
const leaked = (text, key = KEY) => piecesOf(key).filter((piece) => text.includes(piece));
const random = (length) => `7a${randomBytes(length).toString("hex")}`.slice(0, length);

test.each([
  ...[".npmrc", "web/.netrc", "_netrc", ".pypirc", ".git-credentials", ".pgpass", ".env.production", "prod.env"],
  ...["infra/terraform.tfstate", "terraform.tfstate.backup", "prod.tfvars", ".aws/credentials", ".docker/config.json"],
  ...["config/secrets.yml", "credentials.json", "tls/server.key"],
])("%s is withheld", (path) => expect(hasSecretName(path)).toBe(true));

test.each([
  ...[
    ".env.example",
    ".env.sample",
    ".env.template",
    ".env.local.example",
    ".env.dist",
    "example.env",
    ".npmrc.example",
  ],
  ...["src/credentials.ts", "secrets.py", "config.json", "main.tf", "terraform.tfvars.example", "docs/credentials"],
])("%s is not withheld", (path) => expect(hasSecretName(path)).toBe(false));

test.each([
  ["a template", `const key = \`${KEY}\`;`],
  ["one string", `key = ${JSON.stringify(KEY)}`],
  ["a sum of strings", `key = ${LINES.map((line) => `"${line}\\n"`).join(" +\n  ")};`],
  ["a list", `key = [\n${LINES.map((line) => `  b'${line}',`).join("\n")}\n]`],
  ["a comment", LINES.map((line) => `// ${line}`).join("\n")],
  ["calls", LINES.map((line) => `text.append("${line}");`).join("\n")],
  ["an indented block", `key: |\n${LINES.map((line) => `    ${line}`).join("\n")}`],
  [
    "an encrypted key",
    [BEGIN, "Proc-Type: 4,ENCRYPTED", "DEK-Info: AES-128-CBC,AB12", "", ...LINES.slice(1)].join("\n"),
  ],
])("a key is masked, and all else keeps its place: %s", (_, code) => {
  const text = `before()\n${code}\nafter()\n`;
  const masked = maskCredentials(text);
  expect(leaked(masked)).toEqual([]);
  expect(masked.replace(/[\w+/=]/g, "w")).toBe(text.replace(/[\w+/=]/g, "w"));
  expect(masked).toMatch(/^before\(\)\n.*BEGIN PRIVATE KEY.*END PRIVATE KEY.*after\(\)\n$/s);
  expect(holdsKeyOrToken(text)).toBe(true);
});

test("an excerpt from the middle or the end of a key is masked", () => {
  for (const lines of [LINES.slice(2, 6), LINES.slice(-3), LINES])
    for (const margin of ["", "+", "-", " "])
      expect(leaked(maskExcerpt(lines.map((line) => margin + line).join("\n")))).toEqual([]);
});

test("tokens and passwords in addresses are masked, and samples and mere code are not", () => {
  for (const [before, secret, after] of [
    ["'", `ghp_${random(36)}`, "'"],
    ["id = ", `AKIA${random(16).toUpperCase()}`, ""],
    ["postgres://app:", random(14), "@db/app"],
    ["npmAuthToken: ", random(32), ""],
  ])
    expect(maskCredentials(before + secret + after)).toBe(before + "".padEnd(secret.length, "xREDACTEDx") + after);
  for (const code of [
    `const pem = "${BEGIN}\\n" + privateKeyBodyInBase64 + "\\n${END}";`,
    `const pem = \`${BEGIN}\\n\${privateKeyBodyInBase64}\\n${END}\`;`,
    `if (text.startsWith("${BEGIN}")) return parsePrivateKeyFromText(text);`,
    `KEY="${BEGIN}\\nyour_private_key_goes_here\\n${END}"`,
    `TOKEN=ghp_${"x".repeat(36)}\nURL=postgres://user:password@localhost/db`,
  ])
    expect(maskCredentials(code)).toBe(code);
});

test("no graph or git tool serves a credential, and the code around a key stays in reach", async () => {
  const [password, rotated] = [random(24), newKey()];
  const source = (key) =>
    `export function load() {\n  return sign(\`${key}\`);\n}\nexport function sign(key: string) {}\n`;
  const project = new GitProject({
    "signer.ts": source(KEY),
    "deploy.sh": `echo deploying\nssh-add - <<END\n${KEY}\nEND\n`,
    "account.json": JSON.stringify({ private_key: KEY, password }),
    ".npmrc": `_password=${password}\n`,
    "terraform.tfstate": JSON.stringify({ password }),
    ".env.example": "SESSION_SECRET=\n",
  });
  project.commit("First");
  project.commit("Second", { "signer.ts": source(KEY.replace(LINES[8], rotated.split("\n")[8])) });
  const server = await serve(project, ["--toolsets", "git"]);
  const replies = [];
  const ask = async (tool, args) => {
    replies.push((await server.call(tool, args)).content[0].text);
    return replies.at(-1);
  };
  for (const target of ["signer.ts#load", "deploy.sh", "account.json", ".npmrc", "terraform.tfstate"])
    await ask("info", { target });
  for (const query of ["PRIVATE KEY", "password", "load"]) await ask("search", { query });
  expect(await ask("git_search", { keyword: "PRIVATE KEY", context_lines: 10 })).toContain("signer.ts");
  expect(await ask("git_search", { keyword: LINES[3].slice(0, 7) })).toContain("No matches");
  expect(await ask("git_commit_detail", { commit_hash: "HEAD" })).toContain("diff signer.ts");
  expect(await ask("git_commit_detail", { commit_hash: "HEAD~" })).toContain("+export function sign");
  expect(await ask("info", { target: ".env.example" })).toContain("SESSION_SECRET=");
  expect(await ask("search", { query: "echo deploying" })).toContain("deploy.sh");
  expect(await ask("relations", { symbol: "sign" })).toContain("#load");
  const stored = readdirSync(project.path(".truegraph"), { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name }) => readFileSync(project.path(`.truegraph/${name}`), "latin1"));
  const everything = [...replies, ...stored].join("\n");
  expect([...leaked(everything), ...leaked(everything, rotated)]).toEqual([]);
  expect(everything).not.toContain(password);
});
