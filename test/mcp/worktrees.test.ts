import { cpSync, existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, execute, Project } from "../support/project.js";
import { connect, serve } from "../support/server.js";

const source = (name: string): string => `export function ${name}() {}\n`;

/** A repository whose project is in `folder`, with what `init` wrote committed. */
async function initialized(folder: string, ...flags: string[]): Promise<Project> {
  const project = new Project({ [join(folder, "a.ts")]: source("inMain") });
  await project.git("init");
  await project.text("init", "--root", project.path(folder), "--agent", "claude_code", "--agent", "cursor", ...flags);
  await project.git("add", ".");
  await project.git("commit", "-m", "Start");
  return project;
}

async function addWorktree(project: Project, path: string, folder = "."): Promise<string> {
  await project.git("worktree", "add", "--detach", path);
  writeFileSync(join(project.path(path), folder, "a.ts"), source("inWorktree"));
  return project.path(path);
}

const entryIn = (project: Project, config: string) => JSON.parse(project.read(config)).mcpServers.truegraph;

/** The function that a server finds in `a.ts`, which tells the checkouts apart. */
async function servedBy(project: Project, { command, args }, cwd: string, env = {}): Promise<string> {
  const server = await connect({ command, args: [...args, "--format", "json"], cwd, env: { ...project.env, ...env } });
  const { file_nodes } = await server.settled("info", { target: "a.ts" });
  await server.client.close();
  return file_nodes[0].name;
}

test("an entry serves the checkout that its agent is in", async () => {
  const project = await initialized(".");
  const entry = entryIn(project, ".mcp.json");
  const worktree = await addWorktree(project, "../feature");
  const nested = await addWorktree(project, ".claude/worktrees/fix");
  rmSync(join(nested, ".mcp.json"));
  expect(await servedBy(project, entry, worktree)).toBe("inWorktree");
  expect(await servedBy(project, entry, join(nested, ".claude"))).toBe("inWorktree");
  expect(await servedBy(project, entry, project.scratch, { CLAUDE_PROJECT_DIR: worktree })).toBe("inWorktree");
  expect(await servedBy(project, entry, project.root, { CLAUDE_PROJECT_DIR: worktree })).toBe("inMain");
  expect(await servedBy(project, entry, project.scratch)).toBe("inMain");

  const editor = entryIn(project, ".cursor/mcp.json");
  const expanded = { ...editor, args: editor.args.map((word) => word.replace("${workspaceFolder}", worktree)) };
  expect(await servedBy(project, expanded, project.scratch)).toBe("inWorktree");
  expect(await servedBy(project, editor, worktree)).toBe("inWorktree");

  const onPurpose = { command: process.execPath, args: [CLI, "serve", "--root", worktree] };
  expect(await servedBy(project, onPurpose, project.root)).toBe("inWorktree");
});

test("an entry follows a clone and a move, and not an unrelated repository", async () => {
  const project = await initialized(".");
  const entry = entryIn(project, ".mcp.json");
  await project.git("clone", ".", "../clone");
  project.write({ "../clone/a.ts": source("inClone") });
  await project.git("init", "../other");
  expect(await servedBy(project, entry, project.path("../clone"))).toBe("inClone");
  expect(await servedBy(project, entry, project.path("../other"))).toBe("inMain");
  renameSync(project.root, project.path("../moved"));
  expect(await servedBy(project, entry, project.path("../moved"))).toBe("inMain");
});

test("a project in a subfolder is that subfolder of each worktree, which never shares --db", async () => {
  const db = join(new Project().scratch, "graph.db");
  const project = await initialized("apps/web", "--db", db);
  const worktree = await addWorktree(project, "../feature", "apps/web");
  const entry = entryIn(project, "apps/web/.mcp.json");
  const shell = await execute(process.execPath, [CLI, "info", "a.ts"], {
    cwd: join(worktree, "apps/web"),
    env: project.env,
  });
  expect(shell.stdout).toMatch(/^a\.ts file.*inWorktree/s);
  expect(await servedBy(project, entry, worktree)).toBe("inWorktree");
  const server = await connect({ ...entry, cwd: project.path("apps/web"), env: project.env });
  for (const root of [worktree, join(worktree, "apps/web")])
    expect(await server.text("info", { target: "a.ts", root })).toContain("inWorktree");
  expect(await project.text("export", "--root", project.path("apps/web"), "--db", db)).toContain("a.ts#inMain");
});

test("root picks a worktree for one call, sees its edits, and is refused for any other folder", async () => {
  const project = await initialized(".");
  const worktree = await addWorktree(project, "../feature");
  const server = await serve(project);
  const ask = (root?: string) => server.settled("search", { query: "in", root }).then(({ nodes }) => nodes[0].name);
  expect([await ask(worktree), await ask(), await ask("../feature"), await ask(".")]).toEqual([
    "inWorktree",
    "inMain",
    "inWorktree",
    "inMain",
  ]);
  project.write({ "../feature/b.ts": 'import { inWorktree } from "./a";\nexport const use = () => inWorktree();\n' });
  expect((await server.settled("relations", { symbol: "inWorktree", root: worktree })).callers[0].id).toBe("b.ts#use");

  await project.git("clone", ".", "../clone");
  cpSync(worktree, project.path("../copy"), { recursive: true });
  mkdirSync(join(worktree, "src"));
  const expectRefusal = async (root: string) =>
    expect(await server.call("info", { target: ".", root }), root).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining("is not a worktree of the project") }],
    });
  for (const root of ["..", "../clone", "../copy", "../feature/src", "../missing", "a.ts", "a\0b", "x".repeat(999)])
    await expectRefusal(root);

  await project.git("worktree", "remove", "--force", worktree);
  await expectRefusal(worktree);
  expect(existsSync(worktree)).toBe(false);
  await project.git("worktree", "add", "--detach", worktree);
  expect(await ask(worktree)).toBe("inMain");
});
