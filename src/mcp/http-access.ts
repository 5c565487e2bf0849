// Where an HTTP server listens, and who may reach it.
import { hash, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { hostname, networkInterfaces } from "node:os";
import { hostHeaderValidation, originValidation } from "@modelcontextprotocol/node";
import { localhostAllowedHostnames } from "@modelcontextprotocol/server";
import { codeOf, messageOf, UsageError, UserError } from "../model/errors.js";

export interface HttpAccess {
  readonly host: string;
  readonly port: number;
  /** Further names under which clients know this server, as behind a proxy. */
  readonly allowedHosts: readonly string[];
  readonly token: string | undefined;
}

const TOKEN_VARIABLE = "TRUEGRAPH_HTTP_TOKEN";

const inUrl = (host: string): string => (isIPv6(host) ? `[${host}]` : host);

const digestOf = (text: string): Buffer => hash("sha256", text, "buffer");

export const isSameSecret = (given: string, secret: string): boolean =>
  timingSafeEqual(digestOf(given), digestOf(secret));

/** Gives the server's origin, such as `http://127.0.0.1:4100`. */
export async function listen(server: Server, { host, port }: HttpAccess): Promise<string> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const cause = codeOf(error) === "EADDRINUSE" ? `port ${port} is busy (address already in use)` : messageOf(error);
    throw new UserError(`Cannot serve HTTP on ${host}: ${cause}. Pass another port; 0 takes a free one.`);
  }
  return `http://${inUrl(host)}:${(server.address() as AddressInfo).port}`;
}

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
    if (!token || isSameSecret(given, token)) return true;
    response
      .writeHead(401, { "www-authenticate": "Bearer", "content-type": "text/plain" })
      .end(`Send the server's ${TOKEN_VARIABLE} in the header "Authorization: Bearer TOKEN".\n`);
    return false;
  };
}
