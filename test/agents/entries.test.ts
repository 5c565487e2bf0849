import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test, vi } from "vitest";
import { AGENT_IDS } from "../../src/agents/ids.js";
import { chooseAgents, printConfig, removeAgents } from "../../src/cli/agent-setup.js";
import { CLI_PATH, pretendPlatform, ScratchProject } from "./scratch-project.js";

const WINDSURF = "../home/.codeium/windsurf/mcp_config.json";

test("each agent gets its own file, key and entry shape, whatever the root is called", async () => {
  pretendPlatform("linux");
  const project = new ScratchProject({}, `caf\u00e9 "it's" \\new`);
  expect((await project.init(AGENT_IDS)).failures).toEqual([]);

  const args = [CLI_PATH, "serve", "--root", project.root];
  const plain = { command: process.execPath, args };
  const stdio = { truegraph: { type: "stdio", ...plain } };
  expect(project.servers(".mcp.json")).toEqual(stdio);
  const inEditor = { truegraph: { ...stdio.truegraph, args: [...args, "--workspace", "${workspaceFolder}"] } };
  expect(project.servers(".cursor/mcp.json")).toEqual(inEditor);
  expect(project.servers(".vscode/mcp.json", "servers")).toEqual(inEditor);
  expect(project.servers(".codex/config.toml")).toEqual({ truegraph: plain });
  expect(project.servers(".gemini/settings.json")).toEqual({ truegraph: plain });
  expect(project.servers("opencode.json", "mcp")).toEqual({
    truegraph: { type: "local", command: [process.execPath, ...args] },
  });
  for (const path of [WINDSURF, "../home/.config/Claude/claude_desktop_config.json"]) {
    expect(Object.entries(project.servers(path))).toEqual([
      [expect.stringMatching(/^truegraph-cafe-it-s-new-[0-9a-f]{8}$/), plain],
    ]);
  }
});

test("an entry hands over the root and the index from any working folder", async () => {
  const project = new ScratchProject({ "../tool/cli.js": "console.log(JSON.stringify(process.argv.slice(2)))" });
  const db = project.path("../my graph.db");
  await project.init(["codex"], { cliPath: project.path("../tool/cli.js"), db });
  const entry = project.servers(".codex/config.toml").truegraph as { command: string; args: string[] };
  const output = execFileSync(entry.command, entry.args, { cwd: project.home, encoding: "utf8" });
  expect(JSON.parse(output)).toEqual(["serve", "--root", project.root, "--db", db]);
});

test("a portable entry names no path of this machine, except a global one's root", async () => {
  const project = new ScratchProject();
  await project.init(["claude_code", "cursor", "windsurf"], { portable: true, db: project.path("var/g.db") });
  expect(project.servers(".mcp.json").truegraph).toEqual({
    type: "stdio",
    command: "truegraph",
    args: ["serve", "--db", "var/g.db"],
  });
  expect(project.servers(".cursor/mcp.json").truegraph?.args).toEqual([
    "serve",
    "--root",
    "${workspaceFolder}",
    "--db",
    "${workspaceFolder}/var/g.db",
  ]);
  expect(Object.values(project.servers(WINDSURF))).toEqual([
    { command: "truegraph", args: ["serve", "--root", project.root, "--db", project.path("var/g.db")] },
  ]);
});

test("a portable entry refuses a file outside the project", async () => {
  const project = new ScratchProject();
  const { failures } = await project.init(["cursor"], { portable: true, policy: project.path("../policy.json") });
  expect(failures).toEqual([expect.stringMatching(/--policy .* is outside the project.*drop --portable/)]);
  expect(project.has(".cursor")).toBe(false);
});

test("running again keeps toolsets, policy and the user's keys and arguments", async () => {
  const project = new ScratchProject();
  const policy = project.path("policy.json");
  await project.init(["cursor"], { toolsets: "git", policy, portable: true });
  project.edit(".cursor/mcp.json", '"serve",', '"serve", "--no-watch",');
  project.edit(".cursor/mcp.json", '"type"', '"env": { "A": "1" }, /* why */ "disabled": true, "type"');

  await project.init(["cursor"]);
  const start = [CLI_PATH, "serve", "--root", project.root, "--workspace", "${workspaceFolder}"];
  expect(project.read(".cursor/mcp.json")).toContain('"env": { "A": "1" }, /* why */ "disabled": true');
  expect(project.servers(".cursor/mcp.json").truegraph?.args).toEqual([
    ...start,
    ...["--toolsets", "git", "--policy", policy, "--no-watch"],
  ]);

  await project.init(["cursor"], { toolsets: "", policy: "other.json" });
  expect(project.servers(".cursor/mcp.json").truegraph?.args).toEqual([
    ...start,
    ...["--policy", resolve("other.json"), "--no-watch"],
  ]);
});

test.each(["first", "second"])("projects of one name share a global config, the %s removed first", async (order) => {
  const project = new ScratchProject();
  const twin = join(project.sandbox, "elsewhere", "shop");
  mkdirSync(twin, { recursive: true });
  const before = project.snapshot();
  await project.init(["windsurf"]);
  await project.init(["windsurf"], { root: twin });
  expect(Object.keys(project.servers(WINDSURF))).toHaveLength(2);

  const [leaving, staying] = order === "first" ? [project.root, twin] : [twin, project.root];
  await removeAgents(leaving, []);
  expect(Object.values(project.servers(WINDSURF)).map((entry) => entry.args)).toEqual([
    [CLI_PATH, "serve", "--root", staying],
  ]);
  await removeAgents(staying, []);
  expect(project.snapshot()).toEqual(before);
});

test.each([
  ["linux", "xdg"],
  ["darwin", "home/Library/Application Support"],
  ["win32", "roaming"],
] as const)("Claude Desktop's config on %s is under %s", async (platform, folder) => {
  const project = new ScratchProject();
  pretendPlatform(platform);
  vi.stubEnv("XDG_CONFIG_HOME", project.path("../xdg"));
  vi.stubEnv("APPDATA", project.path("../roaming"));
  await project.init(["claude_desktop"]);
  expect(project.has(`../${folder}/Claude/claude_desktop_config.json`)).toBe(true);
});

const PACKAGED = "../home/AppData/Local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude";
const UNPACKAGED = "../home/AppData/Roaming/Claude";
const configIn = (folder: string): string => `${folder}/claude_desktop_config.json`;

test.each([
  ["no config yet", [], PACKAGED],
  ["a config of its own", [PACKAGED, UNPACKAGED], PACKAGED],
  ["only the config of an earlier build", [UNPACKAGED], UNPACKAGED],
])("Claude Desktop's packaged build, with %s, gets the entry where it reads", async (_, folders, expected) => {
  pretendPlatform("win32");
  const project = new ScratchProject({ [`${PACKAGED}/Preferences`]: "" });
  for (const folder of folders) project.write(configIn(folder), "{}");
  const before = project.snapshot();
  await project.init(["claude_desktop"]);
  expect(Object.keys(project.servers(configIn(expected)))).toHaveLength(1);
  expect(project.has(configIn(PACKAGED))).toBe(expected === PACKAGED);
  await project.remove();
  expect(project.snapshot()).toEqual(before);
});

test("an entry in the config that the packaged build no longer reads does not count", async () => {
  pretendPlatform("win32");
  const project = new ScratchProject();
  await project.init(["claude_desktop"]);
  project.write(configIn(PACKAGED), "{}");
  await project.init(["claude_desktop"]);
  expect(project.servers(configIn(PACKAGED))).toEqual(project.servers(configIn(UNPACKAGED)));
  await project.remove();
  expect([project.read(configIn(PACKAGED)), project.has(configIn(UNPACKAGED))]).toEqual(["{}", false]);
});

test("an existing opencode.jsonc is used, unless opencode.json already has the entry", async () => {
  const project = new ScratchProject({ "opencode.jsonc": "{}" });
  await project.init(["opencode"]);
  expect(project.has("opencode.json")).toBe(false);
  expect(project.servers("opencode.jsonc", "mcp")).toHaveProperty("truegraph");

  project.write("opencode.json", project.read("opencode.jsonc"));
  project.write("opencode.jsonc", "{}");
  await project.init(["opencode"]);
  expect(project.read("opencode.jsonc")).toBe("{}");
});

test("named agents win over detected ones, and a global agent is never chosen unasked", async () => {
  const project = new ScratchProject({ ".cursor/rules/a": "", "../home/.codex/config.toml": "", [WINDSURF]: "{}" });
  expect(await chooseAgents(project.options())).toEqual(["cursor", "codex"]);
  // A test worker has no terminal, so this would hang if it prompted.
  expect(await chooseAgents(project.options({ yes: false }))).toEqual(["cursor", "codex"]);
  expect(await chooseAgents(project.options({ agents: ["windsurf", "windsurf"] }))).toEqual(["windsurf"]);
  await expect(chooseAgents(project.options({ agents: ["vim"] }))).rejects.toThrow(/"vim".*claude_code/);
});

test("with no agent, nothing is written and the report says how to add one", async () => {
  const project = new ScratchProject();
  const before = project.snapshot();
  const report = await project.init(await chooseAgents(project.options()));
  expect(report).toEqual({ lines: [expect.stringContaining("cli.js' init --agent ID")], failures: [] });
  expect(project.snapshot()).toEqual(before);
});

test("printing shows what would be written, and writes nothing", async () => {
  const project = new ScratchProject();
  const before = project.snapshot();
  const single = await printConfig(project.options({ toolsets: "git" }));
  const several = await printConfig(project.options({ agents: ["codex", "vscode"] }));
  expect(project.snapshot()).toEqual(before);

  await project.init(["claude_code"], { toolsets: "git" });
  await project.init(["codex", "vscode"]);
  expect(`${single}\n`).toBe(project.read(".mcp.json"));
  expect(await printConfig(project.options({ agents: ["claude_code"] }))).toBe(single);
  expect(`${several}\n`).toBe(
    `# VS Code: .vscode/mcp.json\n${project.read(".vscode/mcp.json")}\n` +
      `# Codex: .codex/config.toml\n${project.read(".codex/config.toml")}`,
  );
});
