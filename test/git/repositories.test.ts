import { beforeAll, beforeEach, expect, test } from "vitest";
import { Project } from "../support/project.js";
import { serve } from "../support/server.js";
import { daysAgo, GitProject, refusal } from "./repository.js";

const TAX = "export function withTax(net: number): number {\n  return net * 1.2;\n}\n";
const CART = `import { withTax } from "tax";\n\nexport function total(): number {\n  return withTax(1);\n}\n`;
const LIB = { "package.json": '{"name":"tax","version":"1.0.0","main":"src/index.ts"}', "src/index.ts": TAX };
const APP = {
  "package.json": '{"name":"app","dependencies":{"tax":"^1.0.0"}}',
  "src/cart.ts": CART,
  "src/cart.test.ts": `import { total } from "./cart";\ntest("total", () => total());\n`,
  "src/other.test.ts": `test("other", () => 1);\n`,
};
const root = new Project({ "notes.txt": "withTax\n" });
const lib = new GitProject(LIB, { at: root.path("libs/tax é") });
const app = new GitProject(APP, { at: root.path("app"), branch: "master" });
const [INDEX, LIB_FOLDER] = ["libs/tax é/src/index.ts", "libs/tax é"];
const pathsOf = (entries) => entries.map(({ file_path }) => file_path);
const hashes = {};
let server;

beforeAll(async () => {
  hashes.lib = lib.commit("Start the library", {}, { by: "L", date: daysAgo(4) });
  hashes.app = app.commit("Start the app", {}, { by: "P", date: daysAgo(3) });
  lib.plain("tag", "v1");
  lib.commit("Describe it", { "README.md": "Tax\n" }, { by: "L", date: daysAgo(2) });
  app.write({ ".git/info/exclude": "local.txt\n", "local.txt": "withTax\n" });
  server = await serve(root, ["--toolsets", "git", "--format", "json"]);
});

beforeEach(() => {
  for (const [repository, branch] of [
    [lib, "main"],
    [app, "master"],
  ]) {
    repository.discardChanges();
    repository.plain("switch", "--quiet", branch);
    repository.plain("update-ref", "-d", "refs/heads/topic");
  }
});

test("a changed signature in one repository shows its callers in another", async () => {
  lib.edit("src/index.ts", "net: number", "net: number, rate: number");
  const impact = await server.settled("impact", {});
  expect(pathsOf(impact.changed_files)).toEqual([INDEX]);
  expect(impact.affected.map(({ id }) => id)).toContain("app/src/cart.ts#total");
  expect(pathsOf(impact.tests)).toEqual(["app/src/cart.test.ts"]);
  expect(impact.repositories.map(({ repository, base }) => [repository, base])).toEqual([
    ["app", hashes.app],
    [LIB_FOLDER, lib.plain("rev-parse", "HEAD")],
  ]);
  const { status, stdout } = await root.run("check");
  expect([status, stdout]).toEqual([1, expect.stringMatching(/^app\/src\/cart.ts:4: .*withTax/)]);
  expect((await root.run("check", "--repository", "app")).status).toBe(0);

  const mismatch = `app/package.json requires tax ^1.0.0, but ${LIB_FOLDER}/ holds 2.0.0`;
  expect(impact.version_mismatches).toBeUndefined();
  lib.edit("package.json", "1.0.0", "2.0.0");
  const ahead = await server.settled("impact", {});
  expect(ahead).toMatchObject({ note: expect.stringContaining(mismatch), version_mismatches: [{ on_disk: "2.0.0" }] });
  expect((await root.run("check")).stderr).toContain(mismatch);
});

test("each repository is compared with its own base, also after one switches branch", async () => {
  lib.plain("switch", "--quiet", "-C", "topic");
  lib.commit("Rename", { "src/index.ts": TAX.replace("withTax", "gross") });
  app.plain("switch", "--quiet", "-C", "topic");
  app.commit("Add", { "src/new.ts": "export const one = 1;\n" });
  expect((await server.settled("impact", {})).changed_files).toEqual([]);
  const both = await server.settled("impact", { base: "main" });
  expect(pathsOf(both.changed_files)).toEqual(["app/src/new.ts", INDEX]);
  expect(both.note).toContain("app: master stands for main.");
  expect(pathsOf(both.tests)).toEqual(["app/src/cart.test.ts"]);
  const tagged = await server.settled("impact", { base: "v1" });
  expect(pathsOf(tagged.changed_files)).toEqual([`${LIB_FOLDER}/README.md`, INDEX]);
  expect(tagged.note).toContain("app: there is no v1, so only uncommitted changes count.");
  expect(await refusal(server, "impact", { base: "nowhere" })).toContain(`in any of app, ${LIB_FOLDER}`);
  const { problems } = JSON.parse((await root.run("check", "--base", "main", "--json")).stdout);
  expect(problems.map(({ file_path, cause }) => [file_path, cause])).toContainEqual([
    "app/src/cart.ts",
    `${INDEX}#withTax`,
  ]);
  lib.plain("switch", "--quiet", "main");
  expect((await server.settled("impact", { base: "main" })).tests).toEqual([]);
});

test("histories are merged by date, and a path, a symbol or a hash picks its repository", async () => {
  const log = async (args) => (await server.json("git_log", args)).commits.map((c) => `${c.repository}: ${c.subject}`);
  const all = [`${LIB_FOLDER}: Describe it`, "app: Start the app", `${LIB_FOLDER}: Start the library`];
  expect(await log({})).toEqual(all);
  expect(await log({ offset: 2, max_count: 1 })).toEqual([all[1]]);
  expect(await log({ repository: "libs" })).toEqual([all[0], all[2]]);
  expect(await log({ path: "app/src/cart.ts", follow: true })).toEqual([all[1]]);
  expect(await log({ symbol: "withTax" })).toEqual([all[2]]);
  expect(await log({ branch: "v1..main" })).toEqual([all[0]]);
  expect(await refusal(server, "git_log", { path: "notes.txt" })).toContain("is in no repository here");
  expect(await refusal(server, "git_log", { repository: "app/src" })).toContain(`There are: app, ${LIB_FOLDER}.`);

  const detail = await server.json("git_commit_detail", { commit_hash: hashes.lib.slice(0, 10) });
  expect([detail.repository, detail.changed_symbols.map(({ id }) => id)]).toEqual([LIB_FOLDER, [`${INDEX}#withTax`]]);
  expect(detail.files.at(-1).patch).toContain("+export function withTax");
  expect(await refusal(server, "git_commit_detail", { commit_hash: "HEAD" })).toContain("Pass one of them");
  expect((await server.json("git_commit_detail", { commit_hash: "HEAD", path: "app/src" })).hash).toBe(hashes.app);
});

test("files, diffs, branches, figures and reviewers are those of all, by paths from the root", async () => {
  lib.edit("src/index.ts", "1.2", "1.3");
  app.edit("src/cart.ts", "(1)", "(2)");
  const diff = await server.json("git_diff", {});
  expect(diff.files.map(({ file_path, patch }) => [file_path, patch.match(/^\+.*/m)[0]])).toEqual([
    ["app/src/cart.ts", "+  return withTax(2);"],
    [INDEX, "+  return net * 1.3;"],
  ]);
  expect(pathsOf((await server.json("git_diff", { path: "libs" })).files)).toEqual([INDEX]);

  const search = await server.json("git_search", { keyword: "withTax(" });
  expect(search.matches.map(({ file_path, line }) => `${file_path}:${line}`)).toEqual([
    "app/src/cart.ts:4",
    `${INDEX}:1`,
  ]);
  expect(search.note).toBe("Not searched, since they are in no repository: 1 file.");
  expect((await server.json("git_structure", {})).entries).toEqual([
    "app/",
    "app/package.json",
    "app/src/",
    "libs/",
    `${LIB_FOLDER}/`,
  ]);
  expect(await refusal(server, "git_log", { path: "app/local.txt" })).toContain("is ignored");

  const { repositories, branches } = await server.json("git_branches", {});
  expect(repositories.map(({ current }) => current)).toEqual(["master", "main"]);
  expect(branches.map(({ repository, name }) => `${repository} ${name}`)).toEqual(["app master", `${LIB_FOLDER} main`]);
  expect(await server.json("git_stats", {})).toMatchObject({ files_total: 7, commits_total: 3, contributors_total: 2 });

  const review = await server.json("recommend_reviewers", { paths: [`${LIB_FOLDER}/src`] });
  expect(review.files).toEqual([INDEX]);
  expect([review.reviewers, review.caller_authors].map((people) => people.map(({ name }) => name))).toEqual([
    ["Author L"],
    ["Author P"],
  ]);
});

test("a repository that was cloned into another counts, ignored there or not", async () => {
  const outer = new GitProject({ ".gitignore": "vendored/\n", "truegraph.json": '{"include":["*","vendored/b"]}' });
  const [a, b] = ["a", "vendored/b"].map((folder) => new GitProject({ "x.ts": TAX }, { at: outer.path(folder) }));
  outer.plain("add", ".gitignore", "truegraph.json");
  outer.plain("commit", "--quiet", "--message", "Start");
  for (const inner of [a, b]) {
    inner.commit("Start");
    inner.edit("x.ts", "1.2", "1.3");
  }
  const { changed_symbols } = await outer.json("impact");
  expect(changed_symbols.map(({ id }) => id)).toEqual(["a/x.ts#withTax", "vendored/b/x.ts#withTax"]);
});
