import { execFileSync } from "node:child_process";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { afterAll, expect, vi } from "vitest";
import { CLI } from "./project.js";

const clients = [];
afterAll(() => Promise.all(clients.splice(0).map((client) => client.close())));

/** Starts any command as an MCP server and connects a real client to it. */
export async function connect(parameters) {
  const client = new Client({ name: "test", version: "1" });
  const transport = new StdioClientTransport({ stderr: "ignore", ...parameters });
  clients.push(client);
  await client.connect(transport);
  const call = (name, args, options) => client.callTool({ name, arguments: args }, undefined, options);
  const text = async (name, args) => {
    const result = await call(name, args);
    expect(result.isError, result.content[0].text).toBeFalsy();
    return result.content[0].text;
  };
  const json = async (name, args) => JSON.parse(await text(name, args));
  return {
    client,
    pid: transport.pid,
    call,
    text,
    json,
    /** Asks until the reply no longer says that work is left. */
    settled: async (name = "info", args = { target: "." }) => {
      for (;;) {
        const reply = await json(name, args);
        if (!reply.indexing) return reply;
        expect(reply.note).not.toMatch(/could not be updated|stopped/);
      }
    },
  };
}

export function serve(project, flags = ["--format", "json"], env = {}) {
  return connect({
    command: process.execPath,
    args: [CLI, "serve", "--root", project.root, ...flags],
    env: { ...project.env, ...env },
  });
}

export const idsOf = (nodes) => nodes.map((node) => node.id).sort();

function processTable() {
  const table = execFileSync("ps", ["-A", "-o", "pid=,ppid=,stat=,comm="], { encoding: "utf8" });
  return table
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith("Z"))
    .map(([pid, parent, , name]) => ({ pid: Number(pid), parent: Number(parent), name }));
}

export function descendantsOf(pid, table = processTable()) {
  return table.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...descendantsOf(child.pid, table)]);
}

export const compilersUnder = (pid) => descendantsOf(pid).filter(({ name }) => /tsc$/.test(name));

export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 25 });

export function expectToEnd(pids) {
  return eventually(() => expect(processTable().filter(({ pid }) => pids.includes(pid))).toEqual([]));
}
