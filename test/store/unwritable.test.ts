import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { CLI, Project, UNPRIVILEGED } from "../support/project.js";

const FILES = { "a.ts": "export function a() {}\nexport function b() { a(); }\n" };
const WRITERS = [["sync"], ["reindex"], ["init", "--no-agent"], ["relations", "a"]];
const READERS = [["status"], ["export"], ["remove", "--purge-db"]];

function makeReadOnly({ root }) {
  execFileSync("chmod", ["-R", "a-w", root]);
  onTestFinished(() => void execFileSync("chmod", ["-R", "u+w", root]));
}

async function askServer(project, ...flags) {
  const [command, ...args] = [...UNPRIVILEGED, process.execPath, CLI, "serve", "--root", project.root, ...flags];
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command, args, env: project.env, stderr: "ignore" }));
  try {
    return (await client.callTool({ name: "relations", arguments: { symbol: "a" } })).content[0].text;
  } finally {
    await client.close();
  }
}

async function expectAllToSay(project, commands, cause, ...flags) {
  for (const command of commands) {
    const { status, stderr } = await project.runUnprivileged(...command, ...flags);
    expect([command, status, stderr]).toEqual([command, 1, expect.stringMatching(cause)]);
  }
  expect(await askServer(project, ...flags)).toMatch(cause);
}

test("a read-only project is named as such, and works with --db", async () => {
  const project = new Project(FILES);
  makeReadOnly(project);
  await expectAllToSay(project, WRITERS, /projéct is read-only.*--db/);
  const db = join(project.scratch, "a folder/that is made/graph.db");
  expect((await project.runUnprivileged("relations", "a", "--db", db)).stdout).toContain("#b");
  expect(await askServer(project, "--db", db)).toContain("#b");
  expect(readdirSync(project.root)).toEqual(["a.ts"]);
});

test("so is a read-only project that has an index", async () => {
  const project = new Project(FILES);
  await project.text("sync");
  makeReadOnly(project);
  await expectAllToSay(project, [...WRITERS, ...READERS], /\.truegraph is read-only.*--db/);
  expect(existsSync(project.db)).toBe(true);
});

test.each([
  ["a folder", ".", /is a folder.*--db/, READERS],
  ["below a file", "a.ts/deep/graph.db", /a\.ts is not a folder.*--db/, []],
  ["a name that is too long", "x".repeat(300), /too long.*--db/, READERS],
  ["a name too long for the files beside it", "x".repeat(252), /too long.*--db/, []],
  ["a path too long for SQLite", `${"folder/".repeat(80)}graph.db`, /too long.*--db/, []],
])("a --db that is %s is refused with the cause", async (_, path, cause, readers) => {
  const project = new Project(FILES);
  await expectAllToSay(project, [["sync"], ["info", "a"], ...readers], cause, "--db", project.path(path));
});
