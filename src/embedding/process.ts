// The entry point of the process that runs the model. It fills the vector file, and embeds its parent's queries.
// Without a parent to talk to, it ends when the vectors are done.
import { setTimeout as sleep } from "node:timers/promises";
import { ENGINE_IDLE_MS } from "../lsp/limits.js";
import { messageOf } from "../model/errors.js";
import { type Connection, isDamage, markUnusable } from "../store/connection.js";
import { openIndex } from "../store/index-file.js";
import { PassageTable } from "../store/passage-table.js";
import { VectorFile } from "../store/vector-file.js";
import { WriterLock } from "../store/writer-lock.js";
import { type Encoder, loadEncoder } from "./encoder.js";
import type { EmbedderReply, EmbedderRequest, EmbedderSetup } from "./protocol.js";
import { clearFailure, prepareVectorFolder, recordFailure } from "./state.js";
import { VectorUpdate } from "./vector-update.js";
import { quantize } from "./vectors.js";

/** A query waits for the vectors of an edit, but not for more. */
const FEW_PASSAGES = 40;
const LOCK_RETRY_MS = 250;

const { location, model, threads }: EmbedderSetup = JSON.parse(process.argv[2] ?? "");
const reply = (message: EmbedderReply): unknown => process.connected && process.send?.(message);
let encoder: Promise<Encoder> | undefined;
let working: Promise<void> | undefined;
let shortUpdate: Promise<void> | undefined;
let lockFailures = 0;
let hasMetDamage = false;
const idle = setTimeout(() => (working ? idle.refresh() : process.exit(0)), ENGINE_IDLE_MS).unref();

function loaded(): Promise<Encoder> {
  encoder ??= loadEncoder(model, threads).then((encode) => {
    clearFailure(model);
    return encode;
  });
  return encoder;
}

/** Works until the vectors cover the graph, or the graph is no longer settled. */
async function catchUp(): Promise<void> {
  for (let isBehind = true; isBehind; ) {
    const index = openIndex(location.db);
    try {
      isBehind = index !== undefined && new PassageTable(index).isSettled && (await updateOnce(index));
    } finally {
      index?.close();
    }
  }
}

/** Says whether to look again. */
async function updateOnce(index: Connection): Promise<boolean> {
  prepareVectorFolder(model);
  const lock = WriterLock.tryAcquire(model.vectorFile);
  // The holder may die with its work half done. Whoever has a parent stays to take over.
  if (!lock) return (process.connected || ++lockFailures < 3) && sleep(LOCK_RETRY_MS, true);
  let vectors: VectorFile | undefined;
  try {
    // Nothing may be awaited for a file that is there: a query that follows an edit looks for `shortUpdate` at once.
    vectors = VectorFile.open(model.vectorFile) ?? (await VectorFile.create(model.vectorFile));
    const isCovered = vectors.covers(new PassageTable(index).version);
    const update = isCovered ? undefined : new VectorUpdate(location.root, index, vectors);
    const run = loaded().then((encode) => update?.run(encode));
    if (update && update.total <= FEW_PASSAGES) shortUpdate = run;
    await run;
    return !isCovered;
  } catch (error) {
    if (!isDamage(error) || hasMetDamage) throw error;
    hasMetDamage = true;
    if (vectors) markUnusable(vectors.connection);
    return true;
  } finally {
    vectors?.connection.close();
    lock.release();
  }
}

function fail(error: unknown): void {
  reply({ type: "failed", message: messageOf(error) });
  recordFailure(model, messageOf(error));
  process.exit(0);
}

function work(): void {
  working ??= catchUp()
    .catch(fail)
    .finally(() => {
      working = undefined;
      idle.refresh();
      reply({ type: "done" });
    });
}

process.on("disconnect", () => process.exit(0));
process.on("message", async (request: EmbedderRequest) => {
  idle.refresh();
  if (request.type !== "encode") work();
  if (request.type === "catchUp") return;
  try {
    if (request.type === "encode") {
      reply({ type: "answer", id: request.id, vector: quantize(await (await loaded())(request.text)) });
    } else {
      await Promise.allSettled([shortUpdate]);
      reply({ type: "answer", id: request.id });
    }
  } catch (error) {
    fail(error);
  }
});
if (!process.connected) work();
