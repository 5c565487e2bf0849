import { setTimeout as sleep } from "node:timers/promises";
import { residentMegabytes } from "./process-tree.js";
import { ENVIRONMENT, runIn, serveIn, WITH_EMBEDDINGS } from "./product.js";

/** Has a server embed an indexed project in the background, and measures the time and the memory that this adds. */
export async function embedAll(where) {
  const plain = await serveIn(ENVIRONMENT, ...where);
  await plain.settle();
  const baseline = residentMegabytes(plain.pid);
  await plain.close();
  const started = performance.now();
  const server = await serveIn(WITH_EMBEDDINGS, ...where);
  let peak = 0;
  for (;;) {
    await sleep(500);
    peak = Math.max(peak, residentMegabytes(server.pid));
    const { state, reason, total } = JSON.parse(runIn(WITH_EMBEDDINGS, "status", "--json", ...where)).embeddings;
    if (state === "pending" || state === "computing") continue;
    const seconds = (performance.now() - started) / 1000;
    await server.close();
    if (state !== "ready") throw new Error(reason);
    return { vectors: total, "embedding, s": seconds.toFixed(1), "added, MB": peak - baseline };
  }
}
