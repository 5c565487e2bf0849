import { spawn } from "node:child_process";
import { expect, test } from "vitest";
import { projectFor } from "../support/engines.js";
import { CLI, edgesIn, Project } from "../support/project.js";
import { descendantsOf, eventually, expectToEnd } from "../support/server.js";

const DEPTH = 50_000;

test("deep nesting is named as a fault, one huge line is skipped, and the rest is indexed", async () => {
  const project = projectFor("none", {
    "calls.ts": `export const a =\n${"f(\n".repeat(DEPTH)}1${")\n".repeat(DEPTH)}`,
    "blocks.go": `package a\nfunc f() {\n${"if true {\n".repeat(DEPTH)}${"}\n".repeat(DEPTH)}}`,
    "chain.py": `b = (a\n${".f()\n".repeat(DEPTH)})`,
    "line.ts": `export const list = [${"f(1, 2), ".repeat(220_000)}];`,
    "brackets.ts": `export function sound() {}\nsound();\n${'"((((("; // {{{{{\n'.repeat(500)}`,
    "truegraph.json": '{ "check": { "allowDegraded": ["go", "python"] } }',
  });
  const { status, stdout } = await project.run("reindex", "--check");
  expect(status).toBe(1);
  expect(stdout.match(/^\S+:\d+: .*/gm)).toEqual([
    "blocks.go:1002: nested too deeply to analyse",
    "calls.ts:1002: nested too deeply to analyse",
    "chain.py:1: nested too deeply to analyse",
  ]);
  expect((await project.json("status")).skipped).toEqual([expect.objectContaining({ reason: "minified" })]);
  expect(edgesIn(await project.graph(), "calls")).toEqual(["calls brackets.ts -> brackets.ts#sound"]);
});

test("a host that is stuck ends soon after its parent is killed", async () => {
  const project = new Project(
    Object.fromEntries(Array.from({ length: 100 }, (_, at) => [`m${at}.ts`, "export function f() { f(); }"])),
  );
  const parent = spawn(process.execPath, [CLI, "serve", "--root", project.root], { env: project.env });
  const compiler = await eventually(() => {
    const found = descendantsOf(parent.pid).find(({ name }) => /tsc$/.test(name));
    expect(found).toBeDefined();
    return found;
  });
  // The host now blocks in its next call, where it hears of nothing.
  process.kill(compiler.pid, "SIGSTOP");
  project.write({ "m0.ts": "export function g() { g(); }" });
  await new Promise((resolve) => setTimeout(resolve, 1000));
  parent.kill("SIGKILL");
  await expectToEnd([compiler.parent, compiler.pid]);
});
