import { BackgroundIndex } from "../indexer/background-index.js";
import { serveOverStdio } from "../mcp/stdio.js";
import { messageOf } from "../model/errors.js";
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
}

/** Long enough for the client's first message to be answered before a second thread starts to load. */
const INDEXING_DELAY_MS = 20;

export async function serve(location: Location, options: ServeOptions): Promise<ExitStatus> {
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
  const starting = setTimeout(() => index.start(), INDEXING_DELAY_MS);
  await serveOverStdio({ tools, format: options.format, graph: loadRunner }, log);
  clearTimeout(starting);
  await index.close();
  await (await runner)?.close();
  return process.exit(EXIT.done);
}
