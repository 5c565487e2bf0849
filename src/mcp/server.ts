import {
  type CallToolResult,
  type Tool as ListedTool,
  ProtocolError,
  ProtocolErrorCode,
  Server,
} from "@modelcontextprotocol/server";
import * as z from "zod";
import { messageOf } from "../model/errors.js";
import { INSTRUCTIONS, TOOLS } from "../tools/catalogue.js";
import type { Tool } from "../tools/tool.js";
import { VERSION } from "../workspace/version.js";

export type CallTool = (tool: Tool, given: unknown, signal: AbortSignal) => Promise<string>;

/** The low-level server leaves the checking of arguments to the tools, whose messages say what to change. */
export function createServer(call: CallTool): Server {
  const server = new Server(
    { name: "truegraph", version: VERSION },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  server.setRequestHandler("tools/list", () => ({ tools: TOOLS.map(listed) }));
  server.setRequestHandler("tools/call", async ({ params }, context): Promise<CallToolResult> => {
    const tool = TOOLS.find(({ name }) => name === params.name);
    if (!tool) {
      const names = TOOLS.map(({ name }) => name).join(", ");
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown tool ${params.name}. The tools are ${names}.`);
    }
    try {
      return { content: [{ type: "text", text: await call(tool, params.arguments, context.mcpReq.signal) }] };
    } catch (error) {
      return { content: [{ type: "text", text: messageOf(error) }], isError: true };
    }
  });
  return server;
}

function listed({ name, description, schema }: Tool): ListedTool {
  const { properties, required } = z.toJSONSchema(schema, {
    io: "input",
    // Every agent pays for these definitions in every conversation, and the errors state the bounds that matter.
    override: ({ jsonSchema }) => {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      delete jsonSchema.maxLength;
    },
  });
  return {
    name,
    description,
    inputSchema: { type: "object", properties, required } as ListedTool["inputSchema"],
    annotations: { readOnlyHint: true, idempotentHint: true, openWorldHint: false },
    _meta: { "anthropic/alwaysLoad": true },
  };
}
