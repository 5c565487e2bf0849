import { cpSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { CLI, copyBuild, edgesIn, execute, Project, rowsOf } from "../support/project.js";
import { compilersUnder, descendantsOf, expectToEnd, idsOf, serve } from "../support/server.js";

const FILES = { "a.ts": "export function a() {}", "b.ts": 'import { a } from "./a";\nexport function b() { a(); }' };
const NEW_CALLER = { "c.ts": 'import { a } from "./a";\nexport function c() { a(); }' };

test.each([
  ["crashes", "SIGKILL", {}],
  ["hangs", "SIGSTOP", { TRUEGRAPH_ENGINE_TIMEOUT_MS: "6000" }],
])("an engine that %s is replaced, and status tells of it", async (_, signal, env) => {
  const project = new Project(FILES);
  const server = await serve(project, undefined, env);
  await server.settled();
  const engine = descendantsOf(server.pid).map(({ pid }) => pid);
  process.kill(compilersUnder(server.pid)[0].pid, signal);
  project.write(NEW_CALLER);
  const reply = await server.settled("relations", { symbol: "a" });
  expect(idsOf(reply.callers)).toEqual(["b.ts#b", "c.ts#c"]);
  expect(reply.resolver_status).toBe("ok");
  expect((await project.json("status")).engine_crashes).toEqual([expect.stringContaining("restarted")]);
  await expectToEnd(engine);
});

/** A copy of the installation that lacks the compiler's binary, as after `npm install --omit=optional`. */
function installationWithoutCompiler(folder) {
  const modules = join(dirname(CLI), "../node_modules");
  const cli = copyBuild(folder);
  mkdirSync(join(folder, "node_modules"));
  for (const name of readdirSync(modules).filter((entry) => !/^@?typescript$/.test(entry))) {
    symlinkSync(join(modules, name), join(folder, "node_modules", name));
  }
  cpSync(join(modules, "typescript"), join(folder, "node_modules/typescript"), { recursive: true });
  return cli;
}

test("without an engine nothing is shown as ok, and the next sync with one mends the graph", async () => {
  const project = new Project(FILES);
  const cli = installationWithoutCompiler(join(project.scratch, "installation"));
  const run = (...args) => execute(process.execPath, [cli, ...args, "--root", project.root], { env: project.env });

  const check = await run("reindex", "--check");
  expect(check.status).toBe(1);
  expect(check.stdout).toMatch(/^a\.ts:1: typescript is degraded/m);
  expect(JSON.parse((await run("status", "--json")).stdout).languages).toMatchObject([
    { status: "degraded", hint: expect.stringContaining("npm install") },
  ]);
  expect(rowsOf((await run("export")).stdout).map((row) => row.status)).toEqual(["degraded", "degraded"]);
  expect(JSON.parse((await run("relations", "a", "--json")).stdout)).toMatchObject({
    resolver_status: "degraded",
    note: expect.stringContaining("engine failed"),
  });
  project.write({ "truegraph.json": '{ "check": { "allowDegraded": ["typescript"] } }' });
  expect((await run("reindex", "--check")).status).toBe(0);

  expect(edgesIn(await project.graph(), "calls")).toEqual(["calls b.ts#b -> a.ts#a"]);
  await project.expectEqualToRebuild();
});

test("a file that cannot be analysed is named, and the others are not harmed", async () => {
  const project = new Project({
    ...FILES,
    "deep.ts": `export const deep = ${"[\n".repeat(40_000)}${"]\n".repeat(40_000)};`,
  });
  const rows = await project.graph();
  expect(edgesIn(rows, "calls")).toEqual(["calls b.ts#b -> a.ts#a"]);
  expect(rows.filter((row) => row.status === "degraded").map((row) => row.file_path)).toEqual(["deep.ts"]);
  expect((await project.run("reindex", "--check")).stdout).toMatch(/^deep\.ts:1001: /m);
});
