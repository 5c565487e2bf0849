import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { GitProject, refusal } from "../git/repository.js";
import { CLI, execute, rowsOf } from "../support/project.js";
import { serve } from "../support/server.js";

const CODE = "export const x = 1;\n";
const all = (...paths) => Object.fromEntries(paths.map((path) => [path, CODE]));
const filesIn = (rows) => rows.filter((row) => row.type === "file").map((row) => row.file_path);
const sourcesOf = async (project) => filesIn(await project.graph());

test("the project's files are those that git tracks, or does not ignore", async () => {
  const project = new GitProject({
    ".gitignore": "logs/\n*.gen.ts\n",
    "logs/.gitignore": "!scratch.ts\n",
    "package.json": "{}",
    ...all("logs/deep/é.ts", "logs/deep/b.ts", "logs/scratch.ts", "a.gen.ts", "b.gen.ts", "mine.ts"),
    ...all("build/pages.js", "build/new.js", "dist/tool.js", "out/a.ts", "target/a.ts", "coverage/a.ts"),
  });
  mkdirSync(join(project.env.HOME, ".config/git"), { recursive: true });
  writeFileSync(join(project.env.HOME, ".config/git/ignore"), "mine.ts\n");
  project.plain("add", "--force", "logs/deep/é.ts", "a.gen.ts", "build/pages.js");
  const listed = project.lines("ls-files", "--cached", "--others", "--exclude-standard");
  expect(listed).toContain("logs/deep/é.ts");
  expect(listed).not.toContain("mine.ts");
  expect(await sourcesOf(project)).toEqual(listed.filter((path) => /\.[jt]s$/.test(path)).sort());

  const server = await project.serve("text");
  expect(await server.text("git_search", { keyword: "const x", file_pattern: "logs" })).toContain("logs/deep/é.ts");
  expect(await refusal(server, "git_log", { path: "logs/deep/b.ts" })).toContain("is ignored");
});

test("committed dependencies and compiled scripts stay out, and status has one line for each reason", async () => {
  const images = Array.from({ length: 30 }, (_, at) => [`images/${at + 10}.png`, Buffer.from([137, 0, 0])]);
  const project = new GitProject({
    ...all("a.ts", "node_modules/a/index.js", "target/debug/out.ts"),
    ...Object.fromEntries(images),
    "target/CACHEDIR.TAG": "Signature: 8a477f597d28d172789f06886806bc55\n",
    "dist/a.js": `${CODE}//# sourceMappingURL=a.js.map\n`,
  });
  project.commit("First");
  expect(await sourcesOf(project)).toEqual(["a.ts"]);
  expect((await project.text("status")).split("Skipped")[1].trim().split("\n").slice(1)).toEqual([
    "  binary: images/10.png, images/11.png, images/12.png and 27 more",
    "  build output: target/, dist/a.js",
    "  dependencies: node_modules/",
  ]);
});

test("a worktree has the repository's info/exclude, and core.excludesFile counts", async () => {
  const project = new GitProject({ ".git/info/exclude": "private.ts\n", ...all("a.ts") });
  project.commit("First");
  const tree = join(project.scratch, "other");
  project.plain("worktree", "add", tree);
  writeFileSync(join(project.scratch, "ignored"), "mine.ts\n");
  project.plain("config", "core.excludesFile", join(project.scratch, "ignored"));
  for (const name of ["private.ts", "mine.ts", "new.ts"]) writeFileSync(join(tree, name), CODE);
  const run = (command) => execute(process.execPath, [CLI, command], { cwd: tree, env: project.env });
  await run("sync");
  expect(filesIn(rowsOf((await run("export")).stdout))).toEqual(["a.ts", "new.ts"]);
});

test("a server sees an ignored file come and go with git add and git rm", async () => {
  const project = new GitProject({
    ".gitignore": "logs/\n",
    "logs/a.ts": "export function kept() {}\n",
    ...all("b.ts"),
  });
  const server = await serve(project);
  const found = () => server.text("search", { query: "kept" });
  expect(await found()).not.toContain("logs/a.ts");
  project.plain("add", "--force", "logs/a.ts");
  expect(await found()).toContain("logs/a.ts");
  project.plain("rm", "--cached", "logs/a.ts");
  expect(await found()).not.toContain("logs/a.ts");
});

test.each([[["repos/api", "web/src"]], [["repos/*", "web/**"]], [["repos", "./web/"]]])(
  "include takes in the ignored child repositories that it names: %j",
  async (include) => {
    const project = new GitProject({
      ".gitignore": "repos/\nweb/\nother/\n",
      "truegraph.json": JSON.stringify({ include }),
      "web/.gitignore": "local.ts\n",
      ...all("repos/api/a.ts", "repos/loose.ts", "repos/notes/a.ts", "web/src/a.ts", "web/src/local.ts", "other/a.ts"),
    });
    for (const child of ["repos/api", "web", "other"]) project.plain("init", "--quiet", child);
    expect(await sourcesOf(project)).toEqual(["repos/api/a.ts", "web/src/a.ts"]);
  },
);

test("git keeps a safe.directory that the environment sets", async () => {
  const project = new GitProject(all("a.ts"));
  project.commit("First of all");
  const owner = process.getuid() === 0;
  if (owner) execFileSync("chown", ["-R", "12345", project.root]);
  // Anyone but root can only show that a setting arrives: this one hides the file from git's listing.
  writeFileSync(join(project.scratch, "ignored"), "mine.ts\n");
  project.write(all("mine.ts"));
  if (owner) expect((await project.run("git-log")).stderr).toContain("dubious ownership");
  Object.assign(project.env, {
    GIT_CONFIG_COUNT: "2",
    GIT_CONFIG_KEY_0: "safe.directory",
    GIT_CONFIG_VALUE_0: project.root,
    GIT_CONFIG_KEY_1: "core.excludesFile",
    GIT_CONFIG_VALUE_1: join(project.scratch, "ignored"),
  });
  expect(await project.text("git-log")).toContain("First of all");
  expect(await sourcesOf(project)).toEqual(["a.ts"]);
});
