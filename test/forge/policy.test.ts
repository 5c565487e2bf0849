import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { takeAccess } from "../../src/forge/access.js";
import { loadPolicy, matchesAny } from "../../src/forge/policy.js";
import { parseRemote } from "../../src/forge/remotes.js";
import { RepositoryScope } from "../../src/forge/scope.js";
import { Project } from "../support/project.js";

const project = new Project({ "policy.json": "{}" });
let files = 0;
function policyFrom(content) {
  const file = join(project.scratch, `policy-${++files}.json`);
  writeFileSync(file, content);
  return loadPolicy(project.root, file);
}

describe("the policy", () => {
  test("has safe defaults", () => {
    expect(loadPolicy(project.root, undefined)).toEqual({
      level: "read",
      protected_branches: ["main", "master"],
      workflows: { allow: [], deny: [], max_per_hour: 10 },
      audit_log: expect.stringMatching(/truegraph\/audit\.jsonl$/),
      git_hosts: [],
    });
    expect(policyFrom("")).toEqual(loadPolicy(project.root, undefined));
  });

  test("reads the same with a BOM, CRLF, comments or in UTF-16", () => {
    const plain = policyFrom('{"level": "write", "audit_log": "logs/audit.jsonl"}');
    expect(plain).toMatchObject({ level: "write", audit_log: join(project.scratch, "logs/audit.jsonl") });
    const typed = '\uFEFF{\r\n// Why not.\r\n"level": "write", /* here */ "audit_log": "logs/audit.jsonl",\r\n}\r\n';
    expect(policyFrom(typed)).toEqual(plain);
    expect(policyFrom(Buffer.from(typed, "utf16le"))).toEqual(plain);
  });

  test("in the docs is valid", () => {
    const page = readFileSync(new URL("../../docs/forge.md", import.meta.url), "utf8");
    expect(policyFrom(page.match(/```jsonc\n(.*?)```/s)[1]).level).toBe("write");
  });

  test.each([
    ['{"levle": "write"}', /levle.*Its keys are level/],
    ['{"workflows": {"denied": []}}', /workflows.*denied/],
    ['{"level": "admin"}', /level.*read.*merge/],
    ['{"repos": ["shop"]}', /repos\.0.*owner\/name/],
    ['{"repos": ["acme/*", "!acme/vault"]}', /repos\.1.*negated/],
    ['{"workflows": {"max_per_hour": -1}}', /max_per_hour/],
    ['{\n"level": write}', /:2: not valid JSON/],
    ["null", /expected object/],
  ])("%s is turned down with its cause", (content, message) => {
    expect(() => policyFrom(content)).toThrow(message);
  });

  test("and the audit log lie outside the project, by whatever way they are reached", () => {
    const outside = (name) => join(project.scratch, name);
    writeFileSync(outside("good.json"), "{}");
    symlinkSync(project.path("policy.json"), outside("link-in.json"));
    symlinkSync(outside("good.json"), project.path("link-out.json"));
    symlinkSync(project.path("link-out.json"), outside("in-and-out.json"));
    symlinkSync(project.root, outside("alias"));
    symlinkSync(project.path("not-yet.jsonl"), outside("dangling.jsonl"));
    const ways = ["link-in.json", "in-and-out.json", "alias/policy.json", "dangling.jsonl"].map(outside);
    for (const path of [project.path("policy.json"), project.path("link-out.json"), ...ways]) {
      expect(() => loadPolicy(project.root, path)).toThrow(/The policy .* must lie outside/);
      expect(() => policyFrom(JSON.stringify({ audit_log: path }))).toThrow(/The audit log .* must lie outside/);
    }
    mkdirSync(`${project.root}-policies`);
    symlinkSync(outside("good.json"), `${project.root}-policies/link.json`);
    expect(loadPolicy(project.root, `${project.root}-policies/link.json`).level).toBe("read");
  });

  test("that is wrong or missing stops the server", async () => {
    for (const [file, message] of [
      [project.path("policy.json"), "must lie outside"],
      [join(project.scratch, "missing.json"), "cannot be read"],
    ]) {
      expect(await project.run("serve", "--toolsets", "forge", "--policy", file)).toMatchObject({
        status: 1,
        stderr: expect.stringContaining(message),
      });
    }
  });

  test.each([
    ["acme/*", "ACME/.github", true],
    ["acme/shop", "acme/shop-vault", false],
    ["acme/*", "acme-rival/shop", false],
    ["acme/shop.js", "acme/shopxjs", false],
    ["*", "acme/shop", true],
    ["*/*", "acme/shop", true],
    ["release/*", "release/1/2", true],
    ["main", "ai/main", false],
  ])("glob %s on %s gives %s", (glob, name, matches) => {
    expect(matchesAny([glob], name)).toBe(matches);
  });
});

describe("the environment", () => {
  test.each([
    [undefined, "https://api.github.com", "github.com"],
    ["https://github.com", "https://api.github.com", "github.com"],
    ["https://git.example.com/api/v3/", "https://git.example.com/api/v3", "git.example.com"],
    ["https://git.example.com", "https://git.example.com/api/v3", "git.example.com"],
    ["https://api.example.ghe.com", "https://api.example.ghe.com", "example.ghe.com"],
  ])("names the API as %s", (GITHUB_API_URL, apiUrl, host) => {
    expect(takeAccess({ GITHUB_API_URL })).toMatchObject({ apiUrl, web: { host } });
  });

  test("loses the token, under any name", () => {
    const env = { GITHUB_TOKEN: "a-made-up-value\n", COPY: "Bearer a-made-up-value", OTHER: "kept" };
    expect(takeAccess(env).token).toBe("a-made-up-value");
    expect(env).toEqual({ OTHER: "kept" });
  });

  test("cannot have the token sent in the clear", () => {
    expect(() => takeAccess({ GITHUB_API_URL: "http://git.example.com/api/v3" })).toThrow("Use https");
    expect(() => takeAccess({ GITHUB_API_URL: "git.example.com" })).toThrow("Set it like");
  });
});

test.each([
  ["https://git.example.com/acme/shop.git", {}, "acme/shop"],
  ["https://user:word@GIT.example.com/acme/shop/", {}, "acme/shop"],
  ["git@git.example.com:acme/shop.js.git", {}, "acme/shop.js"],
  ["ssh://git@git.example.com:2222/acme/shop", {}, "acme/shop"],
  ["git@work:acme/shop.git", {}, undefined],
  ["git@work:acme/shop.git", { git_hosts: ["work"] }, "acme/shop"],
  ["https://other.example.com/acme/shop.git", {}, undefined],
  ["https://other.example.com\\@git.example.com/acme/shop.git", {}, undefined],
  ["https://git.example.com/rival/loot/../../acme/shop.git", {}, undefined],
  ["/srv/acme/shop.git", {}, undefined],
  ["/srv/mirror.git", { repos: ["acme/shop"] }, "acme/shop"],
])("the origin %s with %j stands for %s", (url, policy, home) => {
  const access = takeAccess({ GITHUB_API_URL: "https://git.example.com/api/v3" });
  const scope = new RepositoryScope({ git_hosts: [], ...policy }, access, { declared: parseRemote(url, "/") });
  expect([scope.home, scope.globs]).toEqual([home, home ? [home] : []]);
});
