import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { afterAll, expect } from "vitest";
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

/** Tries for a minute, with growing pauses: many checks start a process, which slows what they wait for. */
export async function eventually(check) {
  const deadline = Date.now() + 60_000;
  for (let pause = 25; ; pause = Math.min(pause * 1.5, 1000)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await sleep(pause);
  }
}

export function expectToEnd(pids) {
  return eventually(() => expect(processTable().filter(({ pid }) => pids.includes(pid))).toEqual([]));
}
