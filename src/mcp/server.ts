import {
  type CallToolResult,
  type Tool as ListedTool,
  ProtocolError,
  ProtocolErrorCode,
  Server,
} from "@modelcontextprotocol/server";
import * as z from "zod";
import { messageOf } from "../model/errors.js";
import { INSTRUCTIONS } from "../tools/graph/toolset.js";
import type { Approver, Call, ServedTool } from "../tools/served-tool.js";
import { VERSION } from "../workspace/runtime/version.js";
import { clientFacts } from "./client-facts.js";
import { endingOnSignal } from "./signals.js";

/** What every connection of one process shares. */
export interface Service extends Pick<Call, "format" | "graph"> {
  readonly tools: readonly ServedTool[];
}

/** The low-level server leaves the checking of arguments to the tools, whose messages say what to change. */
export function createServer({ tools, format, graph }: Service): Server {
  const server = new Server(
    { name: "truegraph", version: VERSION },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  const offered = tools.filter(({ withheld }) => !withheld);
  const connectionId = crypto.randomUUID();
  server.setRequestHandler("tools/list", () => ({ tools: offered.map(listed) }));
  server.setRequestHandler("tools/call", async ({ params }, context) => {
    const tool = tools.find(({ name }) => name === params.name);
    if (!tool) {
      const names = offered.map(({ name }) => name).join(", ");
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown tool ${params.name}. The tools are ${names}.`);
    }
    const client = clientFacts(server, context);
    const caller = {
      client: client.info && `${client.info.name} ${client.info.version}`,
      connectionId: context.sessionId ?? connectionId,
    };
    const run = async (person?: Approver): Promise<CallToolResult> => {
      try {
        const call = { format, graph, signal: context.mcpReq.signal, ...caller, person };
        return {
          content: [{ type: "text", text: (await endingOnSignal(() => tool.call(params.arguments, call))).output }],
        };
      } catch (error) {
        return { content: [{ type: "text", text: messageOf(error) }], isError: true };
      }
    };
    return tool.asksPerson ? (await import("./approval.js")).runWithApproval(client, context, run) : run();
  });
  return server;
}

function listed({ name, description, schema, annotations, alwaysLoad }: ServedTool): ListedTool {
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
    annotations,
    ...(alwaysLoad ? { _meta: { "anthropic/alwaysLoad": true } } : {}),
  };
}
