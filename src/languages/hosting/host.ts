// The entry point of the process that analyses one language family. It answers one request at a time, and ends with
// its parent. A crash, a hang or the memory of a parser or a compiler thus never outlasts it.
import { mkdirSync, rmSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { messageOf } from "../../model/errors.js";
import { packedForSending } from "../../model/packed-edges.js";
import { earlierTexts } from "../../workspace/text.js";
import { LANGUAGE_SUPPORTS } from "../registry.js";
import type { Analyzer, HostMessage, HostRequest, HostServices } from "./protocol.js";

const PROGRESS_EVERY_MS = 500;

const [family, root = "", scratch = ""] = process.argv.slice(2);
let hasScratch = false;
let lastProgressAt = 0;
let [requests, answers] = [0, 0];

function send(message: HostMessage): void {
  process.send?.(message, (error: Error | null) => error && process.exit(0));
}

const services: HostServices = {
  scratchFolder() {
    if (!hasScratch) mkdirSync(scratch, { mode: 0o700 });
    hasScratch = true;
    return scratch;
  },
  onIncident: (message) => send({ type: "incident", message }),
  onProgress(parsed) {
    if (performance.now() - lastProgressAt < PROGRESS_EVERY_MS) return;
    lastProgressAt = performance.now();
    send({ type: "progress", parsed });
  },
};

const loading = LANGUAGE_SUPPORTS.find(({ id }) => id === family)?.createAnalyzer(root, services);
// A failure to load is the answer to the first request.
loading?.then(workAhead, () => undefined).catch(fail);

function fail(error: unknown): void {
  send({ type: "error", message: messageOf(error) });
}

/** Goes on until the next request comes. */
async function workAhead(analyzer: Analyzer): Promise<void> {
  const answered = answers;
  do await nextTurn();
  while (requests === answered && analyzer.workAhead?.());
}

process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
for (const event of ["disconnect", "SIGINT", "SIGTERM", "SIGHUP"]) process.on(event, () => process.exit(0));
process.on("message", async ({ change, method, parameters, earlier = new Map() }: HostRequest) => {
  for (const [file, text] of earlier) earlierTexts.set(file, text);
  requests++;
  try {
    const analyzer = await loading;
    if (!analyzer) throw new Error(`${family} is no language`);
    analyzer.apply(change);
    const result = await Reflect.apply(analyzer[method], analyzer, parameters);
    send({
      type: "result",
      result: method === "analyze" ? { ...result, files: result.files.map(packedForSending) } : result,
    });
    answers++;
    await workAhead(analyzer);
  } catch (error) {
    fail(error);
  }
});
