import { randomUUID } from "node:crypto";
import { type Server, WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/server";

/** Few clients end their sessions, so past this number the one that was silent longest is dropped. */
const MAX_SESSIONS = 256;

/** The sessions of clients that speak a protocol of 2025, each with a server of its own. */
export class HttpSessions {
  /** In the order of their last use. */
  private readonly transports = new Map<string, WebStandardStreamableHTTPServerTransport>();

  constructor(private readonly createServer: () => Server) {}

  async fetch(request: Request): Promise<Response> {
    const id = request.headers.get("mcp-session-id");
    if (id === null) return this.open(request);
    const transport = this.transports.get(id);
    if (!transport) {
      const error = { code: -32001, message: "Session not found. Initialize a new one." };
      return Response.json({ jsonrpc: "2.0", error, id: null }, { status: 404 });
    }
    this.transports.delete(id);
    this.transports.set(id, transport);
    return transport.handleRequest(request);
  }

  async close(): Promise<void> {
    await Promise.all([...this.transports.values()].map((transport) => transport.close()));
  }

  /** The transport itself refuses a first request that is not `initialize`. */
  private async open(request: Request): Promise<Response> {
    const transport: WebStandardStreamableHTTPServerTransport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: async (id) => {
        const [oldest] = this.transports.set(id, transport).values();
        if (this.transports.size > MAX_SESSIONS) await oldest?.close();
      },
    });
    transport.onclose = () => this.transports.delete(transport.sessionId ?? "");
    await this.createServer().connect(transport);
    return transport.handleRequest(request);
  }
}
