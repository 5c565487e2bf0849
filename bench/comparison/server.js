import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ErrorCode } from "@modelcontextprotocol/sdk/types.js";
import { endProcesses, treeOf } from "../support/process-tree.js";

/** Starts a contender's MCP server, and gives `work` a function that asks one question in one way, with one call. */
export async function withServer(place, work) {
  const { contender, program, root, env, limitSeconds } = place;
  const client = new Client({ name: "bench", version: "1" });
  const args = contender.serveArguments;
  const transport = new StdioClientTransport({ command: program, args, cwd: root, env, stderr: "ignore" });
  const deadline = performance.now() + limitSeconds * 1000;
  const lateness = new Error(`over the time limit of ${limitSeconds} s`);
  const timeLeft = () => {
    const timeout = deadline - performance.now();
    if (timeout <= 0) throw lateness;
    return { timeout };
  };

  async function ask(way, asked) {
    const [name, parameters] = way.call(asked, place);
    const started = performance.now();
    const { content, isError } = await client.callTool({ name, arguments: parameters }, undefined, timeLeft());
    const milliseconds = performance.now() - started;
    const text = content.map((part) => part.text ?? "").join("\n");
    if (isError) throw new Error(`${name} failed on ${asked.fullName}: ${text.split("\n")[0]}`);
    return { milliseconds, text, entries: way.read(text, asked, place) };
  }
  try {
    await client.connect(transport, timeLeft());
    return await work(ask);
  } catch (error) {
    throw error.code === ErrorCode.RequestTimeout ? lateness : error;
  } finally {
    // An engine that outlived its server would take time from the next contender.
    const started = transport.pid ? treeOf(transport.pid) : [];
    await client.close();
    endProcesses(started);
  }
}

export const timedWay = ({ contender }, kind) => contender.toolsets[contender.name][kind][0];
