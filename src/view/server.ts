// Serves the page and its answers on loopback. Nothing here writes, and no address names a file on the disk.
import { createHmac } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { extname } from "node:path";
import { type HttpAccess, isSameSecret, listen, requestGuard } from "../mcp/http-access.js";
import { endingOnSignal, whenSignalled } from "../mcp/signals.js";
import { messageOf, UserError } from "../model/errors.js";
import type { Endpoint } from "./api.js";

export interface ViewService {
  readonly api: Readonly<Record<string, Endpoint<object>>>;
  log(message: string): void;
  onListening(address: string): void;
}

interface Content {
  readonly status: number;
  readonly type: string;
  readonly body: string | Buffer;
}

const TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

const HEADERS = {
  // Trusted types make the browser refuse any text that is assigned as markup.
  "content-security-policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
  "cross-origin-resource-policy": "same-origin",
  "x-content-type-options": "nosniff",
  "referrer-policy": "no-referrer",
  "cache-control": "no-store",
};

const plain = (status: number, body: string): Content => ({ status, type: "text/plain", body: `${body}\n` });
const json = (status: number, body: object): Content => ({
  status,
  type: "application/json",
  body: JSON.stringify(body),
});

/** Resolves when the process is told to end. */
export async function serveView(service: ViewService, port: number, token: string | undefined): Promise<void> {
  const access: HttpAccess = { host: "127.0.0.1", port, allowedHosts: [], token };
  // A link cannot carry a header, so the address begins with a key. That opens the page, and does not give the token away.
  const key = token && createHmac("sha256", token).update("view").digest("base64url");
  const [admits, admitsWithKey] = [requestGuard(access), requestGuard({ ...access, token: undefined })];
  const assets = readAssets();

  const respond = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const [, path = "", query] = request.url?.match(/^\/([^?]*)\??(.*)$/) ?? [];
    const [, first = "", rest = ""] = path.match(/^([^/]*)\/(.*)$/) ?? [];
    const hasKey = key !== undefined && isSameSecret(first, key);
    if (!(hasKey ? admitsWithKey : admits)(request, response)) return;
    const left = new AbortController();
    response.on("close", () => left.abort());
    const name = (hasKey ? rest : path) || "index.html";
    const { status, type, body } =
      request.method !== "GET" && request.method !== "HEAD"
        ? plain(405, "The page only reads, so use GET.")
        : (assets.get(name) ?? (await answer(service, request, name, new URLSearchParams(query), left.signal)));
    response.writeHead(status, { ...HEADERS, allow: "GET, HEAD", "content-type": `${type}; charset=utf-8` }).end(body);
  };

  const server = createServer((request, response) => void respond(request, response));
  const origin = await listen(server, access);
  const ended = whenSignalled();
  service.onListening(`${origin}/${key ? `${key}/` : ""}`);
  await ended;
  server.close();
  server.closeAllConnections();
}

async function answer(
  { api, log }: ViewService,
  { headers }: IncomingMessage,
  name: string,
  parameters: URLSearchParams,
  signal: AbortSignal,
): Promise<Content> {
  const [, endpoint] = Object.entries(api).find(([known]) => name === `api/${known}`) ?? [];
  if (!endpoint) return plain(404, "There is no such page. Open the address that truegraph view printed.");
  // Another site's `<img>` sends no Origin. It could not read the answer, but it could keep us busy.
  if (headers["sec-fetch-site"]?.match(/^(cross|same)-site$/)) return plain(403, "Only the page itself may ask.");
  try {
    return json(200, await endingOnSignal(() => endpoint(Object.fromEntries(parameters), signal)));
  } catch (error) {
    if (!(error instanceof UserError || signal.aborted)) log(`${name} failed: ${messageOf(error)}`);
    return plain(error instanceof UserError ? 400 : 500, messageOf(error));
  }
}

function readAssets(): Map<string, Content> {
  const folder = new URL("view/", import.meta.url);
  return new Map(
    readdirSync(folder).map((name) => [
      name,
      { status: 200, type: TYPES[extname(name)] ?? "text/plain", body: readFileSync(new URL(name, folder)) },
    ]),
  );
}
