import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test as anyTest, expect, onTestFinished, vi } from "vitest";
import { install } from "../../src/languages/python/install.js";
import { TY } from "../../src/languages/python/ty-release.js";
import { pathOfEngine, testWith } from "../support/engines.js";
import { execute, Project, scratchFolder } from "../support/project.js";

const PYTHON = { "a.py": "def work(): ...\n" };
const WHEEL = `ty-${TY.version}-py3-none-any.whl`;
const MAKE_WHEEL = `
import sys, zipfile
file, version = sys.argv[1:]
with zipfile.ZipFile(file, "w") as wheel:
    program = zipfile.ZipInfo(f"ty-{version}.data/scripts/ty")
    program.external_attr = 0o100755 << 16
    wheel.writestr(program, "#!/bin/sh\\necho made by a test\\n")
    wheel.writestr(f"ty-{version}.dist-info/METADATA", f"Metadata-Version: 2.1\\nName: ty\\nVersion: {version}\\n")
    wheel.writestr(f"ty-{version}.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: false\\nTag: py3-none-any\\n")
    wheel.writestr(f"ty-{version}.dist-info/RECORD", "")`;
/** A ty in one of these folders is found whatever the PATH says, and nothing is offered. */
const isEverywhere = ["/usr/local/bin/ty", "/opt/homebrew/bin/ty"].some((file) => existsSync(file));
const test = isEverywhere ? anyTest.skip : testWith("pip3");

/** A package index whose one wheel is not the real ty, and a project that has pip set to it and no ty. */
async function withIndex(files) {
  const file = join(scratchFolder(), WHEEL);
  await execute("python3", ["-c", MAKE_WHEEL, file, TY.version]);
  const requests = [];
  const server = createServer(({ url }, response) => {
    requests.push(url);
    if (url.endsWith(".whl")) response.end(readFileSync(file));
    else response.setHeader("content-type", "text/html").end(`<a href="/${WHEEL}">${WHEEL}</a>`);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close());
  const project = new Project(files);
  const { stdout: python } = await execute("python3", ["-c", "import sys; print(sys.prefix, end='')"]);
  const pip = existsSync(join(python, "bin/pip3")) ? join(python, "bin/pip3") : pathOfEngine("pip3");
  mkdirSync(join(project.scratch, "bin"));
  symlinkSync(pip, join(project.scratch, "bin/pip3"));
  Object.assign(project.env, {
    PATH: join(project.scratch, "bin"),
    XDG_CACHE_HOME: join(project.scratch, "cache"),
    PIP_INDEX_URL: `http://127.0.0.1:${server.address().port}/simple`,
  });
  const hash = createHash("sha256").update(readFileSync(file)).digest("hex");
  return { project, requests, hash, programs: join(project.scratch, "cache/truegraph/bin") };
}

test("a release with the pinned hash is installed from the user's index, and only its program is kept", async () => {
  const { project, hash, programs } = await withIndex(PYTHON);
  for (const [name, value] of Object.entries(project.env)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  await install({ ...TY, hashes: [hash] }, project.root);
  expect(readdirSync(programs)).toEqual(["ty"]);
  expect((await execute(join(programs, "ty"), [])).stdout).toBe("made by a test\n");
});

test("nothing is downloaded without consent, and a wheel with another hash is refused", async () => {
  const { project, requests, programs } = await withIndex(PYTHON);
  await project.text("init", "--no-agent", "--yes");
  expect(await project.text("status")).toContain("ty indexes python faster. Get it: truegraph init --install-engines");
  expect(requests).toEqual([]);

  const { status, stdout, stderr } = await project.run("init", "--no-agent", "--install-engines");
  expect(requests).toContain(`/${WHEEL}`);
  expect(stderr).toMatch(/ty was not installed: pip3 failed: .*DO NOT MATCH THE HASHES/);
  expect([status, stdout]).toEqual([1, expect.stringContaining("engine pyright")]);
  expect(readdirSync(programs)).toEqual([]);
});

test("a project without Python is offered nothing", async () => {
  const { project, requests } = await withIndex({ "notes.md": "# Notes\n" });
  await project.text("init", "--no-agent", "--install-engines");
  expect(await project.text("status")).not.toContain("--install-engines");
  expect(requests).toEqual([]);
});

testWith("ty")("an engine in truegraph's cache is used with no change to the PATH", async () => {
  const project = new Project(PYTHON);
  const programs = join(project.scratch, "truegraph/bin");
  Object.assign(project.env, { PATH: "", XDG_CACHE_HOME: project.scratch });
  mkdirSync(programs, { recursive: true });
  symlinkSync(pathOfEngine("ty"), join(programs, "ty"));
  expect(await project.text("init", "--no-agent", "--install-engines")).toContain("engine ty");
  expect(await project.text("status")).not.toContain("--install-engines");
});
