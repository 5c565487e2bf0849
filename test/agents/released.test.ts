// Each sample holds the files of a project before and after `init` of version 0.1.0, byte for byte.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { CLI_PATH, ScratchProject } from "./scratch-project.js";

const PROJECT_AGENTS = ["claude_code", "cursor", "vscode", "codex", "gemini", "opencode"];
const SAMPLES = ["empty", "agents-md", "claude-md"];
const CLAUDE_RULE = ".claude/rules/truegraph.md";

/** The project as the sample's `init` left it, and its snapshot from before. */
function load(name: string): [ScratchProject, Record<string, string>] {
  const { before, after } = JSON.parse(readFileSync(new URL(`released/${name}.json`, import.meta.url), "utf8"));
  const project = new ScratchProject(before);
  const snapshot = project.snapshot();
  for (const [path, text] of Object.entries<string>(after)) project.write(path, text);
  return [project, snapshot];
}

test.each(SAMPLES)("remove undoes the sample %s exactly", async (name) => {
  const [project, before] = load(name);
  expect((await project.remove()).failures).toEqual([]);
  expect(project.snapshot()).toEqual(before);
});

test.each(SAMPLES)("init updates the sample %s, and remove then undoes both exactly", async (name) => {
  const [project, before] = load(name);
  expect((await project.init(PROJECT_AGENTS)).failures).toEqual([]);
  expect(project.servers(".mcp.json").truegraph?.args).toEqual([
    CLI_PATH,
    "serve",
    "--root",
    project.root,
    "--toolsets",
    "git",
  ]);
  const guidance = [".claude/skills/truegraph/SKILL.md", ".agents/skills/truegraph/SKILL.md", "AGENTS.md", "CLAUDE.md"];
  for (const path of guidance.filter((each) => project.has(each)))
    expect(project.read(path)).toContain(`'${CLI_PATH}' search Q`);
  await project.remove();
  expect(project.snapshot()).toEqual(before);
});

test.each([
  ["agents-md", "kept", ["AGENTS.md", CLAUDE_RULE]],
  ["agents-md", "lost", ["AGENTS.md", CLAUDE_RULE]],
  ["claude-md", "kept", ["CLAUDE.md"]],
  ["claude-md", "lost", ["CLAUDE.md"]],
])("init for any agent deletes the file that hid the rules of %s, the record %s", async (name, record, expected) => {
  const [project] = load(name);
  if (record === "lost") project.loseRecord();
  await project.init(["gemini"]);
  expect(["AGENTS.md", "CLAUDE.md", CLAUDE_RULE].filter((path) => project.has(path))).toEqual(expected);
  for (const path of expected) expect(project.read(path)).toContain(CLI_PATH);
});

test.each([
  ["agents-md", "CLAUDE.md", "AGENTS.md"],
  ["claude-md", "AGENTS.md", "CLAUDE.md"],
])("in %s, a new %s that the user has written in stays, and points to %s", async (name, made, hidden) => {
  const [project] = load(name);
  project.edit(made, /^/, "Mine.\n\n");
  await project.init(PROJECT_AGENTS);
  expect(project.read(made)).toContain(`@${hidden}\n`);
  expect(project.read(hidden)).not.toContain(`@${made}`);
  await project.remove();
  expect(project.read(made)).toBe("Mine.\n");
});
