import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { request } from "node:http";
import { expect, test } from "vitest";
import { groupByFolder } from "../../src/view/answers/folders.js";
import { Project } from "../support/project.js";
import { descendantsOf, eventually, expectToEnd } from "../support/server.js";
import { view } from "./served-page.js";

function ask(url, { path = new URL(url).pathname + new URL(url).search, ...options } = {}) {
  return new Promise((resolve, reject) => {
    request(url, { agent: false, path, ...options }, async (response) => {
      const body = (await response.toArray()).join("");
      resolve({ status: response.statusCode, headers: response.headers, body });
    })
      .on("error", reject)
      .end();
  });
}

test("only this machine's own page may ask, it reads only the index, and a signal leaves no process", async () => {
  const [token, secret] = [randomUUID(), `ghp_${randomUUID().replaceAll("-", "")}abcd`];
  const project = new Project({
    "pay.ts": `export function pay() {\n  return "${secret}";\n}\n`,
    ".env": `KEY=${secret}\n`,
    ".gitignore": "ignored.txt\n",
    "ignored.txt": secret,
    "../outside.txt": secret,
  });
  const { child, address } = await view(project, { TRUEGRAPH_HTTP_TOKEN: token });
  const { origin, port } = new URL(address);
  expect(origin).toBe(`http://127.0.0.1:${port}`);
  expect(address).not.toContain(token);

  const page = await ask(address);
  expect(page.body).toContain('src="page.js"');
  expect(page.headers["content-security-policy"]).toMatch(/^default-src 'none'; script-src 'self';/);
  const api = `${address}api/project`;
  const statuses = await Promise.all([
    ask(api),
    ask(`${origin}/api/project`, { headers: { authorization: `Bearer ${token}` } }),
    ask(`${origin}/api/project`),
    ask(`${origin}/wrong/api/project`),
    ask(api, { headers: { host: `rebound.example:${port}` } }),
    ask(api, { headers: { origin: "http://other.example" } }),
    ask(api, { headers: { "sec-fetch-site": "cross-site" } }),
    ask(api, { method: "POST" }),
    ask(address, { path: `${new URL(address).pathname}../cli.js` }),
    ask(`${address}api/constructor`),
    ask(`${address}api/search?q=pay&page=0`),
  ]);
  expect(statuses.map(({ status }) => status)).toEqual([200, 200, 401, 401, 403, 403, 403, 405, 404, 404, 400]);

  const sourceOf = async (id) => (await ask(`${address}api/source?${new URLSearchParams({ id })}`)).body;
  await eventually(async () => expect(JSON.parse(await sourceOf("pay")).lines).toHaveLength(3));
  expect(await sourceOf("pay")).not.toContain(secret);
  expect(await sourceOf(".env")).toContain("is never shown");
  expect(await sourceOf("ignored.txt")).toContain("is not indexed");
  expect(await sourceOf("../outside.txt")).toContain("is outside the project");
  expect((await ask(`${address}api/changes`)).body).toContain("is not a git repository");

  const [busy, wrong] = await Promise.all([
    project.run("view", "--port", port),
    project.run("view", "--port", "70000"),
  ]);
  expect([busy.status, busy.stdout, wrong.status]).toEqual([1, "", 2]);
  expect(busy.stderr).toContain(`port ${port} is busy`);

  const engines = descendantsOf(child.pid);
  expect(engines).not.toEqual([]);
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([0, null]);
  await expectToEnd(engines.map(({ pid }) => pid));
});

test("paths are summed up as the folders that there is room for", () => {
  const paths = ["src/api/a.ts", "src/api/b.ts", "src/ui/deep/c.ts", "src/ui/deep/d.ts", "test/e.ts", "test/e.ts"];
  const groups = (room, given = paths) =>
    groupByFolder(given, room).map(({ path, members }) => `${path} ${members.length}`);
  expect(groups(1)).toEqual(["src/ 4", "test/e.ts 2"]);
  expect(groups(3)).toEqual(["src/api/ 2", "src/ui/deep/ 2", "test/e.ts 2"]);
  expect(groups(9)).toHaveLength(5);
  expect(groups(3, ["a.ts", "a.tsx"])).toEqual(["a.ts 1", "a.tsx 1"]);
  expect(groups(3, ["x.ts", ..."abcdefg".split("").map((name) => `src/${name}.ts`)])).toHaveLength(8);
  expect(groups(3, [])).toEqual([]);
});
