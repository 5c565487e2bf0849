// Drives the built product as its users do: from the shell, and through an MCP client.
import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

export const CLI = path.join(import.meta.dirname, "../../dist/cli.js");
// Embeddings take time and have no bearing on the graph. Extra certificates slow every start of Node.
export const ENVIRONMENT = { ...process.env, TRUEGRAPH_EMBEDDINGS: "off", NODE_EXTRA_CA_CERTS: "" };

export const WITH_EMBEDDINGS = { ...process.env, TRUEGRAPH_EMBEDDINGS: "" };

export const run = (...args) => runIn(ENVIRONMENT, ...args);

export function runIn(env, ...args) {
  return execFileSync(process.execPath, [CLI, ...args], {
    encoding: "utf8",
    maxBuffer: 2 ** 29,
    env,
    stdio: "pipe",
  });
}

export const exportedRows = (...where) =>
  run("export", ...where)
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

export async function inScratchFolder(work) {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), "truegraph-bench-")));
  const remove = () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  process.once("exit", remove);
  try {
    return await work(folder);
  } finally {
    process.off("exit", remove);
    remove();
  }
}

export const serve = (...where) => serveIn(ENVIRONMENT, ...where);

export async function serveIn(env, ...where) {
  const client = new Client({ name: "bench", version: "1" });
  const args = [CLI, "serve", "--format", "json", ...where];
  const transport = new StdioClientTransport({ command: process.execPath, args, env });
  await client.connect(transport);
  const askForText = async (name, parameters) => {
    const { content, isError } = await client.callTool({ name, arguments: parameters });
    if (isError) throw new Error(content[0].text);
    return content[0].text;
  };
  const ask = async (name, parameters) => JSON.parse(await askForText(name, parameters));
  const settle = async () => {
    while ((await ask("search", { query: "truegraphBenchNothing" })).indexing);
  };
  return { pid: transport.pid, ask, askForText, settle, close: () => client.close() };
}
