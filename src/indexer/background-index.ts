import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { messageOf } from "../model/errors.js";
import { type Freshness, type IndexKeeper, WAIT_FOR_EDITS_MS, WAIT_FOR_RIPPLES_MS } from "./freshness.js";
import type { WorkerReply, WorkerRequest, WorkerSetup } from "./worker.js";

/** The worker keeps the time limits itself, except while one long step, such as a sweep, holds its thread. */
const LAST_RESORT_MS = WAIT_FOR_EDITS_MS + WAIT_FOR_RIPPLES_MS + 500;
const CLOSING_MS = 1000;

interface Waiter {
  answer(freshness: Freshness): void;
  readonly onLongWait: (() => void) | undefined;
}

/** A server's handle on its indexing thread. A thread that dies is replaced at the next query. */
export class BackgroundIndex implements IndexKeeper {
  readonly hasOwnThread = true;
  private worker: Worker | undefined;
  private readonly waiting = new Map<number, Waiter>();
  private requestCount = 0;

  constructor(
    private readonly setup: WorkerSetup,
    private readonly log: (message: string) => void,
    /** Called whenever an update has ended with nothing left to do. */
    private readonly onSettled: () => void,
  ) {}

  start(): Worker {
    if (this.worker) return this.worker;
    const worker = new Worker(new URL("./worker.js", import.meta.url), { workerData: this.setup });
    worker.on("message", (reply: WorkerReply) => {
      if (reply.type === "log") this.log(reply.message);
      else if (reply.type === "settled") this.onSettled();
      else if (reply.type === "long wait") this.waiting.get(reply.id)?.onLongWait?.();
      else this.waiting.get(reply.id)?.answer(reply.freshness);
    });
    worker.on("error", (error) => {
      const note = `Indexing stopped: ${messageOf(error)}`;
      this.log(note);
      this.worker = undefined;
      for (const { answer } of this.waiting.values()) answer({ indexing: true, notes: [note] });
    });
    this.worker = worker;
    return worker;
  }

  async refresh(signal?: AbortSignal, onLongWait?: () => void): Promise<Freshness> {
    const id = this.requestCount++;
    const cancel = (): void => {
      this.send({ type: "cancel", id });
      this.waiting.get(id)?.answer({ indexing: true, notes: [] });
    };
    let timer: NodeJS.Timeout | undefined;
    try {
      return await new Promise<Freshness>((resolve) => {
        this.waiting.set(id, { answer: resolve, onLongWait });
        timer = setTimeout(() => resolve({ indexing: true, notes: [] }), LAST_RESORT_MS);
        signal?.addEventListener("abort", cancel);
        this.send({ type: "refresh", id });
      });
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
      this.waiting.delete(id);
    }
  }

  discard(identity: string): void {
    this.send({ type: "discard", identity });
  }

  /** Stops the engines. Work in progress is safe to drop: what is left to do is stored. */
  async close(): Promise<void> {
    if (!this.worker) return;
    this.send({ type: "close" });
    await Promise.race([once(this.worker, "exit"), sleep(CLOSING_MS)]).catch((error: unknown) =>
      this.log(messageOf(error)),
    );
  }

  private send(request: WorkerRequest): void {
    this.start().postMessage(request);
  }
}
