import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { projectFor } from "../support/engines.js";
import { CLI } from "../support/project.js";
import { descendantsOf, eventually, expectToEnd, serve } from "../support/server.js";

/** A server whose engine is at work in a scratch folder. */
async function busyServer(temporary) {
  const project = projectFor("pyright", { "a.py": "def f(): ...\n" });
  project.env.TMPDIR = temporary ?? join(project.scratch, "tmp");
  mkdirSync(project.env.TMPDIR, { recursive: true });
  const server = spawn(process.execPath, [CLI, "serve", "--root", project.root], { env: project.env });
  const family = await eventually(() => {
    const found = descendantsOf(server.pid);
    expect(found.filter(({ parent }) => parent !== server.pid)).not.toEqual([]);
    return found;
  });
  return { project, server, family, scratch: () => readdirSync(project.env.TMPDIR) };
}

test("a host and an engine that are both stuck end with their killed parent, and leave no folder", async () => {
  const { server, family, scratch } = await busyServer();
  const engine = family.find(({ parent }) => parent !== server.pid);
  expect(scratch()).toHaveLength(1);
  for (const pid of [engine.pid, engine.parent]) process.kill(pid, "SIGSTOP");
  server.kill("SIGKILL");
  await expectToEnd(family.map(({ pid }) => pid));
  expect(scratch()).toEqual([]);
});

test("the next start clears the folder of a family that was killed whole, and not that of a live one", async () => {
  const live = await busyServer();
  const kept = live.scratch();
  const { project, server, family, scratch } = await busyServer(live.project.env.TMPDIR);
  const pids = [server.pid, ...family.map(({ pid }) => pid)];
  for (const signal of ["SIGSTOP", "SIGKILL"]) for (const pid of pids) process.kill(pid, signal);
  await once(server, "exit");
  expect(scratch()).toHaveLength(2);
  await project.text("sync");
  expect(scratch()).toEqual(kept);
  live.server.kill();
  await once(live.server, "exit");
});

test("a server that is stuck in a call ends on SIGTERM, and its engine with it", async () => {
  const project = projectFor("none", { "a.ts": "export function f() {}" });
  const [preload, marker] = ["stuck.cjs", "marker"].map((name) => join(project.scratch, name));
  writeFileSync(
    preload,
    `const { toLowerCase } = String.prototype;
String.prototype.toLowerCase = function () {
  if (this.includes("forever")) for (require("node:fs").writeFileSync(${JSON.stringify(marker)}, ""); ; );
  return toLowerCase.call(this);
};`,
  );
  const server = await serve(project, undefined, { NODE_OPTIONS: `--require ${JSON.stringify(preload)}` });
  await server.settled();
  const pids = [server.pid, ...descendantsOf(server.pid).map(({ pid }) => pid)];
  const refused = expect(server.call("search", { query: "forever" })).rejects.toThrow("closed");
  await eventually(() => expect(existsSync(marker)).toBe(true));
  process.kill(server.pid, "SIGTERM");
  await refused;
  await expectToEnd(pids);
});
