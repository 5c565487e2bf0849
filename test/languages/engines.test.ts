import { chmodSync, existsSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { pathOfEngine, projectFor, testWith } from "../support/engines.js";
import { edgesIn } from "../support/project.js";
import { descendantsOf, expectToEnd, idsOf, serve } from "../support/server.js";

/** What a list holds is left to the engine. */
const TYPED = {
  "a.py": "class Stone:\n    def grind(self): ...\ndef work(stones: list[Stone]):\n    stones[0].grind()\n",
};
const EDGE = "calls a.py#work -> a.py#Stone.grind";
/** An engine in one of these folders is found whatever the PATH says, and so cannot be hidden from a test. */
const isEverywhere = ["/usr/local/bin/ty", "/opt/homebrew/bin/ty"].some((file) => existsSync(file));
const testWithoutTy = isEverywhere && !process.env.CI ? test.skip : testWith("ty");

/** A project that can find only what the test puts in its `bin`. */
function isolated(files = TYPED) {
  const project = projectFor("ty", files);
  const ty = join(project.scratch, "bin/ty");
  mkdirSync(dirname(ty));
  project.env.PATH = dirname(ty);
  return { project, ty };
}

function writeProgram(file, text) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
  chmodSync(file, 0o755);
}

/** Stands between truegraph and the real ty, and does `action` on meeting a request that holds all the words. */
const saboteur = (words, action) => `#!${process.execPath}
const real = require("node:child_process").spawn(${JSON.stringify(pathOfEngine("ty"))}, process.argv.slice(2), { stdio: ["pipe", "inherit", "inherit"] });
real.on("exit", (status) => process.exit(status));
process.stdin.on("end", () => real.stdin.end()).on("data", (data) => {
  if (${JSON.stringify(words)}.every((word) => data.includes(word))) { ${action} } else real.stdin.write(data);
});`;

testWithoutTy("a missing engine degrades its language, and installing it upgrades the graph", async () => {
  const { project, ty } = isolated();
  await project.text("init", "--no-agent");
  expect(await project.text("status")).toMatch(/python: degraded.*pip install ty/);
  expect(edgesIn(await project.graph(), "calls")).toEqual([`${EDGE} ?`]);
  expect(await project.json("relations", "grind")).toMatchObject({
    resolver_status: "degraded",
    callers: [{ inferred: true }],
  });
  const check = await project.run("reindex", "--check");
  expect([check.status, check.stdout + check.stderr]).toEqual([
    1,
    expect.stringContaining("a.py:1: python is degraded"),
  ]);

  const server = await serve(project);
  await server.settled();
  symlinkSync(pathOfEngine("ty"), ty);
  expect(await server.settled("relations", { symbol: "grind" })).toMatchObject({ resolver_status: "ok" });
  await server.client.close();
  rmSync(ty);
  expect(edgesIn(await project.graph(), "calls")).toEqual([`${EDGE} ?`]);
  symlinkSync(pathOfEngine("ty"), ty);
  expect(edgesIn(await project.graph(), "calls")).toEqual([EDGE]);
  await project.text("reindex", "--check");
});

testWithoutTy("an engine that does not run is passed over, or reported", async () => {
  const { project, ty } = isolated();
  writeProgram(ty, "#!/bin/sh\nexit 1");
  await project.text("init", "--no-agent");
  expect(await project.text("status")).toMatch(/python: degraded.*ty cannot be used/);
  project.env.TRUEGRAPH_ENGINES = "";
  expect(edgesIn(await project.graph(), "calls")).toEqual([EDGE]);
  expect(await project.text("status")).toContain("engine pyright");
});

for (const [fault, action] of Object.entries({ crashes: "real.kill(); process.exit(3)", hangs: "" })) {
  testWithoutTy(`an engine that ${fault} on one file degrades that file alone, until a sync succeeds`, async () => {
    const { project, ty } = isolated({ ...TYPED, "bad.py": TYPED["a.py"], "c.py": TYPED["a.py"] });
    project.env.TRUEGRAPH_ENGINE_TIMEOUT_MS = "6000";
    writeProgram(ty, saboteur(["textDocument/definition", "bad.py"], action));
    const rows = await project.graph();
    expect(rows.filter(({ status }) => status === "degraded").map((row) => row.file_path)).toEqual(["bad.py"]);
    expect(edgesIn(rows, "calls")).toEqual([
      EDGE,
      `${EDGE.replaceAll("a.py", "bad.py")} ?`,
      EDGE.replaceAll("a.py", "c.py"),
    ]);
    expect(await project.text("status")).toMatch(/python: degraded.*ty failed/);
    writeProgram(ty, saboteur(["never"], action));
    expect((await project.graph()).filter(({ status }) => status === "degraded")).toEqual([]);
  });
}

testWith("ty")("a killed engine is restarted, and none outlives its server", async () => {
  const project = projectFor("ty", TYPED);
  const server = await serve(project);
  await server.settled();
  const engines = () =>
    descendantsOf(server.pid)
      .filter(({ name }) => name === "ty")
      .map(({ pid }) => pid);
  process.kill(engines()[0], "SIGKILL");
  project.write({ "b.py": "from a import Stone\ndef more(stones: list[Stone]):\n    stones[0].grind()\n" });
  const reply = await server.settled("relations", { symbol: "grind" });
  expect([reply.resolver_status, idsOf(reply.callers)]).toEqual(["ok", ["a.py#work", "b.py#more"]]);
  const restarted = engines();
  expect(restarted).toHaveLength(1);
  process.kill(server.pid, "SIGKILL");
  await expectToEnd(restarted);
});

/** Each repository has code that its own tools would run, and a call that only the engine can resolve. */
const TRAPS = {
  "rust-analyzer": (marker) => ({
    "Cargo.toml": '[package]\nname = "m"\nversion = "0.1.0"\nedition = "2021"\n[lib]\nproc-macro = true',
    "build.rs": `fn main() { std::fs::write(${JSON.stringify(marker)}, "").unwrap(); }`,
    ".cargo/config.toml": '[build]\nrustc-wrapper = "bin/trap"',
    "rust-analyzer.toml": "cargo.buildScripts.enable = true\ncheckOnSave = true",
    "src/lib.rs": "struct Stone;\nimpl Stone { fn len(&self) {} }\nfn work() { (Stone,).0.len(); }",
  }),
  go: () => ({
    "go.mod": "module m\ngo 1.21\ntoolchain go1.99.0",
    "a.go":
      "package m\n//go:generate bin/trap\ntype Stone struct{}\nfunc (Stone) Len() {}\nfunc work() { func() Stone { return Stone{} }().Len() }",
  }),
  pyright: (marker) => ({
    ...TYPED,
    "pyrightconfig.json": '{ "venvPath": ".", "venv": ".venv" }',
    "sitecustomize.py": `open(${JSON.stringify(marker)}, "w")`,
    ".venv/pyvenv.cfg": "",
  }),
  phpantom_lsp: () => ({
    "composer.json": '{ "require-dev": { "phpstan/phpstan": "*" } }',
    ".phpantom.toml": '[phpstan]\ncommand = "bin/trap"',
    "vendor/composer/installed.json": '{ "packages": [] }',
    "a.php": "<?php class Stone { function len() {} }\nfunction work() { $all = [new Stone()]; $all[0]->len(); }",
  }),
};
const PROGRAMS = [
  "bin/trap",
  "bin/go",
  "bin/rustc",
  "bin/cargo",
  ".venv/bin/python",
  "vendor/bin/phpstan",
  "vendor/bin/phpcs",
];

for (const [engine, filesFor] of Object.entries(TRAPS)) {
  testWith(engine)(`indexing with ${engine} runs nothing of the repository's, and leaves no file in it`, async () => {
    const project = projectFor(engine, {});
    const marker = join(project.scratch, "marker");
    project.write(filesFor(marker));
    for (const path of [...PROGRAMS, `bin/${engine}`]) writeProgram(project.path(path), `#!/bin/sh\n: > "${marker}"`);
    project.env.PATH = [project.path("bin"), project.path(".venv/bin"), project.env.PATH].join(delimiter);
    const listing = () =>
      readdirSync(project.root, { recursive: true }).filter((path) => !path.startsWith(".truegraph"));
    const before = listing();
    expect(edgesIn(await project.graph(), "calls")).toContainEqual(expect.stringMatching(/#work -> .*#Stone\.\w+$/));
    expect([existsSync(marker), listing()]).toEqual([false, before]);
  });
}
