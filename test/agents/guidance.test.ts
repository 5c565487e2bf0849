import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { AGENT_IDS } from "../../src/agents/ids.js";
import { ScratchProject } from "./scratch-project.js";

const CLAUDE_SKILL = ".claude/skills/truegraph/SKILL.md";
const SHARED_SKILL = ".agents/skills/truegraph/SKILL.md";
const CLAUDE_RULE = ".claude/rules/truegraph.md";
const GUIDANCE = [CLAUDE_SKILL, SHARED_SKILL, "AGENTS.md", CLAUDE_RULE];
const START = "<!-- truegraph:start -->";

test.each([
  ["claude_code", true, [CLAUDE_SKILL, "AGENTS.md", CLAUDE_RULE]],
  ["codex", true, [SHARED_SKILL, "AGENTS.md"]],
  ["claude_desktop", true, []],
  ["claude_code", false, []],
])("%s with skills %s gets %j", async (agent, skills, expected) => {
  const project = new ScratchProject();
  await project.init([agent], { skills });
  expect(GUIDANCE.filter((path) => project.has(path))).toEqual(expected);
});

test("the skill has front matter, and all guidance names the shell forms and the form of an id", async () => {
  const project = new ScratchProject();
  await project.init(["claude_code", "codex"], { portable: true });
  expect(parse(project.read(SHARED_SKILL).split("---\n")[1] ?? "")).toEqual({
    name: "truegraph",
    description: expect.stringContaining("who calls it"),
  });
  for (const path of GUIDANCE) {
    for (const words of ["truegraph search Q", "truegraph relations S", "truegraph info T", "cart.ts#Cart.total"]) {
      expect(project.read(path)).toContain(words);
    }
  }
});

test.each(["# Rules\n", "# Rules", "# Rules\r\n\r\n", "\uFEFF# R\u00e8gles\n"])(
  "the block leaves %j as it was, even without the record",
  async (text) => {
    const project = new ScratchProject({ "AGENTS.md": text });
    await project.init(["codex"]);
    expect(project.read("AGENTS.md").startsWith(text)).toBe(true);
    expect(/(?<!\r)\n/.test(project.read("AGENTS.md"))).toBe(!text.includes("\r"));
    project.loseRecord();
    await project.remove();
    expect(project.read("AGENTS.md")).toBe(text);
  },
);

test("an older block is renewed in place, and the text around it outlives it", async () => {
  const project = new ScratchProject({ "AGENTS.md": `Above.\n\n${START}\nOld.\n<!-- truegraph:end -->\n\nBelow.\n` });
  await project.init(["codex"]);
  expect(project.read("AGENTS.md")).toMatch(/^Above\.\n\n<!-- truegraph:start -->\n## Code.*\n\nBelow\.\n$/s);
  await project.remove();
  expect(project.read("AGENTS.md")).toBe("Above.\n\nBelow.\n");
});

test("a marker without its partner leaves the file untouched", async () => {
  const text = `Above.\n${START}\nMine.\n`;
  const project = new ScratchProject({ "AGENTS.md": text });
  expect((await project.init(["codex"])).failures).toEqual([expect.stringContaining("AGENTS.md:2: left untouched")]);
  expect(project.read("AGENTS.md")).toBe(text);
});

test.each([
  ["CLAUDE.md", "AGENTS.md", { "AGENTS.md": "# Rules\n" }],
  ["AGENTS.md", "CLAUDE.md", { "CLAUDE.md": "# Rules\n" }],
  ["CLAUDE.md", "AGENTS.md", {}],
])("%s linked to %s holds one block until the last agent goes (%j)", async (link, target, files) => {
  const project = new ScratchProject({ ...files, ".agents/skills/other/SKILL.md": "" });
  project.link(link, target);
  project.link(".claude/skills", "../.agents/skills");
  const before = project.snapshot();
  await project.init(["claude_code", "codex"]);
  await project.remove("claude_code");
  expect(project.read(link).split(START)).toHaveLength(2);
  expect(project.has(SHARED_SKILL)).toBe(true);
  await project.remove("codex");
  expect(project.snapshot()).toEqual(before);
});

test("removing one agent keeps only the guidance that another still reads", async () => {
  const project = new ScratchProject();
  const remaining = (): string[] => GUIDANCE.filter((path) => project.has(path));
  await project.init(["claude_code", "cursor", "windsurf"]);
  await project.remove("claude_code");
  expect(remaining()).toEqual([SHARED_SKILL, "AGENTS.md"]);
  await project.remove("cursor");
  expect(remaining()).toEqual([SHARED_SKILL, "AGENTS.md"]);
  await project.remove("windsurf");
  expect(remaining()).toEqual([]);
});

const FALLBACK_SETTING = 'project_doc_fallback_filenames = ["TEAM.md"]\n';

test.each([
  [{}, ["AGENTS.md", CLAUDE_RULE]],
  [{ "AGENTS.md": "Ours." }, ["AGENTS.md", CLAUDE_RULE]],
  [{ "api/AGENTS.md": "Ours." }, ["AGENTS.md", CLAUDE_RULE]],
  [{ "CLAUDE.md": "Ours." }, ["CLAUDE.md"]],
  [{ "CLAUDE.md": "" }, ["CLAUDE.md"]],
  [{ "AGENTS.md": "Ours.", "CLAUDE.md": "Ours." }, ["AGENTS.md", "CLAUDE.md"]],
  [{ "CONTEXT.md": "Ours." }, [CLAUDE_RULE]],
  [{ "../.git/HEAD": "", "../CLAUDE.md": "Ours." }, [CLAUDE_RULE]],
  [{ "../.git/HEAD": "", "../CLAUDE.md": "Ours.", "../AGENTS.md": "Ours." }, ["AGENTS.md", CLAUDE_RULE]],
  [{ "TEAM.md": "Ours.", ".codex/config.toml": FALLBACK_SETTING }, [CLAUDE_RULE]],
  [{ "TEAM.md": "Ours.", "../home/.codex/config.toml": FALLBACK_SETTING }, [CLAUDE_RULE]],
])("beside %j, no file is made that hides another, and the block is in %j", async (files, expected) => {
  const project = new ScratchProject(files);
  const before = project.snapshot();
  await project.init(AGENT_IDS);
  expect(["AGENTS.md", "CLAUDE.md", CLAUDE_RULE].filter((path) => project.has(path))).toEqual(expected);
  for (const path of expected) expect(project.read(path)).toContain(START);
  const after = project.snapshot();
  await project.init(AGENT_IDS);
  expect(project.snapshot()).toEqual(after);
  await project.remove();
  expect(project.snapshot()).toEqual(before);
});

test.each([
  [{ "api/CLAUDE.md": "Ours." }, false],
  [{ "api/CLAUDE.md": "Ours.", "api/AGENTS.md": "Ours." }, true],
  [{ ".claude/CLAUDE.md": "Ours." }, true],
])("above the tracked files %j, AGENTS.md is made: %s", async (files, expected) => {
  const project = new ScratchProject(files);
  for (const args of [
    ["init", "-q"],
    ["add", "."],
  ])
    execFileSync("git", args, { cwd: project.root });
  const { lines } = await project.init(["codex"]);
  expect(project.has("AGENTS.md")).toBe(expected);
  expect(lines.some((line) => line.startsWith("Codex: has only the skill"))).toBe(!expected);
});

test("a skill that the user wrote or edited is neither replaced nor removed", async () => {
  const project = new ScratchProject({ [CLAUDE_SKILL]: "Mine.\n" });
  await project.init(["claude_code", "codex"]);
  project.edit(SHARED_SKILL, "# Navigating", "# Our way of navigating");
  const edited = project.read(SHARED_SKILL);
  expect((await project.init(["codex"])).lines).toContainEqual(expect.stringContaining("kept your own"));
  await project.remove();
  expect([project.read(CLAUDE_SKILL), project.read(SHARED_SKILL)]).toEqual(["Mine.\n", edited]);
});
