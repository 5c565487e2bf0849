import { createServer as createHttpServer } from "node:http";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, isLegacyRequest } from "@modelcontextprotocol/server";
import { type HttpAccess, listen, requestGuard } from "./http-access.js";
import { HttpSessions } from "./http-sessions.js";
import { createServer, type Service } from "./server.js";
import { whenSignalled } from "./signals.js";

const PATH = "/mcp";
const MAX_BODY_BYTES = 1024 * 1024;

/** Serves Streamable HTTP to any number of clients, and resolves when the process is told to end. */
export async function serveOverHttp(
  service: Service,
  access: HttpAccess,
  log: (message: string) => void,
  onListening: () => void,
): Promise<void> {
  const admits = requestGuard(access);
  const onerror = (error: Error): void => log(error.message);
  // Protocol 2026-07-28 has no sessions. Older clients need one, or a server could not ask them anything.
  const modern = createMcpHandler(() => createServer(service), { legacy: "reject", onerror });
  const sessions = new HttpSessions(() => createServer(service));
  const handle = toNodeHandler(
    { fetch: async (request) => ((await isLegacyRequest(request)) ? sessions.fetch(request) : modern.fetch(request)) },
    { onerror, maxRequestBodySize: MAX_BODY_BYTES },
  );
  const server = createHttpServer((request, response) => {
    if (!admits(request, response)) return;
    if (/^\/(mcp\/?)?(\?|$)/.test(request.url ?? "")) handle(request, response).catch(onerror);
    else response.writeHead(404, { "content-type": "text/plain" }).end(`MCP is served at ${PATH}.\n`);
  });
  const origin = await listen(server, access);
  const ended = whenSignalled();
  log(`Serving MCP at ${origin}${PATH}`);
  onListening();
  await ended;
  server.close();
  await Promise.all([modern.close(), sessions.close()]);
  server.closeAllConnections();
}
