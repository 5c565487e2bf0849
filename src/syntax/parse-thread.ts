import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import type { GrammarFiles } from "./grammar.js";
import type { Matched } from "./parse.js";

export interface ParseRequest extends GrammarFiles {
  readonly text: string;
}

/** How much text may wait for the thread, or for us to take its tree, which is eight times as large. */
const MAX_CHARACTERS_AHEAD = 3_000_000;

/** Parses and matches texts on another core, in the order in which they were given. Nobody waits for it. */
export class ParseThread<Job extends { readonly text: string }> {
  private readonly worker: Worker;
  private readonly port: MessagePort;
  private readonly jobs: Job[] = [];
  private characters = 0;

  constructor() {
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    this.worker = new Worker(new URL("./parser.js", import.meta.url), { workerData: port2, transferList: [port2] });
  }

  get hasRoom(): boolean {
    return this.characters < MAX_CHARACTERS_AHEAD;
  }

  give(job: Job, { wasm, queries }: GrammarFiles): void {
    this.jobs.push(job);
    this.characters += job.text.length;
    this.port.postMessage({ wasm, queries, text: job.text } satisfies ParseRequest);
  }

  /** The oldest job, if it is done. */
  take(): { readonly job: Job; readonly matched: Matched } | undefined {
    const received = receiveMessageOnPort(this.port);
    if (!received) return undefined;
    const job = this.jobs.shift() as Job;
    this.characters -= job.text.length;
    return { job, matched: received.message };
  }

  stop(): void {
    this.port.close();
    void this.worker.terminate();
  }
}
