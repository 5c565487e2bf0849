import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { Project } from "../support/project.js";
import { serve } from "../support/server.js";
import { GitProject, refusal } from "./repository.js";

test("without git there is a clear message, and the graph tools are served all the same", async () => {
  const project = new Project({ "notes.txt": "hello\n" });
  const server = await serve(project, ["--toolsets", "git,unknown"]);
  expect(await refusal(server, "impact", {})).toContain("is not a git repository");
  expect(await server.text("search", { query: "hello" })).toContain("notes.txt");
  project.env.PATH = project.scratch;
  expect(await project.run("git-log")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("git was not found"),
  });
});

test("a repository is read while empty, and then while HEAD is detached", async () => {
  const project = new GitProject({
    "a.ts": "export function a() {}\n",
    "a.test.ts": 'import { a } from "./a";\na();\n',
  });
  const server = await project.serve();
  const noCommits = expect.stringContaining("no commits yet");
  expect(await server.json("git_log", {})).toMatchObject({ commits: [], commits_total: 0, note: noCommits });
  expect(await server.json("git_branches", {})).toMatchObject({ current: "main", branches: [], note: noCommits });
  expect(await server.json("git_stats", {})).toMatchObject({ commits_total: 0, note: noCommits });
  expect(await server.json("git_diff", {})).toMatchObject({ files: [], note: noCommits });
  expect(await server.json("recommend_reviewers", {})).toMatchObject({ reviewers: [], note: noCommits });
  expect(await refusal(server, "git_commit_detail", { commit_hash: "HEAD" })).toEqual(noCommits);
  expect((await server.json("git_structure", {})).entries).toEqual(["a.test.ts", "a.ts"]);
  expect(await server.settled("impact", {})).toMatchObject({
    changed_symbols: [{ id: "a.ts#a", change: "added" }],
    tests_total: 1,
  });

  const first = project.commit("First");
  project.commit("Second");
  project.plain("switch", "--quiet", "--detach", first);
  expect(await server.json("git_branches", {})).toMatchObject({ current: null, detached: true, head: first });
  expect((await server.json("git_log", {})).commits).toMatchObject([{ hash: first }]);
});

test("a shallow clone does not credit its oldest commit with every file", async () => {
  const origin = new GitProject();
  origin.commit("First", { "a.txt": "a\n" });
  origin.commit("Second", { "b.txt": "b\n" }, { by: "B" });
  origin.commit("Third", { "a.txt": "c\n" }, { by: "C" });
  const clone = new Project();
  origin.plain("clone", "--quiet", "--depth=2", pathToFileURL(origin.root).href, clone.root);
  const server = await serve(clone, ["--toolsets", "git", "--format", "json"]);
  const shallow = expect.stringContaining("shallow");
  expect(await server.json("git_log", {})).toMatchObject({ commits_total: 2, note: shallow });
  expect(await server.json("git_commit_detail", { commit_hash: "HEAD~1" })).toMatchObject({
    diff_known: false,
    files: [],
    note: shallow,
  });
  expect(await server.json("recommend_reviewers", { paths: "a.txt" })).toMatchObject({
    reviewers: [{ name: "Author C" }],
    note: shallow,
  });
  expect(await refusal(server, "impact", { base: "HEAD~2" })).toEqual(shallow);
});

test("a root below the repository's top sees only what is under it, by paths from itself", async () => {
  const top = new GitProject();
  const files = {
    "app/a.ts": "export function a() {\n  return 1;\n}\n",
    "app/a.test.ts": 'import { a } from "./a";\na();\n',
  };
  const both = top.commit("Both", { ...files, "other.txt": "return\n", CODEOWNERS: "/app/ @team\n" }, { by: "B" });
  top.commit("Outside", { "other.txt": "return 2\n" });
  top.write({ "other.txt": "return 3\n", "new.txt": "" });
  top.edit("app/a.ts", "1", "2");
  // A variable that a hook would have set must not send git elsewhere.
  const server = await serve({ root: top.path("app"), env: top.env }, ["--toolsets", "git", "--format", "json"], {
    GIT_DIR: top.scratch,
  });
  await server.settled();
  expect((await server.json("git_structure", {})).entries).toEqual(["a.test.ts", "a.ts"]);
  expect((await server.json("git_search", { keyword: "return" })).matches).toMatchObject([{ file_path: "a.ts" }]);
  for (const args of [{}, { symbol: "a" }])
    expect((await server.json("git_log", args)).commits).toMatchObject([{ hash: both }]);
  expect((await server.json("git_commit_detail", { commit_hash: both })).files).toMatchObject([
    { file_path: "a.test.ts" },
    { file_path: "a.ts", patch: expect.stringContaining("+  return 1;") },
  ]);
  expect(await server.settled("impact", {})).toMatchObject({
    changed_files: [{ file_path: "a.ts" }],
    tests: [{ file_path: "a.test.ts" }],
  });
  expect(await server.json("recommend_reviewers", {})).toMatchObject({
    reviewers: [{ name: "Author B", files_touched: 1, callers_authored: 1 }],
    code_owners: [{ owner: "@team", files: 1 }],
  });
  expect(await refusal(server, "git_log", { path: "../other.txt" })).toContain("outside the project");
});
