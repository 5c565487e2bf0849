import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { beforeAll, expect, test } from "vitest";
import { prepareIndexFolder } from "../../src/store/index-file.js";
import { WriterLock } from "../../src/store/writer-lock.js";
import { CLI, Project } from "../support/project.js";
import { serve } from "../support/server.js";
import { SHOP } from "../support/shop.js";

const project = new Project(SHOP);
let server;
beforeAll(async () => {
  await project.text("sync");
  server = await serve(project, []);
});

test("the three tools are listed, read-only and within their budget", async () => {
  const { tools } = await server.client.listTools();
  const instructions = server.client.getInstructions();
  expect(tools.map((tool) => tool.name)).toEqual(["search", "relations", "info"]);
  for (const tool of tools)
    expect(tool.annotations).toEqual({ readOnlyHint: true, idempotentHint: true, openWorldHint: false });
  expect(JSON.stringify(tools).length + instructions.length).toBeLessThan(4500);
  expect(instructions.split("\n")[0].length).toBeLessThanOrEqual(512);
  await expect(`${JSON.stringify({ instructions, tools }, null, 2)}\n`).toMatchFileSnapshot("__snapshots__/tools.json");
});

test("a reply is text alone", async () => {
  expect(await server.call("relations", { symbol: "encode", file: null, kinds: "callers" })).toEqual({
    content: [{ type: "text", text: expect.stringContaining("#Disk.save at 5") }],
  });
});

test.each([
  ["search", { query: "save", limit: "1", offset: "", path_glob: "" }, { query: "save", limit: 1 }],
  ["search", { query: "save", exhaustive: "True", root: "" }, { query: "save", exhaustive: true }],
  ["search", { query: "save", exhaustive: "false", root: null }, { query: "save" }],
  ["search", { query: 100 }, { query: "100" }],
  [
    "relations",
    { symbol: "encode", kinds: '["callers"]', depth: "2", file: "" },
    { symbol: "encode", kinds: ["callers"], depth: 2 },
  ],
  ["relations", { symbol: "encode", kinds: "", query: "" }, { symbol: "encode" }],
  ["info", { target: "encode", mode: "", limit: null }, { target: "encode" }],
  ["info", { target: ' ["encode", "Disk"]' }, { target: ["encode", "Disk"] }],
  ["relations", { symbol: "encode", to: "", source: "true" }, { symbol: "encode", source: true }],
])("%s takes %j as %j", async (name, sent, meant) => {
  expect(await server.text(name, sent)).toBe(await server.text(name, meant));
});

test.each([
  ["search", { query: "a", limit: "many" }, "limit: Invalid input: expected number"],
  ["search", { query: "a", exhaustive: "maybe" }, "expected boolean"],
  ["search", { query: "" }, "must not be empty"],
  ["relations", { symbol: "a", depth: 6 }, "depth: use 1 to 5"],
  ["relations", { symbol: "a", kinds: ["parents"] }, "callers"],
  ["relations", { name: "a" }, "relations takes symbol, to"],
  ["search", { query: "x".repeat(2001) }, "at most 2000 characters"],
  ["search", { query: " " }, "must not be empty"],
  ["search", { query: "a", limit: 1001 }, "use 1 to 1000"],
  ["info", { target: ".", offset: 0 }, "starts at 1"],
  ["info", { target: [] }, "must not be empty"],
  ["info", { target: '["encode", Disk]' }, "a JSON list"],
  ["info", { target: Array(21).fill("encode") }, "up to 20"],
  ["info", {}, "target: use a string"],
])("bad arguments to %s say what to change: %#", async (name, args, message) => {
  expect(await server.call(name, args)).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining(message) }],
  });
});

test("a client of protocol 2026-07-28 is served too", async () => {
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode: { pin: "2026-07-28" } } });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, "serve", "--root", project.root] }),
  );
  try {
    expect(client.getNegotiatedProtocolVersion()).toBe("2026-07-28");
    expect((await client.listTools()).tools).toHaveLength(3);
    expect((await client.callTool({ name: "info", arguments: { target: "encode" } })).content[0].text).toContain(
      "11\texport function encode",
    );
  } finally {
    await client.close();
  }
});

test("with no index a server answers all the same, says indexing, and lets a request be cancelled", async () => {
  const fresh = new Project(SHOP);
  prepareIndexFolder(fresh.db);
  const otherWriter = WriterLock.tryAcquire(fresh.db);
  const waiting = await serve(fresh);
  await expect(waiting.call("search", { query: "encode" }, { signal: AbortSignal.timeout(200) })).rejects.toThrow();
  expect(await waiting.json("search", { query: "encode" })).toMatchObject({
    indexing: true,
    nodes: [],
    note: expect.stringContaining("catching up"),
  });
  otherWriter.release();
  expect((await waiting.settled("search", { query: "encode" })).nodes[0].id).toBe("src/store.ts#encode");
});
