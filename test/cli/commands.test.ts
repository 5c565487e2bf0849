import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { CLI, execute, Project } from "../support/project.js";
import { connect } from "../support/server.js";
import { SHOP } from "../support/shop.js";

test("init leads to right answers from the entry it wrote, and remove restores the project", async () => {
  const config = '{\n  // Mine.\n  "mcpServers": { "other": { "command": "other" } }\n}\n';
  const project = new Project(SHOP);
  project.write({ ".mcp.json": config });
  const before = readdirSync(project.root, { recursive: true }).sort();

  const output = await project.text("init", "--agent", "claude_code");
  expect(output).toMatch(/\.mcp\.json.*Indexed 3 source files.*typescript: ok.*Try asking/s);
  expect(project.read(".truegraph/.gitignore")).toBe("*\n");
  expect((await project.json("status")).changed_files).toEqual([]);

  const { truegraph } = JSON.parse(project.read(".mcp.json").replace("// Mine.", "")).mcpServers;
  const server = await connect({ command: truegraph.command, args: truegraph.args, cwd: project.scratch });
  expect(await server.text("search", { query: "place order" })).toContain("#placeOrder L2-5");
  expect(await server.text("relations", { symbol: "encode" })).toContain("#Disk.save at 5");
  expect(await server.text("info", { target: "Disk.save" })).toContain("doc: Writes an item.");
  await server.client.close();

  await project.text("remove", "--purge-db");
  expect(project.read(".mcp.json")).toBe(config);
  expect(readdirSync(project.root, { recursive: true }).sort()).toEqual(before);
});

test("init writes no config with --no-agent, and nothing at all with --print-config", async () => {
  const project = new Project({ "CLAUDE.md": "", "a.ts": "" });
  expect(await project.text("init", "--print-config", "--agent", "codex")).toContain("[mcp_servers.truegraph]");
  expect(existsSync(project.db)).toBe(false);
  await project.text("init", "--no-agent");
  expect(readdirSync(project.root).sort()).toEqual([".truegraph", "CLAUDE.md", "a.ts"]);
});

test("a config that does not parse is named and left alone, and the others are still written", async () => {
  const project = new Project({ ".mcp.json": "{ oops" });
  expect(await project.run("init", "--agent", "claude_code", "--agent", "cursor")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(".mcp.json"),
  });
  expect([project.read(".mcp.json"), existsSync(project.path(".cursor/mcp.json"))]).toEqual(["{ oops", true]);
});

test("reindex --check names each cause, and settings can let one pass", async () => {
  const project = new Project({
    "src/a.ts":
      'import "react";\nimport "./logo.svg";\nimport "./ignored";\nimport "./gone";\nimport "./generated/client";\n',
    "src/b.ts": "\nconst b = (;",
    "src/ignored.ts": "",
    ".gitignore": "ignored.ts",
  });
  const failed = await project.run("reindex", "--check");
  expect(failed.status).toBe(1);
  expect(failed.stdout.match(/^\S+:\d+(?=: )/gm)).toEqual(["src/b.ts:2", "src/a.ts:4", "src/a.ts:5"]);
  expect((await project.run("reindex")).status).toBe(0);
  project.write({
    "truegraph.json": '{ "exclude": ["b.ts"], "check": { "allowUnresolvedImports": ["./gone", "src/generated/**"] } }',
  });
  expect((await project.json("reindex", "--check")).check).toEqual({ passed: true, problems: [] });
});

test("status and export show the stored state without syncing", async () => {
  const project = new Project({ "a.ts": "export function a() {\n  a();\n}\n" });
  expect((await project.run("export")).status).toBe(1);
  expect(await project.json("status")).toMatchObject({ indexed: false });
  await project.text("sync");
  project.write({ "b.ts": "" });
  expect(await project.json("status")).toMatchObject({
    languages: [{ language: "typescript", engine: "typescript", version: expect.stringMatching(/^7\./), status: "ok" }],
    graph: { files: 1, symbols: 1, edges: 1 },
    changed_files: ["b.ts"],
  });
  expect(await project.text("export")).toBe(`{"type":"file","file_path":"a.ts","language":"typescript","status":"ok"}
{"type":"symbol","id":"a.ts#a","name":"a","kind":"function","file_path":"a.ts","line":1,"end_line":3}
{"type":"edge","kind":"calls","from":"a.ts#a","to":"a.ts#a","file_path":"a.ts","line":2,"resolution":"exact"}
`);
});

test("the exit status tells an answer from an unknown name from wrong usage", async () => {
  const project = new Project(SHOP);
  const statusOf = async (...args) => (await project.run(...args)).status;
  expect(await statusOf("relations", "encode", "--kinds", "callers,callees")).toBe(0);
  expect(await statusOf("relations", "nothingOfTheSort")).toBe(1);
  expect(await statusOf("info", ".env")).toBe(1);
  expect(await statusOf("relations", "encode", "--depth", "9")).toBe(2);
  expect(await statusOf("relations", "encode", "--limit", "many")).toBe(2);
  expect(await statusOf("search")).toBe(2);
  expect(await statusOf("init", "--agent", "nobody")).toBe(2);
  expect((await execute(process.execPath, [CLI, "--help"])).status).toBe(0);
});
