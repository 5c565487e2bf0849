// Who may reach the HTTP server.
import { hash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { isIPv6 } from "node:net";
import { hostname, networkInterfaces } from "node:os";
import { hostHeaderValidation, originValidation } from "@modelcontextprotocol/node";
import { localhostAllowedHostnames } from "@modelcontextprotocol/server";
import { UsageError } from "../model/errors.js";

export interface HttpAccess {
  readonly host: string;
  readonly port: number;
  /** Further names under which clients know this server, as behind a proxy. */
  readonly allowedHosts: readonly string[];
  readonly token: string | undefined;
}

const TOKEN_VARIABLE = "TRUEGRAPH_HTTP_TOKEN";

export const inUrl = (host: string): string => (isIPv6(host) ? `[${host}]` : host);

const digestOf = (text: string): Buffer => hash("sha256", text, "buffer");

/** The guard answers a request that it refuses. A page in a browser fails on its Origin, and a rebound name on its Host. */
export function requestGuard({
  host,
  allowedHosts,
  token,
}: HttpAccess): (request: IncomingMessage, response: ServerResponse) => boolean {
  const local = localhostAllowedHostnames();
  const isLocal = local.includes(inUrl(host));
  if (!token && !(isLocal && allowedHosts.length === 0)) {
    throw new UsageError(
      `Serving as ${isLocal ? allowedHosts[0] : host} lets other machines in, so it needs a bearer token. Set ${TOKEN_VARIABLE} to a long random text, or serve on 127.0.0.1.`,
    );
  }
  const addresses = /^(0\.0\.0\.0|::)$/.test(host)
    ? Object.values(networkInterfaces()).flatMap((each = []) => each.map(({ address }) => address))
    : [];
  const names = [...local, ...allowedHosts, ...(isLocal ? [] : [host, hostname(), ...addresses])].map((name) =>
    inUrl(name).toLowerCase(),
  );
  const guards = [hostHeaderValidation(names), originValidation(names)];
  return (request, response) => {
    if (!guards.every((guard) => guard(request, response))) return false;
    const given = request.headers.authorization?.match(/^Bearer +(.+)$/i)?.[1] ?? "";
    if (!token || timingSafeEqual(digestOf(given), digestOf(token))) return true;
    response
      .writeHead(401, { "www-authenticate": "Bearer", "content-type": "text/plain" })
      .end(`Send the server's ${TOKEN_VARIABLE} in the header "Authorization: Bearer TOKEN".\n`);
    return false;
  };
}
