import { chmodSync, lstatSync, renameSync, statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { AGENT_IDS } from "../../src/agents/ids.js";
import { removeAgents } from "../../src/cli/agent-setup.js";
import { Project } from "../support/project.js";
import { CLI_PATH, ScratchProject } from "./scratch-project.js";

const JSON_FILE = ".mcp.json";
const TOML_FILE = ".codex/config.toml";
type Case = readonly [name: string, path: string, text: string];

const agentOf = (path: string): string[] => [path === JSON_FILE ? "claude_code" : "codex"];

/** Configs whose bytes can be worked out from the edited file alone. */
const PLAIN: readonly Case[] = [
  ["a bare object", JSON_FILE, "{}"],
  ["one line", JSON_FILE, '{"mcpServers":{"db":{"command":"x","env":{"K":"s3cret"}}}}'],
  ["no servers yet", JSON_FILE, '{\n    "theme":   [1,2]\n}\n'],
  ["comments", JSON_FILE, '// a\n{\n  "mcpServers": { // b\n    "db": {"K":"s3cret"} // c\n    /* d */\n  }\n}\n'],
  ["a commented-out server", JSON_FILE, '{\n  "mcpServers": {\n    // "db": {}\n  }\n}\n'],
  ["trailing commas", JSON_FILE, '{\n  "mcpServers": {\n    "db": {},\n  },\n}\n'],
  ["tabs, CRLF and a BOM", JSON_FILE, '\uFEFF{\r\n\t"mcpServers": {\r\n\t\t"db": {}\r\n\t}\r\n}\r\n'],
  ["tables", TOML_FILE, '# a\nmodel = "x"\n\n[mcp_servers.db] # b\nenv = { K = "s3cret" }\n\n[tui]\n# c\n'],
  ["no last line break", TOML_FILE, "model = 'x' # a"],
  ["CRLF and a BOM", TOML_FILE, '\uFEFFmodel = "x"\r\n'],
  ["an inline table", TOML_FILE, 'mcp_servers = { db = { command = "x" } } # a\n'],
  ["an empty inline table", TOML_FILE, "mcp_servers = {}\n"],
  ["dotted keys", TOML_FILE, 'mcp_servers.db.command = "x"\n'],
  ["a header in a string", TOML_FILE, 'note = """\n[mcp_servers.truegraph]\n"""\n'],
];
const HOLLOW: readonly Case[] = [
  ["an empty file", JSON_FILE, ""],
  ["an empty object", JSON_FILE, "{ }\n"],
  ["empty servers", JSON_FILE, '{\n  "mcpServers": {}\n}\n'],
  ["only a comment", JSON_FILE, "// a"],
  ["an empty file", TOML_FILE, ""],
];
const TAKEN: readonly Case[] = [
  ["a local entry", JSON_FILE, '{"mcpServers":{"truegraph":{"command":"old","env":{"K":"s3cret"},"args":[ "a" ]}}}'],
  ["a remote entry", JSON_FILE, '{\n "mcpServers": {\n  "truegraph": {\n   "url": "u",\n   "type": "http"\n  }\n }\n}'],
  ["a committed entry", JSON_FILE, '{"mcpServers":{"truegraph":{"command":"truegraph","args":["serve"]}}}'],
  ["a table", TOML_FILE, "[mcp_servers.'truegraph']\ncommand = 'old' # a\n[mcp_servers.truegraph.env]\nK = 's3cret'"],
  ["a remote table", TOML_FILE, "[mcp_servers.truegraph]\nurl = 'u'\n\n[tui]\n"],
  ["an inline entry", TOML_FILE, "[mcp_servers]\ntruegraph = { url = 'u', enabled = true }\n"],
  ["a dotted entry", TOML_FILE, "[mcp_servers]\ntruegraph.command = 'old'\ndb.command = 'x'\n"],
  ["a dotted entry at the top", TOML_FILE, "mcp_servers.truegraph.command = 'old'\n[tui]\n"],
];

test.each([...PLAIN, ...HOLLOW, ...TAKEN])("%s in %s: edited once, then restored exactly", async (_, path, text) => {
  const project = new ScratchProject({ [path]: text });
  const before = project.snapshot();
  expect((await project.init(agentOf(path))).failures).toEqual([]);
  const entry = project.servers(path).truegraph;
  expect(entry).toMatchObject({ command: process.execPath, args: [CLI_PATH, "serve", "--root", project.root] });
  expect(entry).not.toHaveProperty("url");

  const configured = project.snapshot();
  await project.init(agentOf(path));
  expect(project.snapshot()).toEqual(configured);

  await project.init(agentOf(path), { toolsets: "git" });
  expect(project.read(".truegraph/agents.json")).not.toContain("s3cret");
  expect((await project.remove()).failures).toEqual([]);
  expect(project.snapshot()).toEqual(before);
});

test.each(PLAIN)("%s in %s: restored exactly without the record", async (_, path, text) => {
  const project = new ScratchProject({ [path]: text });
  const before = project.snapshot();
  await project.init(agentOf(path));
  project.loseRecord();
  await project.remove();
  expect(project.snapshot()).toEqual(before);
});

test.each(TAKEN)("%s in %s: comes back after the user edits the file", async (_, path, text) => {
  const project = new ScratchProject({ [path]: text });
  const servers = project.servers(path);
  const comment = path === JSON_FILE ? "// later\n" : "# later\n";
  await project.init(agentOf(path));
  project.write(path, comment + project.read(path));
  expect((await project.remove()).lines[0]).toContain("put the earlier entry back");
  expect(project.servers(path)).toEqual(servers);
  expect(project.read(path)).toContain(comment);
});

test("a new entry follows the file's indentation and line endings", async () => {
  const project = new ScratchProject({ [JSON_FILE]: '{\r\n\t"mcpServers": {\r\n\t\t"db": {} // mine\r\n\t}\r\n}' });
  await project.init(["claude_code"], { portable: true });
  expect(project.read(JSON_FILE).split("\r\n")).toEqual([
    "{",
    '\t"mcpServers": {',
    '\t\t"db": {}, // mine',
    '\t\t"truegraph": {',
    '\t\t\t"type": "stdio",',
    '\t\t\t"command": "truegraph",',
    '\t\t\t"args": [',
    '\t\t\t\t"serve"',
    "\t\t\t]",
    "\t\t}",
    "\t}",
    "}",
  ]);
});

describe("remove", () => {
  test.each(["kept", "lost", "lost before a second init"])("leaves nothing behind, the record %s", async (fate) => {
    const project = new ScratchProject({ "../home/.config/other": "", "../home/Library/Application Support/x": "" });
    const before = project.snapshot();
    await project.init(AGENT_IDS);
    if (fate !== "kept") project.loseRecord();
    if (fate === "lost before a second init") await project.init(AGENT_IDS, { toolsets: "git" });
    expect((await project.remove()).failures).toEqual([]);
    expect(project.snapshot()).toEqual(before);
    expect((await project.remove()).lines).toEqual(["No agent setup to remove."]);
  });

  test("keeps what the user added to files and folders that init made", async () => {
    const project = new ScratchProject();
    await project.init(["claude_code", "codex", "cursor"]);
    project.edit(JSON_FILE, /\}\n {2}\}/, '},\n    // Mine.\n    "db": {}\n  }');
    project.edit(TOML_FILE, /$/, '\n[mcp_servers.truegraph.env]\nA = "1"\n\n# Mine.\n[tui]\n');
    project.write(".cursor/rules.md", "mine");
    await project.init(["claude_code", "codex"], { toolsets: "git" });
    await project.remove();
    expect(project.read(JSON_FILE)).toBe('{\n  "mcpServers": {\n    // Mine.\n    "db": {}\n  }\n}\n');
    expect(project.read(TOML_FILE)).toBe("# Mine.\n[tui]\n");
    expect([project.has(".cursor/rules.md"), project.has(".cursor/mcp.json")]).toEqual([true, false]);
  });

  test("does not pull a brace into the comment above the entry", async () => {
    const entry = '"truegraph": {"command": "truegraph", "args": ["serve"]}';
    const project = new ScratchProject({ [JSON_FILE]: `{"mcpServers": {"db": {}, // mine\n${entry}}}` });
    await project.remove();
    expect(project.read(JSON_FILE)).toBe('{"mcpServers": {"db": {} // mine\n}}');
  });

  test("leaves alone an entry that init did not write, and a broken config without one", async () => {
    const project = new ScratchProject({
      [JSON_FILE]: '{"mcpServers":{"truegraph":{"command":"old"}}}',
      [TOML_FILE]: "[broken",
    });
    const before = project.snapshot();
    expect((await project.remove()).failures).toEqual([]);
    expect(project.snapshot()).toEqual(before);
  });

  test("reports a config that broke after init, and finishes once it is mended", async () => {
    const project = new ScratchProject({ [JSON_FILE]: "{ }" });
    await project.init(["claude_code"]);
    project.edit(JSON_FILE, /$/, "?");
    expect((await project.remove()).failures).toEqual([expect.stringMatching(/^\.mcp\.json:\d+: left untouched/)]);
    project.edit(JSON_FILE, /\?$/, "");
    await project.remove();
    expect(project.read(JSON_FILE)).toBe("{ }");
  });

  test("works after the project has moved", async () => {
    const project = new ScratchProject({ [JSON_FILE]: "" });
    await project.init(["claude_code"]);
    renameSync(project.root, project.path("../moved"));
    await removeAgents(project.path("../moved"), []);
    expect(project.read(`../moved/${JSON_FILE}`)).toBe("");
  });

  test.each(["{", '{"version":2,"changes":{}}'])("says so when it cannot use the record %s", async (record) => {
    const project = new ScratchProject();
    await project.init(["claude_code"]);
    project.write(".truegraph/agents.json", record);
    expect((await project.remove()).lines[0]).toContain("Ignored .truegraph/agents.json");
    expect(project.has(JSON_FILE)).toBe(false);
  });

  test("leaves the index where it is", async () => {
    const project = new ScratchProject({ ".truegraph/.gitignore": "*\n", ".truegraph/graph.db": "rows" });
    const before = project.snapshot();
    await project.init(["gemini"]);
    await project.remove();
    expect(project.snapshot()).toEqual(before);
  });
});

test.each([
  [JSON_FILE, '{\n  "mcpServers": {\n    "a": {} "b": {}\n}}', ":3: left untouched: it is not valid JSON (comma"],
  [JSON_FILE, "[]", ":1: left untouched: the top level must be an object"],
  [JSON_FILE, '{\n"mcpServers": null}', ':2: left untouched: "mcpServers" must be an object'],
  [JSON_FILE, '{"mcpServers": {"truegraph": 1}}', ':1: left untouched: "mcpServers.truegraph" must be'],
  [JSON_FILE, '{"mcpServers": {},\n"mcpServers": {}}', ':2: left untouched: "mcpServers" appears twice'],
  [JSON_FILE, '{"mcpServers":{"truegraph":{"url":"u","headers":{}}}}', ':1: left untouched: "truegraph" is a remote'],
  [JSON_FILE, Buffer.from("\uFEFF{}", "utf16le"), ": left untouched: it is not UTF-8"],
  [TOML_FILE, "a = 1\na = 2", ":2: left untouched: it is not valid TOML"],
  [TOML_FILE, "\n[[mcp_servers]]", ':2: left untouched: "mcp_servers" must be a table'],
])("a bad %s (%j) is named, and the other agents are configured", async (path, content, message) => {
  const project = new ScratchProject();
  project.write(path, content);
  const before = project.snapshot()[project.path(path)];
  const { failures } = await project.init([...agentOf(path), "gemini"]);
  expect(failures).toEqual([expect.stringContaining(path + message)]);
  expect(project.snapshot()[project.path(path)]).toBe(before);
  expect(project.servers(".gemini/settings.json")).toHaveProperty("truegraph");
});

test("a file in a folder's place, a folder in a file's place and a link loop each fail alone", async () => {
  const project = new ScratchProject({ ".codex": "", ".mcp.json/x": "" });
  project.link(".cursor/mcp.json", "mcp.json");
  const { failures } = await project.init(["claude_code", "cursor", "codex", "gemini"]);
  expect(failures.map((failure) => failure.split(":")[0])).toEqual([JSON_FILE, ".cursor/mcp.json", TOML_FILE]);
  expect(project.has(".gemini/settings.json")).toBe(true);
});

test("a read-only config is not replaced", async () => {
  const project = new Project({ [JSON_FILE]: "{}" });
  chmodSync(project.path(JSON_FILE), 0o444);
  const { status, stdout, stderr } = await project.runUnprivileged("init", "--agent", "claude_code");
  expect([status, stdout + stderr]).toEqual([1, expect.stringContaining("permissions")]);
  expect(project.read(JSON_FILE)).toBe("{}");
});

test("edits go through links, dangling ones too, and keep the file's mode", async () => {
  const project = new ScratchProject({ "../dotfiles/mcp.json": "{}\n" });
  chmodSync(project.path("../dotfiles/mcp.json"), 0o660);
  project.link(JSON_FILE, "../dotfiles/mcp.json");
  project.link(".cursor/mcp.json", "../../dotfiles/cursor.json");
  const before = project.snapshot();
  await project.init(["claude_code", "cursor"]);
  expect(lstatSync(project.path(JSON_FILE)).isSymbolicLink()).toBe(true);
  expect(statSync(project.path(JSON_FILE)).mode & 0o777).toBe(0o660);
  expect(project.servers("../dotfiles/mcp.json")).toHaveProperty("truegraph");
  expect(project.servers("../dotfiles/cursor.json")).toHaveProperty("truegraph");
  await project.remove();
  expect(project.snapshot()).toEqual(before);
});
