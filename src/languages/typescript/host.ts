// The entry point of the process that holds the compiler. It answers one request at a time, and ends with its parent.
import { messageOf } from "../../model/errors.js";
import { Analyzer } from "./analyzer.js";
import type { HostMessage, HostRequest } from "./protocol.js";

let analyzer: Analyzer | undefined;

function send(message: HostMessage): void {
  process.send?.(message, (error: Error | null) => error && process.exit(0));
}

process.on("disconnect", () => process.exit(0));
process.on("message", ({ change, method, parameters }: HostRequest) => {
  try {
    if (!analyzer) {
      analyzer = new Analyzer(process.argv[2] ?? "");
      send({ type: "started", enginePid: analyzer.enginePid });
    }
    analyzer.apply(change);
    send({ type: "result", result: Reflect.apply(analyzer[method], analyzer, parameters) });
  } catch (error) {
    send({ type: "error", message: messageOf(error) });
  }
});
