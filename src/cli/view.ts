import { chooseModel, isOnDisk } from "../embedding/model-choice.js";
import { UsageError } from "../model/errors.js";
import { apiOf } from "../view/api.js";
import { serveView } from "../view/server.js";
import type { Location } from "../workspace/location.js";
import { EXIT, type ExitStatus, log, print } from "./output.js";
import { configuredToken } from "./serve.js";
import { ServedGraphs } from "./served-graphs.js";

export async function view(location: Location, { port = 0 }: { readonly port?: number }): Promise<ExitStatus> {
  if (port < 0 || port > 65_535) throw new UsageError(`--port ${port} is no port. Pass a number from 0 to 65535.`);
  // The model is used if it is there, and never fetched: this command asks no other host for anything.
  const model = chooseModel(location.db);
  if (model && !isOnDisk(model)) process.env.TRUEGRAPH_EMBEDDINGS = "off";
  const graphs = new ServedGraphs(location, true);
  const onListening = (address: string): void => {
    print(address);
    log("Open that address in a browser. Ctrl-C stops the server.");
    graphs.start();
  };
  const api = apiOf(location.root, () => graphs.runner(undefined));
  await serveView({ api, log, onListening }, port, configuredToken());
  await graphs.close();
  return process.exit(EXIT.done);
}
