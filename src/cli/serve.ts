import { locateForAgent } from "../agents/served-checkout.js";
import type { HttpAccess } from "../mcp/http-access.js";
import { serveOverStdio } from "../mcp/stdio.js";
import { UsageError } from "../model/errors.js";
import { GRAPH_TOOLS } from "../tools/graph/toolset.js";
import type { Format } from "../tools/runner.js";
import { loadToolsets } from "../tools/toolsets.js";
import { locateProject } from "../workspace/location.js";
import { EXIT, type ExitStatus, log } from "./output.js";
import { ServedGraphs } from "./served-graphs.js";

export interface ServeOptions {
  readonly root?: string;
  readonly db?: string;
  readonly workspace?: string;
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

export const configuredToken = (): string | undefined => process.env.TRUEGRAPH_HTTP_TOKEN?.trim() || undefined;

export async function serve(options: ServeOptions): Promise<ExitStatus> {
  const access = httpAccess(options);
  const location = options.http === undefined ? await locateForAgent(options) : locateProject(options);
  const tools = [
    ...GRAPH_TOOLS,
    ...(await loadToolsets(options.toolsets ?? "", { location, policy: options.policy }, log)),
  ];
  const graphs = new ServedGraphs(location, options.watch);
  const service = { tools, format: options.format, graph: (root?: string) => graphs.runner(root) };
  if (access) await (await import("../mcp/http.js")).serveOverHttp(service, access, log, () => graphs.start());
  else {
    const starting = setTimeout(() => graphs.start(), INDEXING_DELAY_MS);
    await serveOverStdio(service, log);
    clearTimeout(starting);
  }
  await graphs.close();
  return process.exit(EXIT.done);
}

/** Only over stdio is a server started by its agent. `--db` is the index of the root that was named, and of no other. */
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
    token: configuredToken(),
  };
}
