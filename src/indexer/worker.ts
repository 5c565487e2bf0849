// The entry point of the thread that indexes for a server, so that the thread that answers requests never blocks.
import { parentPort, workerData } from "node:worker_threads";
import type { Location } from "../workspace/location.js";
import type { Freshness } from "./freshness.js";
import { LiveIndex } from "./live-index.js";

export interface WorkerSetup {
  readonly location: Location;
  readonly watches: boolean;
}

export type WorkerRequest =
  | { readonly type: "refresh" | "cancel"; readonly id: number }
  | { readonly type: "discard"; readonly identity: string }
  | { readonly type: "close" };

export type WorkerReply =
  | { readonly type: "fresh"; readonly id: number; readonly freshness: Freshness }
  | { readonly type: "long wait"; readonly id: number }
  | { readonly type: "settled" }
  | { readonly type: "log"; readonly message: string };

const { location, watches } = workerData as WorkerSetup;
const reply = (message: WorkerReply): void => parentPort?.postMessage(message);
const index = new LiveIndex(
  location,
  watches,
  (message) => reply({ type: "log", message }),
  () => reply({ type: "settled" }),
);
const waiting = new Map<number, AbortController>();

parentPort?.on("message", async (request: WorkerRequest) => {
  switch (request.type) {
    case "refresh": {
      const controller = new AbortController();
      waiting.set(request.id, controller);
      const freshness = await index.refresh(controller.signal, () => reply({ type: "long wait", id: request.id }));
      reply({ type: "fresh", id: request.id, freshness });
      waiting.delete(request.id);
      break;
    }
    case "cancel":
      waiting.get(request.id)?.abort();
      break;
    case "discard":
      index.discard(request.identity);
      break;
    case "close":
      index.close();
      setImmediate(() => process.exit(0));
  }
});
