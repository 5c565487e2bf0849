import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { AGENT_IDS } from "../../src/agents/ids.js";
import { ScratchProject } from "./scratch-project.js";

const HOOKS = { hooks: true };
const CLAUDE = ".claude/settings.json";
const USERS_HOOKS = `{\r
\t// Ours.\r
\t"hooks": {\r
\t\t"Stop": [\r
\t\t\t{ "hooks": [{ "type": "command", "command": "npm test" }] } // Slow.\r
\t\t],\r
\t\t"PreToolUse": []\r
\t}\r
}`;

test("each agent gets the hook in its own form, once, and remove leaves no trace", async () => {
  const project = new ScratchProject();
  const before = project.snapshot();
  const { lines, failures } = await project.init(AGENT_IDS, { ...HOOKS, portable: true });
  const configOf = (path) => parse(project.read(path));
  const run = (id, timeout = 120) => ({ type: "command", command: `truegraph check --hook ${id}; exit 0`, timeout });
  expect(failures).toEqual([]);
  expect(configOf(CLAUDE)).toEqual({ hooks: { Stop: [{ hooks: [run("claude_code")] }] } });
  expect(configOf(".codex/hooks.json")).toEqual({ hooks: { Stop: [{ hooks: [run("codex")] }] } });
  expect(configOf(".gemini/settings.json").hooks).toEqual({ AfterAgent: [{ hooks: [run("gemini", 120_000)] }] });
  expect(configOf(".github/hooks/truegraph.json")).toEqual({ hooks: { Stop: [run("vscode")] } });
  expect(configOf(".cursor/hooks.json")).toEqual({
    version: 1,
    hooks: { stop: [{ ...run("cursor"), type: undefined }] },
  });
  expect(lines).toContain("Windsurf: it has no hook that can keep it from stopping");

  const installed = project.snapshot();
  await project.init(AGENT_IDS, { ...HOOKS, portable: true });
  expect(project.snapshot()).toEqual(installed);
  await project.remove();
  expect(project.snapshot()).toEqual(before);
});

test("a hook is written only on request, and then follows the installation", async () => {
  const project = new ScratchProject({ ".cursor/hooks.json": "{ broken" });
  expect((await project.init(["claude_code", "cursor"])).failures).toEqual([]);
  expect(project.has(CLAUDE)).toBe(false);
  await project.init(["claude_code"], HOOKS);
  project.edit(CLAUDE, "120", "30");
  await project.init(["claude_code"], { cliPath: "/opt/moved/cli.js" });
  const command = `${process.execPath} /opt/moved/cli.js check --hook claude_code --root ${project.root}`;
  expect(parse(project.read(CLAUDE)).hooks.Stop).toEqual([{ hooks: [{ type: "command", command, timeout: 30 }] }]);
  expect((await project.remove()).failures).toEqual([]);
  expect(project.has(".claude")).toBe(false);
});

test.each([
  ["untouched", () => {}, USERS_HOOKS],
  ["edited", (project) => project.edit(CLAUDE, "npm test", "make"), USERS_HOOKS.replace("npm test", "make")],
  ["without the record", (project) => project.loseRecord(), USERS_HOOKS],
])("the user's hooks and comments are kept: %s", async (_, meanwhile, left) => {
  const project = new ScratchProject({ [CLAUDE]: USERS_HOOKS });
  await project.init(["claude_code"], HOOKS);
  expect(parse(project.read(CLAUDE)).hooks.Stop.map(({ hooks }) => hooks[0].command)).toEqual([
    "npm test",
    expect.stringContaining("cli.js' check --hook claude_code"),
  ]);
  meanwhile(project);
  await project.remove();
  expect(project.read(CLAUDE)).toBe(left);
});

test("a command that the user put beside the hook stays", async () => {
  const project = new ScratchProject();
  await project.init(["codex"], HOOKS);
  project.edit(".codex/hooks.json", /"hooks": \[/, '"hooks": [{ "command": "make" },');
  await project.remove("codex");
  expect(parse(project.read(".codex/hooks.json"))).toEqual({ hooks: { Stop: [{ hooks: [{ command: "make" }] }] } });
});

test.each([
  ['{ "hooks": [] }', '"hooks" must be an object'],
  ['{ "hooks": { "Stop": {} } }', '"hooks.Stop" must be a list'],
  ["{ broken", "not valid JSON"],
])("a file such as %s is named and left alone", async (text, cause) => {
  const project = new ScratchProject({ [CLAUDE]: text });
  const { failures } = await project.init(["claude_code", "cursor"], HOOKS);
  expect(failures).toEqual([expect.stringContaining(cause)]);
  expect([project.read(CLAUDE), project.has(".cursor/hooks.json")]).toEqual([text, true]);
});
