import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, linkSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { STAGES } from "../../src/cli/progress.js";
import { Database } from "../../src/store/sqlite.js";
import { CLI, execute, Project } from "../support/project.js";
import { descendantsOf, eventually, idsOf, serve } from "../support/server.js";

const HUB = { "hub.ts": "export function hub(): void {}" };
const caller = (name) => `import { hub } from "./hub";\nexport function ${name}() { hub(); }\n`;
const callers = (count, prefix) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`m${n}.ts`, caller(`${prefix}${n}`)]));
const callersOn = async (server) => idsOf((await server.settled("relations", { symbol: "hub", limit: 1000 })).callers);

function valueIn(db, sql) {
  const database = new Database(db, "write");
  try {
    return database.valueOnce(sql);
  } finally {
    database.close();
  }
}

/** Resolves while some files are stored and others still wait. */
async function inMidWrite(project) {
  for (;;) {
    const sql = "SELECT sum(dirty > 0) > 50 AND sum(dirty = 0) > 5 FROM files WHERE family IS NOT NULL";
    if (statSync(project.db, { throwIfNoEntry: false }) && valueIn(project.db, sql)) return;
    await sleep(5);
  }
}

test("four servers and the shell share an index, through edits, a reindex and the writer's death", async () => {
  const project = new Project(HUB);
  let servers = await Promise.all([1, 2, 3, 4].map(() => serve(project)));
  const allSee = async (name) => {
    project.write({ "a.ts": caller(name) });
    const replies = await Promise.all([
      ...servers.map((server) => server.json("relations", { symbol: "hub" })),
      project.json("relations", "hub"),
    ]);
    for (const reply of replies) expect(idsOf(reply.callers)).toEqual([`a.ts#${name}`]);
  };
  await Promise.all(servers.map((server) => server.settled()));
  for (let round = 0; round < 6; round++) await allSee(`round${round}`);
  await Promise.all([project.text("reindex"), ...servers.map((server) => server.settled())]);
  await allSee("afterReindex");

  project.write({ "a.ts": caller("warm") });
  await callersOn(servers[0]);
  const writer = servers.find(({ pid }) => descendantsOf(pid).length > 0);
  process.kill(writer.pid, "SIGKILL");
  servers = servers.filter((server) => server !== writer);
  await allSee("afterDeath");
  await project.expectEqualToRebuild();
});

test("a sync that is killed in mid-write loses nothing, and the next one does only what is left", async () => {
  const project = new Project({ ...HUB, ...callers(400, "use") });
  const sync = spawn(process.execPath, [CLI, "sync", "--root", project.root]);
  await inMidWrite(project);
  sync.kill("SIGKILL");
  await once(sync, "exit");
  expect((await project.json("status")).indexing).toBe(true);
  expect((await project.json("sync")).resolved_files).toSatisfy((count) => count > 0 && count < 401);
  await project.expectEqualToRebuild();
});

test("a server finishes, unasked, the work of a writer that was killed in mid-write", async () => {
  const project = new Project({ ...HUB, ...callers(400, "use") });
  const sync = spawn(process.execPath, [CLI, "sync", "--root", project.root]);
  await inMidWrite(project);
  sync.kill("SIGSTOP");
  await serve(project);
  sync.kill("SIGKILL");
  await eventually(async () => expect((await project.json("status")).indexing).toBe(false));
  await project.expectEqualToRebuild();
  expect(statSync(`${project.db}-wal`).size).toBeLessThan(8 << 20);
});

test("reindex keeps the files that a server has open, and --purge-db waits until they are closed", async () => {
  const project = new Project({ ...HUB, "a.ts": caller("a") });
  const server = await serve(project);
  await server.settled();
  const files = ["", "-wal", "-shm"].map((suffix) => project.db + suffix);
  const inodes = () => files.map((file) => statSync(file).ino);
  const build = () => valueIn(project.db, "SELECT value FROM meta WHERE key = 'build'");
  const before = { inodes: inodes(), build: build() };
  await project.text("reindex");
  expect(build()).not.toBe(before.build);
  expect(await project.run("remove", "--purge-db")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("another process has it open"),
  });
  expect(inodes()).toEqual(before.inodes);
  expect(await callersOn(server)).toEqual(["a.ts#a"]);
  await server.client.close();
  await project.text("remove", "--purge-db");
  expect(existsSync(project.db)).toBe(false);
});

const DAMAGE = {
  deleted: ({ db }) => rmSync(db),
  "deleted with its folder": (project) => project.write({ ".truegraph": null }),
  emptied: ({ db }) => writeFileSync(db, ""),
  overwritten: ({ db }) => writeFileSync(db, "not a database ".repeat(1000)),
  "damaged in the middle": ({ db }) => writeFileSync(db, readFileSync(db).fill(0x5a, 4096 * 3)),
  "garbled in a value": ({ db }) => new Database(db, "write").exec("UPDATE meta SET value = '{' || value").close(),
  "of another version": ({ db }) => new Database(db, "write").exec("PRAGMA user_version = 0; DROP TABLE edges").close(),
};

test.each(Object.keys(DAMAGE))(
  "an index that is %s is rebuilt without a word, from the shell and under a server",
  async (how) => {
    const project = new Project({ ...HUB, "a.ts": caller("a") });
    await project.text("sync");
    DAMAGE[how](project);
    const { status, stdout, stderr } = await project.run("relations", "hub", "--json");
    // Which stages are reported depends on how slow the machine is.
    const isProgress = (line) => Object.values(STAGES).some((stage) => line.startsWith(stage));
    expect([status, stderr.split("\n").filter((line) => line && !isProgress(line))]).toEqual([0, []]);
    expect(idsOf(JSON.parse(stdout).callers)).toEqual(["a.ts#a"]);

    const server = await serve(project);
    await server.settled();
    // A second name keeps the system from giving the inode to a new file.
    linkSync(project.db, `${project.scratch}/held`);
    const { ino } = statSync(project.db);
    DAMAGE[how](project);
    project.write({ "b.ts": caller("b") });
    expect(await callersOn(server)).toEqual(["a.ts#a", "b.ts#b"]);
    expect(statSync(project.db).ino === ino).toBe(!how.startsWith("deleted"));
    await project.expectEqualToRebuild();
  },
);

// A limit on the size of files makes writes fail as a full disk does, and can be lifted from outside.
const canLimit = spawnSync("prlimit", ["--version"]).status === 0;
test.skipIf(!canLimit && !process.env.CI)(
  "when the disk is full that is said, and the graph is right once there is room",
  async () => {
    const project = new Project(HUB);
    await project.text("sync");
    project.write(callers(100, "use"));
    const failed = await execute("prlimit", ["--fsize=40000", process.execPath, CLI, "sync", "--root", project.root]);
    expect(failed).toMatchObject({ status: 1, stderr: expect.stringContaining("Cannot write the index") });

    const server = await serve(project);
    expect(await callersOn(server)).toHaveLength(100);
    await execute("prlimit", ["--pid", String(server.pid), "--fsize=1:unlimited"]);
    project.write(callers(100, "renamed"));
    expect(await server.json("relations", { symbol: "hub" })).toMatchObject({
      indexing: true,
      note: expect.stringContaining("could not be updated"),
    });
    await execute("prlimit", ["--pid", String(server.pid), "--fsize=unlimited"]);
    expect(await callersOn(server)).toContain("m0.ts#renamed0");
    await project.expectEqualToRebuild();
  },
);
