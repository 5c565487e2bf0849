import { spawn } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as OlderClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as OlderTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { Server } from "@modelcontextprotocol/server";
import { afterAll, beforeAll, expect, test } from "vitest";
import { HttpSessions } from "../../src/mcp/http-sessions.js";
import { CLI } from "../support/project.js";
import { GitProject } from "./repository.js";

const IDENTITY = { name: "test", version: "1" };
const INITIALIZE = {
  jsonrpc: "2.0",
  id: 1,
  method: "initialize",
  params: { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: IDENTITY },
};
const project = new GitProject({ "a.ts": "export function encode() {}\n" });
const children = [];
let open;

function listen(env = {}, ...flags) {
  const args = [CLI, "serve", "--root", project.root, "--toolsets", "git", "--http", "0", ...flags];
  const child = spawn(process.execPath, args, { env: { ...project.env, ...env }, stdio: ["ignore", "ignore", "pipe"] });
  children.push(child);
  return new Promise((resolve, reject) => {
    child.on("exit", () => reject(new Error("The server ended.")));
    child.stderr.on("data", (text) => {
      const [url] = String(text).match(/http:\S+/) ?? [];
      if (url) resolve({ child, url: new URL(url) });
    });
  });
}

function statusOf(url, headers = {}, body = JSON.stringify(INITIALIZE)) {
  const common = { "content-type": "application/json", accept: "application/json, text/event-stream" };
  return new Promise((resolve, reject) => {
    request(url, { method: "POST", agent: false, headers: { ...common, ...headers } }, (response) =>
      resolve(response.resume().statusCode),
    )
      .on("error", reject)
      .end(body);
  });
}

beforeAll(async () => {
  project.commit("The first");
  open = await listen();
});
afterAll(() => {
  for (const child of children) child.kill();
});

test("clients of both protocols are served at once, on the loopback address", async () => {
  expect(open.url.hostname).toBe("127.0.0.1");
  const older = [new OlderClient(IDENTITY), new OlderClient(IDENTITY)];
  const transports = older.map(() => new OlderTransport(open.url));
  const newer = new Client(IDENTITY, { versionNegotiation: { mode: { pin: "2026-07-28" } } });
  await Promise.all([
    ...older.map((client, at) => client.connect(transports[at])),
    newer.connect(new StreamableHTTPClientTransport(open.url)),
  ]);
  const ask = async (client, name, args) => (await client.callTool({ name, arguments: args })).content[0].text;
  const answers = await Promise.all([
    ask(older[0], "git_log", {}),
    ask(older[1], "info", { target: "encode" }),
    ask(newer, "git_stats", {}),
  ]);
  expect(answers).toEqual(["The first", "a.ts#encode", "1 tracked file"].map((part) => expect.stringContaining(part)));

  const ended = transports[0].sessionId;
  await transports[0].terminateSession();
  expect(await statusOf(open.url, { "mcp-session-id": ended })).toBe(404);
  expect(await ask(older[1], "git_branches", {})).toContain("main");
  await Promise.all([...older, newer].map((client) => client.close()));
});

test.each([
  [{}, 200],
  [{ origin: "http://localhost:5173" }, 200],
  [{ origin: "https://example.com" }, 403],
  [{ origin: "null" }, 403],
  [{ host: "example.com" }, 403],
])("a request with the headers %j gets %i", async (headers, status) => {
  expect(await statusOf(open.url, headers)).toBe(status);
});

test("a body that is too large or no JSON is refused, and the server goes on", async () => {
  expect(await statusOf(open.url, { "content-length": 2_000_000 }, "")).toBe(413);
  expect(await statusOf(open.url, {}, "{")).toBe(400);
  expect(await statusOf(new URL("/other", open.url))).toBe(404);
  expect(await statusOf(open.url)).toBe(200);
});

test("another address needs a token, and a port that is taken is named", async () => {
  const runs = await Promise.all(
    [["0.0.0.0:0"], ["0", "--host", "0.0.0.0"], ["70000"], [open.url.port]].map((flags) =>
      project.run("serve", "--http", ...flags),
    ),
  );
  expect(runs.map(({ status }) => status)).toEqual([2, 2, 2, 1]);
  expect(runs[0].stderr).toContain("Set TRUEGRAPH_HTTP_TOKEN");
  expect(runs[3].stderr).toContain("address already in use");
});

test("a token that is set must be sent, and a signal ends the server cleanly", async () => {
  const { child, url } = await listen({ TRUEGRAPH_HTTP_TOKEN: "right" }, "--allowed-hosts", "graph.example.com");
  const headers = [{}, { authorization: "Bearer wrong" }, { authorization: "Bearer right", host: "graph.example.com" }];
  expect(await Promise.all(headers.map((each) => statusOf(url, each)))).toEqual([401, 401, 200]);
  child.kill();
  expect(await once(child, "exit")).toEqual([0, null]);
});

test("in a session, a server can ask its client", async () => {
  const sessions = new HttpSessions(() => {
    const server = new Server(IDENTITY, { capabilities: { tools: {} } });
    server.setRequestHandler("tools/call", async (_, { mcpReq }) => {
      const { action } = await mcpReq.elicitInput({
        message: "Go on?",
        requestedSchema: { type: "object", properties: {} },
      });
      return { content: [{ type: "text", text: action }] };
    });
    return server;
  });
  const client = new OlderClient(IDENTITY, { capabilities: { elicitation: { form: {} } } });
  client.setRequestHandler(ElicitRequestSchema, () => ({ action: "decline" }));
  await client.connect(new OlderTransport(open.url, { fetch: (url, init) => sessions.fetch(new Request(url, init)) }));
  expect((await client.callTool({ name: "ask" })).content).toEqual([{ type: "text", text: "decline" }]);
  await Promise.all([client.close(), sessions.close()]);
});
