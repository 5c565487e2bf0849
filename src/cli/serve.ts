import { BackgroundIndex } from "../indexer/background-index.js";
import type { HttpAccess } from "../mcp/http-access.js";
import { serveOverStdio } from "../mcp/stdio.js";
import { messageOf, UsageError } from "../model/errors.js";
import { GRAPH_TOOLS } from "../tools/catalogue.js";
import type { Format, ToolRunner } from "../tools/runner.js";
import { loadToolsets } from "../tools/toolsets.js";
import type { Location } from "../workspace/location.js";
import { EXIT, type ExitStatus, log } from "./output.js";

export interface ServeOptions {
  readonly watch: boolean;
  readonly format: Format;
  readonly toolsets?: string;
  readonly policy?: string;
  readonly http?: string;
  readonly host?: string;
  readonly allowedHosts?: string;
}

/** Long enough for the client's first message to be answered before a second thread starts to load. */
const INDEXING_DELAY_MS = 20;

export async function serve(location: Location, options: ServeOptions): Promise<ExitStatus> {
  const access = httpAccess(options);
  const tools = [
    ...GRAPH_TOOLS,
    ...(await loadToolsets(options.toolsets ?? "", { location, policy: options.policy }, log)),
  ];
  const index = new BackgroundIndex({ location, watches: options.watch }, log, () => {
    loadRunner()
      .then((loaded) => loaded.updateVectors())
      .catch((error: unknown) => log(`The vectors could not be updated: ${messageOf(error)}`));
  });
  let runner: Promise<ToolRunner> | undefined;
  const loadRunner = (): Promise<ToolRunner> => {
    runner ??= import("../tools/runner.js").then(({ ToolRunner }) => new ToolRunner(location, index));
    return runner;
  };
  const service = { tools, format: options.format, graph: loadRunner };
  if (access) await (await import("../mcp/http.js")).serveOverHttp(service, access, log, () => index.start());
  else {
    const starting = setTimeout(() => index.start(), INDEXING_DELAY_MS);
    await serveOverStdio(service, log);
    clearTimeout(starting);
  }
  await index.close();
  await (await runner)?.close();
  return process.exit(EXIT.done);
}

function httpAccess({ http, host, allowedHosts }: ServeOptions): HttpAccess | undefined {
  if (http === undefined) {
    if (host ?? allowedHosts) throw new UsageError("--host and --allowed-hosts go with --http PORT. Pass that too.");
    return undefined;
  }
  const [, address, port] = http.match(/^(?:(.+):)?(\d{1,5})$/) ?? [];
  if (!(Number(port) <= 65_535))
    throw new UsageError(`--http ${http} names no port. Pass a number up to 65535, or ADDRESS:PORT.`);
  return {
    host: (address || host || "127.0.0.1").replace(/^\[(.*)\]$/, "$1"),
    port: Number(port),
    allowedHosts: allowedHosts?.match(/[^\s,]+/g) ?? [],
    token: process.env.TRUEGRAPH_HTTP_TOKEN?.trim() || undefined,
  };
}
