import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, Project } from "../support/project.js";
import { compilersUnder, connect, descendantsOf, eventually, expectToEnd, idsOf, serve } from "../support/server.js";

const HUB = { "hub.ts": "export function hub(): void {}" };
const caller = (name, from = ".") => `import { hub } from "${from}/hub";\nexport function ${name}() { hub(); }`;
const callersOn = async (server) => idsOf((await server.json("relations", { symbol: "hub" })).callers);

test.each([
  ["watching", []],
  ["with --no-watch", ["--no-watch"]],
])("a query sees the write just before it, %s", async (_, flags) => {
  const project = new Project(HUB);
  const server = await serve(project, ["--format", "json", ...flags]);
  await server.settled();
  for (let round = 0; round < 40; round++) {
    // Every fourth round makes a new folder, which no watcher has seen yet.
    const folder = `folder${Math.floor(round / 4)}`;
    project.write({ [`folder${Math.floor(round / 4) - 1}`]: null, [`${folder}/a.ts`]: caller(`round${round}`, "..") });
    expect(await callersOn(server)).toEqual([`${folder}/a.ts#round${round}`]);
    await new Promise((resolve) => setTimeout(resolve, (round % 4) * 150));
  }
});

test("a folder that was deleted and made again is still watched", async () => {
  const project = new Project({ ...HUB, "src/a.ts": "" });
  const server = await serve(project);
  for (const name of ["first", "second", "third"]) {
    project.write({ src: null, "src/a.ts": "" });
    await server.settled();
    project.write({ "src/a.ts": caller(name, "..") });
    await eventually(async () => expect(await project.text("export")).toContain(`src/a.ts#${name}`));
  }
});

test("a root that is replaced is followed, with the index outside it", async () => {
  const project = new Project(HUB);
  const server = await serve(project, ["--format", "json", "--db", join(project.scratch, "graph.db")]);
  await server.settled();
  project.write({ "a.ts": caller("a") });
  await server.settled();
  renameSync(project.root, join(project.scratch, "old"));
  project.write({ ...HUB, "b.ts": caller("b") });
  expect(await callersOn(server)).toEqual(["b.ts#b"]);
});

test("an index that is named through a link is no part of the project", async () => {
  const project = new Project(HUB);
  symlinkSync(project.root, join(project.scratch, "link"));
  const db = ["--db", join(project.scratch, "link/graph.db")];
  await project.text("sync", ...db);
  expect(await project.json("sync", ...db)).toMatchObject({ changed_files: 0 });
  expect((await project.json("status", ...db)).skipped).toEqual([]);
});

test("a server catches up at its start and follows edits without being asked", async () => {
  const project = new Project(HUB);
  await project.text("sync");
  project.write({ "a.ts": caller("whileDown") });
  await serve(project);
  await eventually(async () => expect(await project.text("export")).toContain("a.ts#whileDown"));
  project.write({ "a.ts": caller("whileUp") });
  await eventually(async () => expect(await project.text("export")).toContain("a.ts#whileUp"));
});

test("broken settings are reported in replies until they are mended", async () => {
  const project = new Project(HUB);
  const server = await serve(project);
  await server.settled();
  project.write({ "truegraph.json": "{ oops", "a.ts": caller("a") });
  expect(await server.json("relations", { symbol: "hub" })).toMatchObject({
    indexing: true,
    note: expect.stringContaining("truegraph.json:1"),
  });
  project.write({ "truegraph.json": "{}" });
  expect(await callersOn(server)).toEqual(["a.ts#a"]);
});

// A user namespace has its own limit on watches, so the real limit can be hit without touching the machine's.
const hasNamespaces = spawnSync("unshare", ["-Ur", "true"]).status === 0;
test.skipIf(!hasNamespaces && !process.env.CI)("at the limit on watches a server says so, and sweeps", async () => {
  const project = new Project({ ...HUB, "a/b/c/d/e.ts": "" });
  const script = 'echo 2 > /proc/sys/user/max_inotify_watches && exec "$@"';
  const args = [
    "-Ur",
    "sh",
    "-c",
    script,
    "sh",
    process.execPath,
    CLI,
    "serve",
    "--root",
    project.root,
    "--format",
    "json",
  ];
  const server = await connect({ command: "unshare", args });
  await eventually(async () => expect((await server.settled()).note).toContain("max_user_watches"));
  project.write({ "a/b/c/d/e.ts": caller("e", "../../../..") });
  expect(await callersOn(server)).toEqual(["a/b/c/d/e.ts#e"]);
  expect(await project.text("status")).toContain("Watcher: not watching");
  await server.client.close();
  expect((await project.json("status")).watcher_problem).toBeNull();
});

test("engines are released after a quiet spell, and come back for the next edit", async () => {
  const project = new Project(HUB);
  const server = await serve(project, undefined, { TRUEGRAPH_ENGINE_IDLE_MS: "1500" });
  await server.settled();
  await eventually(() => expect(descendantsOf(server.pid)).toEqual([]));
  project.write({ "a.ts": caller("a") });
  expect(await callersOn(server)).toEqual(["a.ts#a"]);
});

async function withEngine(pid) {
  await eventually(() => expect(compilersUnder(pid)).toHaveLength(1));
  return descendantsOf(pid).map((child) => child.pid);
}

test.each([
  ["stdin closes", (server) => server.stdin.end(), 0],
  ["it is terminated", (server) => server.kill("SIGTERM"), 0],
  ["it is killed", (server) => server.kill("SIGKILL"), null],
])("no engine is left when %s", async (_, end, status) => {
  const server = spawn(process.execPath, [CLI, "serve", "--root", new Project(HUB).root]);
  const engine = await withEngine(server.pid);
  end(server);
  expect((await once(server, "exit"))[0]).toBe(status);
  await expectToEnd(engine);
});

test("a server ends when its parent dies, even if its stdin stays open", async () => {
  const launch = 'require("child_process").spawn(process.execPath, process.argv.slice(1), { stdio: "inherit" })';
  const writer = spawn("sleep", ["100"]);
  const parent = spawn(process.execPath, ["-e", launch, CLI, "serve", "--root", new Project(HUB).root], {
    stdio: [writer.stdout, "ignore", "ignore"],
  });
  try {
    const family = await withEngine(parent.pid);
    parent.kill("SIGKILL");
    await expectToEnd(family);
  } finally {
    writer.kill();
  }
});

test("a server on a current index loads its engine before any edit, and the edit uses it", async () => {
  const project = new Project(HUB);
  await project.text("sync");
  const server = await serve(project);
  await eventually(() => expect(compilersUnder(server.pid)).toHaveLength(1));
  const [{ pid }] = compilersUnder(server.pid);
  project.write({ "late.ts": "export function late() { late(); }" });
  expect((await server.settled("relations", { symbol: "late" })).callers_total).toBe(1);
  expect(compilersUnder(server.pid)).toMatchObject([{ pid }]);
  await project.expectEqualToRebuild();
});
