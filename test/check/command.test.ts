import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { GitProject } from "../git/repository.js";
import { CLI, Project } from "../support/project.js";

const CART = "export function total(a: number) { return a; }\n";
const BROKEN = "pay.ts:2: `total` now takes (a, b) at cart.ts:1, and this call lacks `b`. Update the call.";

function shop() {
  const project = new GitProject();
  project.commit("Start", { "cart.ts": CART, "pay.ts": 'import { total } from "./cart";\ntotal(1);\n' });
  project.edit("cart.ts", "a: number", "a: number, b: number");
  return project;
}

test("staged, untracked and committed changes count, each from its base", async () => {
  const project = shop();
  project.plain("add", "cart.ts");
  project.write({ "new.ts": '\uFEFFimport { total } from "./cart";\r\ntotal(2);\r\n' });
  const stdout = `${BROKEN.replace("pay", "new")}\n${BROKEN}\n`;
  expect(await project.run("check")).toMatchObject({ status: 1, stdout });
  project.commit("Break");
  expect(await project.run("check")).toMatchObject({
    status: 0,
    stdout: "",
    stderr: expect.stringContaining("Pass --base"),
  });
  const { problems } = JSON.parse((await project.run("check", "--base", "HEAD~1", "--json")).stdout);
  expect(problems[1]).toEqual({ file_path: "pay.ts", line: 2, message: BROKEN.slice(10), cause: "cart.ts#total" });
});

test("no repository, no commit and a bad base each have their error", async () => {
  const errorOf = async (project, ...args) => {
    const { status, stdout, stderr } = await project.run("check", ...args);
    return `${status} ${stdout}${stderr}`;
  };
  expect(await errorOf(new Project())).toMatch(/^1 .* is not a git repository/);
  expect(await errorOf(new GitProject({ "cart.ts": CART }))).toMatch(/^1 truegraph: There is no commit yet/);
  expect(await errorOf(shop(), "--base", "nowhere")).toMatch(/^1 truegraph: Unknown revision "nowhere"/);
  expect(await errorOf(shop(), "--base", "")).toMatch(/^2 truegraph: "" is not a valid revision/);
});

test("the installed hooks send an agent back once, in its own words, and never when the check fails", async () => {
  const project = shop();
  await project.run("init", "--hooks", "--no-skills", "--agent", "claude_code", "--agent", "cursor");
  const claude = JSON.parse(project.read(".claude/settings.json")).hooks.Stop[0].hooks[0].command;
  const cursor = JSON.parse(project.read(".cursor/hooks.json")).hooks.stop[0].command;
  const replyOf = (command, event) => {
    const input = typeof event === "string" ? event : JSON.stringify(event);
    const { status, stdout } = spawnSync(command, { shell: true, cwd: project.scratch, env: project.env, input });
    expect(status).toBe(0);
    return JSON.parse(stdout);
  };
  const reason = expect.stringContaining(BROKEN);
  expect(replyOf(claude, { stop_hook_active: false })).toEqual({ decision: "block", reason });
  expect(replyOf(claude, { stop_hook_active: true })).toEqual({});
  expect(replyOf(cursor, { status: "completed", loop_count: 0 })).toEqual({ followup_message: reason });
  expect(replyOf(cursor, { status: "completed", loop_count: 1 })).toEqual({});
  expect(replyOf(cursor, { status: "aborted", loop_count: 0 })).toEqual({});
  expect(replyOf(claude, "{ broken")).toEqual({});
  project.write({ "truegraph.json": "{ broken" });
  expect(replyOf(claude, {})).toEqual({});
});

test("the hook checks once what was committed in the session, and nothing that came before it or by a merge", async () => {
  const project = shop();
  const replyTo = (event) => {
    const command = [CLI, "check", "--hook", "claude_code", "--root", project.root];
    return JSON.parse(spawnSync(process.execPath, command, { env: project.env, input: JSON.stringify(event) }).stdout);
  };
  project.plain("checkout", "-b", "work");
  project.plain("commit", "-am", "Break");
  project.plain("checkout", "-b", "more");
  expect(replyTo({}).reason).toContain(BROKEN);
  expect(replyTo({})).toEqual({});
  project.plain("checkout", "main");
  project.plain("merge", "work");
  await project.run("reindex");
  expect(replyTo({})).toEqual({});
});

test("an index that saw the base answers from memory, however many edits came between", async () => {
  const project = new GitProject();
  project.commit("Start", {
    "cart.ts": "export class Cart {\n  total() { return 1; }\n}\n",
    "pay.ts": 'import { Cart } from "./cart";\nnew Cart().total();\n(0 as any).total();\n',
  });
  project.write({ "notes.md": "Never committed.\n" });
  await project.run("sync");
  project.edit("cart.ts", "total", "sum");
  await project.run("sync");
  project.edit("pay.ts", "new", "\nnew");
  await project.run("sync");
  // Resolving the earlier texts again would need a scratch folder.
  const env = { ...project.env, TMPDIR: join(project.scratch, "missing") };
  const { stdout } = spawnSync(process.execPath, [CLI, "check", "--root", project.root], { env, encoding: "utf8" });
  expect(stdout).toBe("pay.ts:3: `Cart.total` was renamed to `sum` at cart.ts:2. Use the new name here.\n");
  await project.run("reindex");
  expect((await project.run("check")).stdout).toBe(stdout);
});
