import { execFileSync } from "node:child_process";
import { chmodSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openTree } from "../../src/indexer/changes.js";
import { CLI, execute, Project } from "../support/project.js";

const CODE = "export const x = 1;\n";
const all = (...paths) => Object.fromEntries(paths.map((path) => [path, CODE]));
const sourcesOf = async (project) =>
  (await project.graph()).filter((row) => row.type === "file").map((row) => row.file_path);
const skippedIn = async (project) =>
  Object.fromEntries((await project.json("status")).skipped.map(({ file_path, reason }) => [file_path, reason]));

test("nested ignore files are honoured as git honours them", async () => {
  const project = new Project({
    ".gitignore": "\uFEFF*.gen.ts\r\n/top.ts\r\ncache/\r\n",
    "lib/.gitignore": "!kept.gen.ts\nlocal.ts\n!cache/\n",
    ".git/info/exclude": "private.ts\n",
    ...all("top.ts", "a.gen.ts", "private.ts", "local.ts", "cache/a.ts"),
    ...all("lib/top.ts", "lib/kept.gen.ts", "lib/b.gen.ts", "lib/local.ts", "lib/cache/a.ts", "lib/cache/a.gen.ts"),
  });
  expect(await sourcesOf(project)).toEqual(["lib/cache/a.ts", "lib/kept.gen.ts", "lib/top.ts", "local.ts"]);
});

test("settings include, exclude and set the size limit", async () => {
  const project = new Project({
    "truegraph.json":
      '{\n // Comments are fine.\n "include": ["./src", "build/**"], "exclude": ["**/legacy/**", "*.old.ts"], "maxFileSize": 200,\n}',
    "src/big.ts": CODE.repeat(20),
    ...all("src/a.ts", "src/legacy/b.ts", "src/c.old.ts", "other/d.ts", "build/e.ts"),
  });
  expect(await sourcesOf(project)).toEqual(["build/e.ts", "src/a.ts"]);
  expect(await skippedIn(project)).toEqual({ "src/big.ts": expect.stringMatching(/^too large \(over 200 bytes/) });
});

test.each([
  ['{\n "exclude": [,] }', /truegraph\.json:2: not valid JSON/],
  ['{ "exclude": "dist" }', /truegraph\.json: exclude: .*array/],
  ['{ "exlude": [] }', /exlude.*Its keys are/],
])("bad settings get a message, and leave the index as it was: %s", async (settings, message) => {
  const project = new Project(all("a.ts"));
  const before = await project.graph();
  project.write({ "truegraph.json": settings });
  expect(await project.run("reindex")).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  expect((await project.text("export")).trim().split("\n")).toHaveLength(before.length);
});

test("what is not worth indexing is skipped, each with its reason", async () => {
  const project = new Project({
    "package.json": "{}",
    ...all("node_modules/a/index.js", "dist/a.js", "build/a.js", "src/build/a.ts", "src/vendor/a.ts", "app.min.js"),
    "video.ts": Buffer.from([0x47, 0, 1, 2]),
    "bundle.js": "var a=function(b){return b+1};".repeat(400),
    "icon.ts": `export const path = "${"M0 0L1 1".repeat(2000)}";\n`,
    "huge.ts": CODE.repeat(110_000),
    ".env.local": "TOKEN=1",
    "deploy/key": "-----BEGIN OPENSSH PRIVATE KEY-----\nAAAA\n",
  });
  symlinkSync(".", project.path("src/loop"));
  symlinkSync("absent", project.path("dangling.ts"));
  execFileSync("mkfifo", [project.path("pipe.ts")]);
  expect(await sourcesOf(project)).toEqual(["icon.ts", "src/build/a.ts", "src/vendor/a.ts"]);
  expect(await skippedIn(project)).toEqual({
    "node_modules/": "dependencies",
    "dist/": "build output",
    "build/": "build output",
    "app.min.js": "minified",
    "bundle.js": "minified",
    "video.ts": "binary",
    "huge.ts": expect.stringMatching(/^too large/),
    ".env.local": "may hold secrets",
    "deploy/key": "may hold secrets",
    "src/loop": "symbolic link",
    "dangling.ts": "symbolic link",
    "pipe.ts": "not a regular file",
  });
});

test("submodules are included, and a nested worktree is a project of its own", async () => {
  const library = new Project(all("lib.ts"));
  const project = new Project(all("a.ts"));
  for (const repository of [library, project]) {
    await repository.git("init");
    await repository.git("add", ".");
    await repository.git("commit", "-m", "First");
  }
  await project.git("worktree", "add", "trees/other");
  await project.git("submodule", "add", library.root, "modules/library");
  expect(await sourcesOf(project)).toEqual(["a.ts", "modules/library/lib.ts"]);
  expect(await skippedIn(project)).toEqual({ "trees/other/": "nested git worktree" });
  const rootFrom = async (folder) =>
    JSON.parse((await execute(process.execPath, [CLI, "status", "--json"], { cwd: project.path(folder) })).stdout).root;
  expect(await rootFrom("trees/other")).toBe(project.path("trees/other"));
  expect(await rootFrom("trees")).toBe(project.root);
});

test("unreadable files and folders are reported, and fail only the check", async () => {
  const project = new Project(all("a.ts", "closed.ts", "vault/b.ts"));
  for (const path of ["closed.ts", "vault"]) chmodSync(project.path(path), 0);
  const [sync, check] = [await project.runUnprivileged("sync"), await project.runUnprivileged("reindex", "--check")];
  chmodSync(project.path("vault"), 0o755);
  expect(sync.status, sync.stderr).toBe(0);
  expect(check).toMatchObject({ status: 1, stdout: expect.stringContaining("closed.ts:1: unreadable (EACCES)") });
  expect(await skippedIn(project)).toEqual({ "closed.ts": "unreadable (EACCES)", "vault/": "unreadable (EACCES)" });
});

test("too many files, the home folder and the file system's root are refused", async () => {
  const project = new Project(all("a.ts", "b.ts", "c.ts"));
  const tree = await openTree(project);
  expect(tree.walk(3)).toHaveLength(3);
  expect(() => tree.walk(2)).toThrow(/more than 2 files.*exclude/);
  for (const root of ["/", project.root]) {
    const result = await execute(process.execPath, [CLI, "sync", "--root", root], { env: { HOME: project.root } });
    expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining("too wide") });
  }
});

test("a --db that is somebody's file is left alone", async () => {
  const project = new Project(all("a.ts"));
  writeFileSync(join(project.root, "notes.txt"), "precious");
  expect(await project.run("reindex", "--db", project.path("notes.txt"))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("not a truegraph index"),
  });
  expect(project.read("notes.txt")).toBe("precious");
});

test("a generated list on one long line is not taken for minified code", async () => {
  const names = Array.from({ length: 400 }, (_, at) => `name${at}`);
  const project = new Project({
    "index.ts": `export { ${names.join(", ")} } from "./all";\n`,
    "packed.ts": `export{${names.join(",")}}from"./all";\n`,
  });
  await project.text("sync");
  expect((await project.json("status")).skipped).toEqual([{ file_path: "packed.ts", reason: "minified" }]);
});
